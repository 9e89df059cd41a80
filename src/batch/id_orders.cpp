#include "batch/id_orders.hpp"

#include "batch/merge.hpp"

namespace gesso::batch {
namespace {

constexpr uint32_t none = UINT32_MAX;
constexpr uint32_t max_steps = 100'000;

} // namespace

Spread IdOrders::spread(std::span<const Element> elements, const Quirks& quirks, const Plan& plan) {
    keys_.build(elements);
    groups_.clear();
    demands_.clear();
    boundaries_.clear();
    last_group_.assign(keys_.look_count(), none);
    const auto at = [&](uint32_t position) -> const Element& { return elements[plan.order[position]]; };
    const auto placed = [&](uint32_t position) { return plan.placements[plan.order[position]]; };
    const auto can_merge = [&](const Element& a, const Element& b) {
        return a.clip == b.clip && !(quirks.off_plane_draws_alone && !quirks.plane_is_ignored &&
                                     ((a.flags | b.flags) & Element::OffPlane) != 0);
    };

    auto unmerged = static_cast<uint32_t>(plan.draws.size()); // The count if no open boundary merged.
    uint32_t lower = 0;                                       // The first group of the depth below.
    uint32_t end = 0;
    for (uint32_t position = 0; position < elements.size();) {
        const auto upper = static_cast<uint32_t>(groups_.size());
        const uint32_t first = position;
        if (position == end) {
            end = canvas_end(elements, position);
            lower = upper;
        }

        uint32_t shared_looks = 0;
        Group below{};
        uint32_t above_first = 0;
        for (; position < end && placed(position).depth == placed(first).depth; ++position) {
            const uint32_t look = keys_.look_of(plan.order[position]);
            const uint32_t group = last_group_[look];
            if (group != none && group >= upper) {
                groups_[group].last = position;
                continue;
            }
            if (group != none && group >= lower) {
                ++shared_looks;
                below = groups_[group];
                above_first = position;
            }
            last_group_[look] = static_cast<uint32_t>(groups_.size());
            groups_.push_back({look, position, position});
        }

        const std::span<const Group> groups = groups_;
        if (shared_looks == 1 && can_merge(at(below.last), at(above_first)) &&
            add_boundary(groups.subspan(lower, upper - lower), groups.subspan(upper), below.look)) {
            unmerged += placed(first - 1).draw == placed(first).draw ? 1 : 0;
        }
        lower = upper;
    }

    unmerged_ = unmerged;
    const Outcome merged = search(Goal::Merge);
    const Outcome split = search(Goal::Split);
    return {.least = unmerged - merged.won,
            .greatest = unmerged - static_cast<uint32_t>(boundaries_.size()) + split.won,
            .exact = merged.exact && split.exact};
}

/// False if the boundary merges under every order.
bool IdOrders::add_boundary(std::span<const Group> lower, std::span<const Group> upper, uint32_t look) {
    const auto first = static_cast<uint32_t>(demands_.size());
    const auto put_before = [&](uint32_t a, uint32_t b) {
        if (keys_.material_of_look(a) != keys_.material_of_look(b)) {
            demands_.push_back({keys_.material_of_look(a), keys_.material_of_look(b)});
        } else if (a != b) {
            const uint32_t textures = keys_.material_count();
            demands_.push_back({textures + keys_.texture_of_look(a), textures + keys_.texture_of_look(b)});
        }
    };
    for (const Group& group : lower) {
        put_before(group.look, look);
    }
    for (const Group& group : upper) {
        put_before(look, group.look);
    }
    if (demands_.size() == first) {
        return false;
    }
    boundaries_.push_back({first, static_cast<uint32_t>(demands_.size()) - first});
    return true;
}

// Depth first over the boundaries. Each is won by one of its options or given up.
IdOrders::Outcome IdOrders::search(Goal goal) {
    const auto count = static_cast<uint32_t>(boundaries_.size());
    newest_edge_.assign(keys_.material_count() + keys_.texture_count(), none);
    visited_.assign(newest_edge_.size(), 0);
    chosen_.clear();
    frames_.assign(1, {0, 0, 0});
    uint32_t best = 0;
    for (steps_ = 1; !frames_.empty() && best < count; ++steps_) {
        if (steps_ > max_steps) {
            return {count, false};
        }
        const auto index = static_cast<uint32_t>(frames_.size() - 1);
        const Frame frame = frames_.back();
        ++frames_.back().option;
        best = std::max(best, frame.won);
        keep_edges(frame.edge_count);
        if (frame.won + (count - index) <= best) {
            frames_.pop_back();
            continue;
        }
        const uint32_t options = goal == Goal::Merge ? 1 : boundaries_[index].demand_count;
        if (frame.option > options) {
            frames_.pop_back();
        } else if (frame.option == options) {
            frames_.push_back({0, frame.edge_count, frame.won});
        } else if (take_option(goal, boundaries_[index], frame.option)) {
            frames_.push_back({0, static_cast<uint32_t>(chosen_.size()), frame.won + 1});
            if (chosen_.size() == frame.edge_count) {
                // Won for free, so nothing else is worth trying here.
                frames_[index].option = options + 1;
            }
        }
    }
    return {best, true};
}

bool IdOrders::take_option(Goal goal, const Boundary& boundary, uint32_t option) {
    const std::span<const Demand> demands(&demands_[boundary.first_demand], boundary.demand_count);
    if (goal == Goal::Split) {
        return demand({demands[option].after, demands[option].before});
    }
    return std::ranges::all_of(demands, [&](Demand wanted) { return steps_ <= max_steps && demand(wanted); });
}

/// Adds a demand unless those already chosen rule it out.
bool IdOrders::demand(Demand wanted) {
    for (uint32_t edge = newest_edge_[wanted.before]; edge != none; edge = chosen_[edge].older, ++steps_) {
        if (chosen_[edge].demand.after == wanted.after) {
            return true;
        }
    }
    const uint32_t walk = ++steps_;
    pending_.assign(1, wanted.after);
    while (!pending_.empty()) {
        const uint32_t id = pending_.back();
        pending_.pop_back();
        if (id == wanted.before) {
            return false;
        }
        for (uint32_t edge = newest_edge_[id]; edge != none; edge = chosen_[edge].older, ++steps_) {
            if (std::exchange(visited_[chosen_[edge].demand.after], walk) != walk) {
                pending_.push_back(chosen_[edge].demand.after);
            }
        }
    }
    chosen_.push_back({wanted, std::exchange(newest_edge_[wanted.before], static_cast<uint32_t>(chosen_.size()))});
    return true;
}

void IdOrders::keep_edges(uint32_t count) {
    for (; chosen_.size() > count; chosen_.pop_back()) {
        newest_edge_[chosen_.back().demand.before] = chosen_.back().older;
    }
}

} // namespace gesso::batch
