#pragma once

#include "batch/box_tree.hpp"
#include "batch/plan.hpp"

namespace gesso::batch {

/// Sixteen consecutive elements and the earlier ones near them. One search of the tree serves all sixteen, which
/// are then tested against each neighbour at once.
struct Neighbourhood {
    /// Past this many, a search for each element is quicker.
    static constexpr uint32_t capacity = 256;

    /// Looks around the elements from `first`, a multiple of sixteen. False if they must be taken one by one.
    /// Either way the caller owes the tree `work`.
    bool gather(const BoxTree& tree, uint32_t first) {
        work = 0;
        // After a few failures in a row, only every eighth attempt is made.
        if (tree.is_regrouped() || (failures >= 2 && failures++ % 8 != 0)) {
            return false;
        }
        uint32_t found = 0;
        if (first != 0) {
            const auto keep = [&](uint32_t index) {
                earlier[found++] = index;
                return found < capacity;
            };
            work = tree.find(tree.leaf_box(first / BoxTree::fan), keep, first);
        }
        count = found;
        failures = found < capacity ? 0 : failures + 1;
        return found < capacity;
    }

    std::array<uint32_t, capacity> earlier;
    uint32_t count;
    uint32_t work;
    uint32_t failures = 0;
};

inline void index_elements(BoxTree& tree, std::span<const Element> elements) {
    tree.build(elements.size(), [elements](uint32_t index) { return elements[index].bounds; });
}

} // namespace gesso::batch
