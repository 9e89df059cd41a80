#pragma once

#include "batch/neighbours.hpp"

namespace gesso::batch {

/// Which elements must be drawn before which. An edge runs from an earlier element to a later one that overlaps it,
/// unless other edges are seen to lead there already.
///
/// A pile would have a quadratic number of edges. So an element that covers too many waits for everything before it
/// instead, through an edge from each earlier element that nothing waits for yet.
class OverlapGraph {
public:
    struct Edge {
        uint32_t under, over;
    };

    explicit OverlapGraph(std::pmr::memory_resource* memory)
        : tree_(memory), edges_(memory), is_covered_(memory), starts_(memory), covers_(memory) {}

    /// There are at most BoxTree::max_size elements.
    void build(std::span<const Element> elements, uint32_t max_covered);

    /// In no set order.
    std::span<const Edge> edges() const { return edges_; }
    /// The elements that wait for `element`, in paint order.
    std::span<const uint32_t> over(uint32_t element) const {
        return {covers_.data() + starts_[element], covers_.data() + starts_[element + 1]};
    }

private:
    void link_leaf(std::span<const Element> elements, uint32_t first, const Neighbourhood& around);
    void link_one(const Bounds& box, uint32_t element, uint32_t max_covered);

    BoxTree tree_;
    Array<Edge> edges_;
    Array<bool> is_covered_;
    size_t noted_edges_ = 0;  ///< How many edges is_covered_ knows.
    uint32_t last_fence_ = 0; ///< All before it are covered.
    Array<uint32_t> starts_;
    Array<uint32_t> covers_;
};

} // namespace gesso::batch
