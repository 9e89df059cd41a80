#pragma once

#include "batch/depths.hpp"
#include "batch/keys.hpp"

namespace gesso::batch {

/// Unity's order: by canvas, depth, material id, texture id and hierarchy.
class DepthSort {
public:
    explicit DepthSort(std::pmr::memory_resource* memory)
        : keys_(memory), depths_(memory), widened_(memory), levels_(memory), material_ranks_(memory), is_font_(memory),
          pushes_(memory), sorted_keys_(memory), key_ranks_(memory), by_rank_(memory), ends_(memory) {}

    /// Writes the order of the plan and the depth of each placement.
    void sort(std::span<const Element> elements, const Quirks& quirks, Plan& plan);

private:
    uint32_t assign_levels(std::span<const Element> elements, const Quirks& quirks, Plan& plan);
    void rank_ids(std::span<const Element> elements, const Quirks& quirks);
    uint32_t rank_keys(const Quirks& quirks);

    Keys keys_;
    Depths depths_;
    Array<Element> widened_;
    Array<uint32_t> levels_; ///< By element: its depth, counted on from the canvases before it.
    Array<uint64_t> material_ranks_;
    Array<bool> is_font_;
    Array<uint32_t> pushes_;
    Array<uint32_t> sorted_keys_;
    Array<uint32_t> key_ranks_;
    Array<uint32_t> by_rank_;
    Array<uint32_t> ends_;
};

} // namespace gesso::batch
