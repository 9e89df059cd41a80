#pragma once

#include "batch/batcher.hpp"

#include <vector>

namespace gesso::audit {

using Elements = std::vector<batch::Element>;

/// Unity's count of draws under the default order of run-time ids, and its range over all orders.
struct Draws {
    int count = 0;
    int least = 0;
    int greatest = 0;

    /// The least of the three differences, so that a saving does not rest on one lucky order. May be negative.
    int saved_by(const Draws& after) const {
        return std::min({count - after.count, least - after.least, greatest - after.greatest});
    }
};

/// Batches lists of elements as Unity would.
class DrawCounter {
public:
    /// An id that no screen's texture has, for an atlas that does not exist yet.
    static constexpr uint32_t new_texture = UINT32_MAX - 1;

    Draws count(std::span<const batch::Element> elements) {
        constexpr batch::Options unity{.policy = batch::Policy::Ugui};
        batcher_.batch(elements, unity, plan_);
        const batch::Spread spread = batcher_.spread(elements, unity, plan_);
        return {static_cast<int>(plan_.draws.size()), static_cast<int>(spread.least),
                static_cast<int>(spread.greatest)};
    }

private:
    batch::Batcher batcher_;
    batch::Plan plan_{std::pmr::new_delete_resource()};
};

/// Without those for which `goes(index)` holds. Canvases still start where they did.
template <class Goes>
Elements without(const Elements& elements, const Goes& goes) {
    Elements kept;
    uint32_t starts = 0;
    for (size_t index = 0; index < elements.size(); ++index) {
        starts |= elements[index].flags & batch::Element::StartsCanvas;
        if (!goes(index)) {
            kept.emplace_back(elements[index]).flags |= starts;
            starts = 0;
        }
    }
    return kept;
}

inline float area_of(const Bounds& box) {
    return box.has_area() ? box.size().x * box.size().y : 0;
}

} // namespace gesso::audit
