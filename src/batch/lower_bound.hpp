#pragma once

#include "batch/keys.hpp"
#include "batch/overlap_graph.hpp"

namespace gesso::batch {

/// Counts of draws that no valid order of one canvas can go below. A draw has one material, so each material is
/// bounded alone and the bounds are summed.
class LowerBound {
public:
    explicit LowerBound(std::pmr::memory_resource* memory)
        : slots_needed_(memory), look_spans_(memory), material_spans_(memory), progress_(memory) {}

    /// Every look needs a slot.
    uint32_t from_looks(const Keys& keys, uint32_t slots);

    /// A chain of overlaps fixes an order. Where something that cannot share their draw parts two elements on a
    /// chain, they are in separate draws: a material needs a draw for each such run of it, and a look a slot.
    uint32_t from_chains(std::span<const Element> elements, const Keys& keys, const OverlapGraph& graph,
                         uint32_t slots);

private:
    /// The first and last element of a look or a material.
    struct Span {
        uint32_t first = UINT32_MAX;
        uint32_t last = 0;
    };

    template <class IsMember, class Parts>
    uint32_t most_runs(std::span<const Element> elements, const OverlapGraph& graph, Span span, IsMember is_member,
                       Parts parts);

    Array<uint32_t> slots_needed_; ///< By material.
    Array<Span> look_spans_;
    Array<Span> material_spans_;
    Array<uint32_t> progress_;
    uint64_t steps_ = 0;
};

} // namespace gesso::batch
