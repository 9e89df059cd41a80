#include "batch/depth_sort.hpp"

#include "batch/counting_sort.hpp"

#include <numeric>
#include <tuple>

namespace gesso::batch {

void DepthSort::sort(std::span<const Element> elements, const Quirks& quirks, Plan& plan) {
    if (quirks.touching_edges_overlap) {
        widened_.clear();
        for (const Element& element : elements) {
            widened_.push_back(element).bounds = BoxTree::widened(element.bounds);
        }
        elements = widened_;
    }
    keys_.build(elements);
    const uint32_t level_count = assign_levels(elements, quirks, plan);
    rank_ids(elements, quirks);
    const uint32_t rank_count = rank_keys(quirks);

    const auto count = static_cast<uint32_t>(elements.size());
    const auto level_of = [levels = levels_.data()](uint32_t element) { return levels[element]; };
    const auto rank_of = [ranks = key_ranks_.data(), keys = keys_.element_keys().data()](uint32_t element) {
        return ranks[keys[element]];
    };
    if (uint64_t{level_count} * rank_count <= uint64_t{count} * 2) {
        const auto both_of = [=](uint32_t element) { return level_of(element) * rank_count + rank_of(element); };
        counting_sort(count, own_index, level_count * rank_count, both_of, ends_, plan.order.data());
    } else {
        by_rank_.resize_for_overwrite(count);
        counting_sort(count, own_index, rank_count, rank_of, ends_, by_rank_.data());
        const auto ranked = [by_rank = by_rank_.data()](uint32_t index) { return by_rank[index]; };
        counting_sort(count, ranked, level_count, level_of, ends_, plan.order.data());
    }
}

// A barrier puts all that follows above all that went before, so each stretch between two is solved alone.
uint32_t DepthSort::assign_levels(std::span<const Element> elements, const Quirks& quirks, Plan& plan) {
    const uint32_t off_plane = quirks.plane_is_ignored ? 0 : uint32_t{Element::OffPlane};
    const bool has_barriers = (keys_.flags() & (Element::StartsCanvas | off_plane)) != 0 || quirks.clip_is_barrier;
    const auto is_barrier = [&](const Element& before, const Element& after) {
        return (after.flags & (Element::StartsCanvas | off_plane)) != 0 || (before.flags & off_plane) != 0 ||
               (quirks.clip_is_barrier && before.clip != after.clip);
    };

    levels_.resize_for_overwrite(elements.size());
    uint32_t next_level = 0;
    uint32_t canvas_level = 0;
    for (size_t begin = 0, end = 0; begin < elements.size(); begin = end) {
        const size_t limit = std::min<size_t>(elements.size(), begin + BoxTree::max_size);
        end = has_barriers ? begin + 1 : limit;
        while (end < limit && !is_barrier(elements[end - 1], elements[end])) {
            ++end;
        }
        if ((elements[begin].flags & Element::StartsCanvas) != 0) {
            canvas_level = next_level;
        }
        next_level = 1 + depths_.assign(elements.subspan(begin, end - begin), &keys_.element_keys()[begin],
                                        quirks.mask_orders_children, next_level, &levels_[begin]);
        for (size_t element = begin; element < end; ++element) {
            plan.placements[element].depth = levels_[element] - canvas_level;
        }
    }
    return next_level;
}

// Materials: the default one, then by first use, with a mask's pop straight after its push. Notes the fonts too.
void DepthSort::rank_ids(std::span<const Element> elements, const Quirks& quirks) {
    material_ranks_.clear();
    for (uint32_t material = 0; material < keys_.material_count(); ++material) {
        material_ranks_.push_back(keys_.material_id(material) == 0 ? 0 : 2 * (uint64_t{material} + 1));
    }
    is_font_.assign(keys_.texture_count(), false);
    const uint32_t font = quirks.fonts_sort_by_first_use ? 0 : uint32_t{Element::FontTexture};
    if ((keys_.flags() & (font | Element::MaskPop)) == 0) {
        return;
    }

    pushes_.clear();
    uint32_t materials_seen = 0;
    for (uint32_t element = 0; element < elements.size(); ++element) {
        const uint32_t flags = elements[element].flags;
        const uint32_t look = keys_.look_of(element);
        const uint32_t material = keys_.material_of_look(look);
        is_font_[keys_.texture_of_look(look)] |= (flags & font) != 0;
        if ((flags & Element::MaskPush) != 0) {
            pushes_.push_back(material);
        } else if ((flags & Element::MaskPop) != 0 && !pushes_.empty()) {
            if (material == materials_seen && keys_.material_id(material) != 0) {
                material_ranks_[material] = material_ranks_[pushes_.back()] + 1;
            }
            pushes_.pop_back();
        }
        materials_seen = std::max(materials_seen, material + 1);
    }
}

// Textures: the white one, then fonts', then the others, each by first use.
uint32_t DepthSort::rank_keys(const Quirks& quirks) {
    const auto sort_key = [&](uint32_t key) {
        const uint32_t material = keys_.material_of_look(keys_.look_of_key(key));
        const uint32_t texture = keys_.texture_of_look(keys_.look_of_key(key));
        const int64_t group = keys_.texture_id(texture) == 0 ? 0 : is_font_[texture] ? 1 : 2;
        const int64_t texture_rank = group << 32 | texture;
        return std::tuple(material_ranks_[material], material,
                          quirks.texture_ids_descend ? -texture_rank : texture_rank,
                          quirks.clips_sort_together ? key : 0);
    };
    sorted_keys_.resize_for_overwrite(keys_.key_count());
    std::iota(sorted_keys_.begin(), sorted_keys_.end(), 0);
    std::sort(sorted_keys_.begin(), sorted_keys_.end(),
              [&](uint32_t a, uint32_t b) { return sort_key(a) < sort_key(b); });

    key_ranks_.resize_for_overwrite(keys_.key_count());
    uint32_t rank_count = 0;
    for (uint32_t index = 0; index < sorted_keys_.size(); ++index) {
        rank_count += index == 0 || sort_key(sorted_keys_[index]) != sort_key(sorted_keys_[index - 1]) ? 1 : 0;
        key_ranks_[sorted_keys_[index]] = rank_count - 1;
    }
    return rank_count;
}

} // namespace gesso::batch
