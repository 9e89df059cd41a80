#pragma once

#include "batch/neighbours.hpp"

namespace gesso::batch {

/// Unity's batching depth: an element lies as deep as the deepest earlier one that it overlaps, and one deeper if
/// their keys differ.
class Depths {
public:
    explicit Depths(std::pmr::memory_resource* memory)
        : tree_(memory), depths_(memory), tops_(memory), open_masks_(memory) {}

    /// Writes `base` plus each element's depth to `out` and returns the greatest. There are from 1 to
    /// BoxTree::max_size elements; `keys` numbers them.
    uint32_t assign(std::span<const Element> elements, const uint32_t* keys, bool mask_orders_children, uint32_t base,
                    uint32_t* out);

private:
    static constexpr uint32_t fan = BoxTree::fan;

    /// For each child of a node, the greatest depth given out below it and the one key that has it. That bounds what
    /// the child can propose, so a search of a pile ends at the top layer.
    struct alignas(16) Tops {
        std::array<float, fan> depth;
        std::array<float, fan> key;
    };

    struct OpenMask {
        float push_depth;
        float deepest_child;
    };

    /// Keys, like depths, are compared as floats. A key's number is below the count of elements.
    float key(uint32_t element) const { return static_cast<float>(static_cast<int32_t>(keys_[element])); }

    void assign_leaf(uint32_t first, const Neighbourhood& around);
    void assign_one(uint32_t element, float floor);
    void assign_within_masks();
    void record_tops(uint32_t end);
    void charge(uint32_t work);

    BoxTree tree_;
    std::span<const Element> elements_;
    const uint32_t* keys_ = nullptr;
    Array<float> depths_;
    Array<Tops> tops_;      ///< By node. Filled only when assign_one() needs it.
    uint32_t recorded_ = 0; ///< How many elements tops_ knows.
    Array<OpenMask> open_masks_;
};

} // namespace gesso::batch
