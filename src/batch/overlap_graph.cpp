#include "batch/overlap_graph.hpp"

namespace gesso::batch {

void OverlapGraph::build(std::span<const Element> elements, uint32_t max_covered) {
    index_elements(tree_, elements);
    const uint32_t count = tree_.size();
    edges_.clear();
    is_covered_.assign(count, false);
    noted_edges_ = 0;
    last_fence_ = 0;

    Neighbourhood around;
    for (uint32_t first = 0; first < count; first += BoxTree::fan) {
        if (around.gather(tree_, first)) {
            link_leaf(elements, first, around);
        } else {
            for (uint32_t element = first; element < std::min(first + BoxTree::fan, count); ++element) {
                link_one(elements[element].bounds, element, max_covered);
            }
        }
        tree_.charge(around.work);
    }

    starts_.assign(size_t{count} + 2, 0);
    uint32_t* const starts = starts_.data();
    for (const Edge edge : edges_) {
        ++starts[edge.under + 2];
    }
    for (uint32_t element = 0; element < count; ++element) {
        starts[element + 2] += starts[element + 1];
    }
    covers_.resize_for_overwrite(edges_.size());
    for (const Edge edge : edges_) {
        covers_[starts[edge.under + 1]++] = edge.over;
    }
}

void OverlapGraph::link_leaf(std::span<const Element> elements, uint32_t first, const Neighbourhood& around) {
    constexpr uint32_t fan = BoxTree::fan;
    const BoxTree::Node& leaf = tree_.node(first / fan);
    Edge* edge = edges_.extend(size_t{around.count + fan} * fan);
    // By lane: itself and the lanes that wait for it. An edge to a lane makes edges to those needless.
    std::array<unsigned, fan> reached;
    const auto link = [&](uint32_t under, unsigned later_lanes) {
        const BoxTree::Probe probe(elements[under].bounds);
        unsigned hits = 0;
        for (uint32_t lane = 0; lane < fan; lane += 4) {
            hits |= lane_bits(probe.overlaps(leaf, lane)) << lane;
        }
        unsigned waiting = 0;
        for (hits &= later_lanes; hits != 0; hits &= ~waiting) {
            const int lane = std::countr_zero(hits);
            *edge++ = {under, first + lane};
            waiting |= reached[lane];
        }
        return waiting;
    };
    for (uint32_t lane = std::min(fan, tree_.size() - first); lane-- != 0;) {
        reached[lane] = 1U << lane | link(first + lane, ~1U << lane);
    }
    for (uint32_t index = 0; index < around.count; ++index) {
        link(around.earlier[index], ~0U);
    }
    edges_.resize_for_overwrite(edge - edges_.data());
}

void OverlapGraph::link_one(const Bounds& box, uint32_t element, uint32_t max_covered) {
    const size_t start = edges_.size();
    Edge* const found = edges_.extend(size_t{max_covered} + 1);
    uint32_t count = 0;
    const auto link = [&](uint32_t under) {
        found[count++] = {under, element};
        return count <= max_covered;
    };
    tree_.charge(tree_.find(box, link, element));
    if (count <= max_covered) {
        edges_.resize_for_overwrite(start + count);
        return;
    }

    edges_.resize_for_overwrite(start);
    for (; noted_edges_ < start; ++noted_edges_) {
        is_covered_[edges_[noted_edges_].under] = true;
    }
    for (; last_fence_ < element; ++last_fence_) {
        if (!is_covered_[last_fence_]) {
            edges_.push_back({last_fence_, element});
        }
    }
}

} // namespace gesso::batch
