#include "batch/merge.hpp"

#include <array>

namespace gesso::batch {
namespace {

/// Of several reasons, the one with the lowest value is given.
Break reason_between(const Element& before, const Element& after, const Options& options) {
    if (options.policy == Policy::Ugui && !options.quirks.plane_is_ignored &&
        ((before.flags | after.flags) & Element::OffPlane) != 0) {
        return Break::NotCoplanarWithCanvas;
    }
    if (before.material != after.material) {
        return Break::DifferentMaterialInstance;
    }
    if (options.policy != Policy::Fewest && (before.clip == 0) != (after.clip == 0)) {
        return Break::DifferentRectClipping;
    }
    if (before.texture != after.texture) {
        return Break::DifferentTexture;
    }
    return before.clip != after.clip ? Break::DifferentClipRect : Break::Unknown;
}

/// Fills a draw with the elements from `position` on that have the first one's key. Returns where it stopped.
uint32_t fill_with_key(const Element* elements, uint32_t position, uint32_t end, uint32_t loners, Plan& plan) {
    const uint32_t* const order = plan.order.data();
    Placement* const placements = plan.placements.data();
    const auto draw = static_cast<uint32_t>(plan.draws.size());
    const Element first = elements[order[position]];
    plan.textures.push_back(first.texture);
    const auto joins = [&](const Element& next) {
        return ((next.material ^ first.material) | (next.texture ^ first.texture) | (next.clip ^ first.clip) |
                ((next.flags | first.flags) & loners)) == 0;
    };
    do {
        placements[order[position]].draw = draw;
        placements[order[position]].slot = 0;
    } while (++position < end && joins(elements[order[position]]));
    return position;
}

/// Fills a draw with the elements from `position` on that have the first one's material, while slots last.
uint32_t fill_slots(const Element* elements, uint32_t position, uint32_t end, uint32_t slots, Plan& plan) {
    const uint32_t* const order = plan.order.data();
    Placement* const placements = plan.placements.data();
    const auto draw = static_cast<uint32_t>(plan.draws.size());
    const uint32_t material = elements[order[position]].material;

    struct Recent {
        uint32_t texture = any_texture;
        uint32_t slot = 0;
    };
    std::array<Recent, 32> recents; // By a hash of the texture, to spare the search.
    const size_t first_texture = plan.textures.size();
    for (; position < end && elements[order[position]].material == material; ++position) {
        const uint32_t texture = elements[order[position]].texture;
        Recent& recent = recents[texture * 0x9E3779B1U >> 27];
        if (recent.texture != texture) [[unlikely]] {
            recent = {texture, 0};
            if (texture != any_texture) {
                uint32_t* const bound = plan.textures.begin() + first_texture;
                recent.slot = static_cast<uint32_t>(std::find(bound, plan.textures.end(), texture) - bound);
                if (recent.slot == slots) {
                    break;
                }
                if (bound + recent.slot == plan.textures.end()) {
                    plan.textures.push_back(texture);
                }
            }
        }
        placements[order[position]].draw = draw;
        placements[order[position]].slot = recent.slot;
    }
    return position;
}

} // namespace

uint32_t canvas_end(std::span<const Element> elements, uint32_t element) {
    do {
        ++element;
    } while (element < elements.size() && (elements[element].flags & Element::StartsCanvas) == 0);
    return element;
}

void merge(std::span<const Element> elements, const Options& options, Plan& plan) {
    plan.draws.clear();
    plan.textures.clear();
    const bool has_loners = options.quirks.off_plane_draws_alone && !options.quirks.plane_is_ignored;
    const uint32_t loners = has_loners ? uint32_t{Element::OffPlane} : 0;

    uint32_t end = 0;
    for (uint32_t position = 0; position < elements.size();) {
        const Element& element = elements[plan.order[position]];
        Draw draw{.first = position,
                  .material = element.material,
                  .first_texture = static_cast<uint32_t>(plan.textures.size())};
        if (position == end) {
            draw.reason = position == 0 ? Break::NoBreaking : Break::CanvasInjectionIndex;
            end = canvas_end(elements, position);
        } else {
            draw.reason = reason_between(elements[plan.order[position - 1]], element, options);
        }

        if (options.policy == Policy::Fewest) {
            position = fill_slots(elements.data(), position, end, options.textures, plan);
        } else {
            position = fill_with_key(elements.data(), position, options.policy == Policy::None ? position + 1 : end,
                                     loners, plan);
        }
        draw.count = position - draw.first;
        draw.texture_count = static_cast<uint8_t>(plan.textures.size() - draw.first_texture);
        plan.draws.push_back(draw);
    }
}

std::string_view describe(Break reason) {
    switch (reason) {
    case Break::NoBreaking:
        return "No Breaking";
    case Break::NotCoplanarWithCanvas:
        return "Not Coplanar With Canvas";
    case Break::CanvasInjectionIndex:
        return "Canvas Injection Index";
    case Break::DifferentMaterialInstance:
        return "Different Material Instance";
    case Break::DifferentRectClipping:
        return "Different Rect Clipping";
    case Break::DifferentTexture:
        return "Different Texture";
    case Break::DifferentA8TextureUsage:
        return "Different A8 Texture Usage";
    case Break::DifferentClipRect:
        return "Different Clip Rect";
    case Break::Unknown:
        break;
    }
    return "Unknown";
}

} // namespace gesso::batch
