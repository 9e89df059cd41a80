#include "raster/layers.hpp"

#include "raster/patches.hpp"

#include <cstring>

namespace gesso::raster {
namespace {

constexpr size_t row_bytes = TileSheet::side * sizeof(Color);

} // namespace

Framed::Framed(const DrawList& original, Vec2 corner, float scale)
    : spaces_(original.spaces.items.begin(), original.spaces.items.end()),
      clips_(original.clips.items.begin(), original.clips.items.end()),
      rounded_clips_(original.rounded_clips.items.begin(), original.rounded_clips.items.end()),
      list_{.vertices = original.vertices,
            .indices = original.indices,
            .elements = original.elements,
            .spaces = {spaces_},
            .clips = {clips_},
            .rounded_clips = {rounded_clips_},
            .draws = original.draws} {
    const Affine inward{{scale, 0}, {0, scale}, corner * -scale};
    const Affine outward{{1 / scale, 0}, {0, 1 / scale}, corner};
    // Corner by corner and axis by axis, since bounds may be infinite.
    const auto moved = [&](const Bounds& box) {
        return Bounds{(box.min - corner) * scale, (box.max - corner) * scale};
    };
    for (Space& space : spaces_) {
        space.transform = inward * space.transform;
    }
    for (ClipRegion& clip : clips_) {
        clip = {moved(clip.bounds), moved(clip.soft_bounds), clip.fade * scale, clip.rounded};
    }
    for (RoundedClip& clip : rounded_clips_) {
        clip.from_screen = clip.from_screen * outward;
        clip.scale *= scale;
    }
}

PixelBox box_of(const DrawList& list, std::span<const Draw> draws, const PixelBox& window) {
    PixelBox box;
    PatchReader reader(list, window);
    for (const Draw& draw : draws) {
        for (reader.start(draw); reader.next();) {
            box = box.united(reader.box());
        }
    }
    return box;
}

std::vector<uint32_t> TileSheet::add(const Picture& part, int left, int top) {
    const std::string clear(side * row_bytes, '\0');
    const int across = (window_.right + side - 1) / side;
    std::vector<uint32_t> pairs;
    std::string tile;
    for (int y = 0; y < part.height; y += side) {
        for (int x = 0; x < part.width; x += side) {
            tile = clear;
            for (int row = 0; row < std::min(side, part.height - y); ++row) {
                std::memcpy(&tile[row * row_bytes], &part.pixels[static_cast<size_t>(y + row) * part.width + x],
                            std::min(side, part.width - x) * sizeof(Color));
            }
            if (tile != clear) {
                pairs.push_back((top + y) / side * across + (left + x) / side);
                pairs.push_back(places_.try_emplace(tile, places_.size()).first->second);
            }
        }
    }
    return pairs;
}

std::vector<std::vector<uint32_t>> TileSheet::add_layers(Renderer& renderer, const DrawList& list, uint32_t count) {
    std::vector<std::vector<uint32_t>> layers(count);
    std::vector<std::pair<PixelBox, Draw>> masks; // The earlier draws that wrote the stencil, without their colour.
    std::span<const Draw> rest = list.draws;
    for (uint32_t layer = 0; layer < count; ++layer) {
        const auto is_own = [&](const Draw& draw) { return draw.batch <= layer || layer + 1 == count; };
        const std::span<const Draw> own(rest.begin(), std::ranges::find_if_not(rest, is_own));
        rest = rest.subspan(own.size());

        PixelBox box = box_of(list, own, window_);
        if (!box.empty() && std::ranges::any_of(own, &Draw::write_color)) {
            box.left -= box.left % side;
            box.top -= box.top % side;
            std::vector<Draw> draws;
            if (std::ranges::any_of(own, [](const Draw& draw) { return draw.stencil.read_mask != 0; })) {
                for (const auto& [reach, mask] : masks) {
                    if (!reach.intersected(box).empty()) {
                        draws.push_back(mask);
                    }
                }
            }
            draws.insert(draws.end(), own.begin(), own.end());
            layers[layer] = add(renderer.render_part(list, draws, box), box.left, box.top);
        }
        for (const Draw& draw : own) {
            if (draw.stencil.write_mask != 0) {
                masks.emplace_back(box_of(list, {&draw, 1}, window_), draw).second.write_color = false;
            }
        }
    }
    return layers;
}

std::vector<uint32_t> TileSheet::add_heat(const DrawList& list) {
    const Result<Picture> heat = Renderer().render(list, {window_.right, window_.bottom, View::Overdraw});
    return heat ? add(*heat) : std::vector<uint32_t>();
}

Picture TileSheet::picture() const {
    const int rows = std::max(1, (static_cast<int>(places_.size()) + columns - 1) / columns);
    Picture sheet{columns * side, rows * side,
                  std::vector<Color>(size_t{1} * rows * columns * side * side, transparent)};
    for (const auto& [tile, place] : places_) {
        const int left = static_cast<int>(place) % columns * side;
        const int top = static_cast<int>(place) / columns * side;
        for (int row = 0; row < side; ++row) {
            std::memcpy(static_cast<void*>(&sheet.at(left, top + row)), &tile[row * row_bytes], row_bytes);
        }
    }
    return sheet;
}

} // namespace gesso::raster
