#pragma once

#include "batch/keys.hpp"

namespace gesso::batch {

/// The least and greatest count of Policy::Ugui over all orders of material ids and of texture ids.
///
/// Ids decide only whether the last draw of one depth merges with the first of the next. That takes exactly one look
/// common to both depths, which must sort after the rest of the lower depth and before the rest of the upper: a set
/// of demands of the form "this id before that". A search finds how many such boundaries one order can serve, and how
/// many it can spoil. If it runs too long, it reports the bound that takes each boundary alone.
class IdOrders {
public:
    explicit IdOrders(std::pmr::memory_resource* memory)
        : keys_(memory), groups_(memory), last_group_(memory), demands_(memory), boundaries_(memory), chosen_(memory),
          newest_edge_(memory), visited_(memory), pending_(memory), frames_(memory) {}

    Spread spread(std::span<const Element> elements, const Quirks& quirks, const Plan& plan);

    // About the last spread().

    /// The count under an order that merges none of the boundaries that depend on ids.
    uint32_t unmerged() const { return unmerged_; }
    /// Calls `visit(boundary, is_texture, before, after)`, with the caller's ids, for each demand of each of those.
    template <class Visit>
    void for_each_demand(const Visit& visit) const {
        const uint32_t textures = keys_.material_count();
        for (uint32_t index = 0; index < boundaries_.size(); ++index) {
            const Boundary& boundary = boundaries_[index];
            for (const auto [before, after] :
                 std::span(demands_).subspan(boundary.first_demand, boundary.demand_count)) {
                if (before < textures) {
                    visit(index, false, keys_.material_id(before), keys_.material_id(after));
                } else {
                    visit(index, true, keys_.texture_id(before - textures), keys_.texture_id(after - textures));
                }
            }
        }
    }

private:
    /// The elements of one look at one depth, as positions in the order.
    struct Group {
        uint32_t look, first, last;
    };
    /// Ids are numbered materials first, then textures.
    struct Demand {
        uint32_t before, after;
    };
    /// A boundary that some orders merge and others do not. It merges if all of its demands hold.
    struct Boundary {
        uint32_t first_demand, demand_count;
    };
    struct Edge {
        Demand demand;
        uint32_t older; ///< The previous edge from the same id.
    };
    struct Frame {
        uint32_t option, edge_count, won;
    };
    enum class Goal : uint8_t { Merge, Split };
    struct Outcome {
        uint32_t won;
        bool exact;
    };

    bool add_boundary(std::span<const Group> lower, std::span<const Group> upper, uint32_t look);
    Outcome search(Goal goal);
    bool take_option(Goal goal, const Boundary& boundary, uint32_t option);
    bool demand(Demand wanted);
    void keep_edges(uint32_t count);

    Keys keys_;
    Array<Group> groups_;
    Array<uint32_t> last_group_; ///< By look.
    Array<Demand> demands_;
    Array<Boundary> boundaries_;
    Array<Edge> chosen_;
    Array<uint32_t> newest_edge_; ///< By id.
    Array<uint32_t> visited_;     ///< By id: the step at which a walk last reached it.
    Array<uint32_t> pending_;
    Array<Frame> frames_;
    uint32_t steps_ = 0;
    uint32_t unmerged_ = 0;
};

} // namespace gesso::batch
