#include "fix/draws.hpp"

#include <map>
#include <set>

namespace gesso::fix {
namespace {

using Id = DrawCount::Id;
using Condition = DrawCount::Condition;

std::set<Id> ids_of(const DrawCount& count) {
    std::set<Id> ids;
    for (const auto& use : count.uses) {
        ids.insert(use.second);
    }
    return ids;
}

/// For each new id, those whose place it could take: the ones that it replaces, first the one that most depends on.
std::map<Id, std::vector<Id>> find_places(const DrawCount& before, const DrawCount& after) {
    std::map<Id, size_t> weights;
    for (const Condition& condition : before.conditions) {
        for (const auto& [first, second] : condition) {
            ++weights[first];
            ++weights[second];
        }
    }
    const std::set<Id> old_ids = ids_of(before);
    const std::set<Id> new_ids = ids_of(after);
    std::set<std::tuple<size_t, Id, Id>, std::greater<>> offers;
    for (const auto& [name, id] : after.uses) {
        const auto old = std::ranges::lower_bound(before.uses, std::pair(name, id & DrawCount::texture));
        if (!old_ids.contains(id) && old != before.uses.end() && old->first == name && !new_ids.contains(old->second)) {
            offers.emplace(weights[old->second], old->second, id);
        }
    }
    std::map<Id, std::vector<Id>> places;
    std::set<Id> taken;
    for (const auto& [weight, old, id] : offers) {
        if (taken.insert(old).second) {
            places[id].push_back(old);
        }
    }
    return places;
}

void tidy(Condition& condition) {
    std::ranges::sort(condition);
    condition.erase(std::unique(condition.begin(), condition.end()), condition.end());
}

/// Searches for an order of ids that costs too many merges: those of `lost` that it makes, less those of `gained`.
class WorstOrder {
public:
    WorstOrder(std::span<const Condition> lost, std::span<const Condition> gained) : lost_(lost), gained_(gained) {}

    /// Also true if the search would take too long.
    bool may_cost_more_than(int64_t spare) { return search(0, {}, spare); }

private:
    static constexpr int max_steps = 512;
    using Demand = Condition::value_type;

    /// Adds the demands and all that follows from them. False if no order meets them all.
    static bool assume(const Condition& condition, Condition& known) {
        for (const auto& [first, second] : condition) {
            if (first == second || std::ranges::binary_search(known, Demand(second, first))) {
                return false;
            }
            std::vector<Id> earlier{first};
            std::vector<Id> later{second};
            for (const auto& [low, high] : known) {
                if (high == first) {
                    earlier.push_back(low);
                } else if (low == second) {
                    later.push_back(high);
                }
            }
            for (const Id low : earlier) {
                for (const Id high : later) {
                    known.emplace_back(low, high);
                }
            }
            tidy(known);
        }
        return true;
    }

    // NOLINTNEXTLINE(misc-no-recursion): it is no deeper than max_steps.
    bool search(size_t next, const Condition& known, int64_t spare) {
        const auto follows = [&](const Condition& condition) { return std::ranges::includes(known, condition); };
        if (std::ssize(lost_.subspan(next)) <= spare + std::ranges::count_if(gained_, follows)) {
            return false;
        }
        if (next == lost_.size() || ++steps_ > max_steps) {
            return true;
        }
        Condition more = known;
        if (assume(lost_[next], more) && search(next + 1, more, spare - 1)) {
            return true;
        }
        return !follows(lost_[next]) && search(next + 1, known, spare);
    }

    std::span<const Condition> lost_;
    std::span<const Condition> gained_;
    int steps_ = 0;
};

/// Pairs each merge of `before` with one of `after` that asks for no more. Whatever the order, `after` then loses only
/// merges that have no partner.
struct Pairing {
    Pairing(const DrawCount& before, const DrawCount& after, const std::map<Id, std::vector<Id>>& places)
        : gained(after.conditions), spare(int64_t{before.unmerged} - after.unmerged) {
        const auto place_of = [&](Id id) { return places.contains(id) ? places.at(id).front() : id; };
        for (Condition& condition : gained) {
            for (auto& [first, second] : condition) {
                first = place_of(first);
                second = place_of(second);
            }
            tidy(condition);
        }
        std::ranges::stable_sort(gained, std::greater(), &Condition::size);
        for (const Condition& condition : before.conditions) {
            const auto partner = std::ranges::find_if(
                gained, [&](const Condition& own) { return std::ranges::includes(condition, own); });
            if (partner != gained.end()) {
                gained.erase(partner);
            } else {
                lost.push_back(condition);
            }
        }
    }

    bool never_loses() const { return !WorstOrder(lost, gained).may_cost_more_than(spare); }

    std::vector<Condition> lost;
    std::vector<Condition> gained;
    int64_t spare; ///< The draws that `after` saves when no condition holds.
};

} // namespace

uint32_t DrawCounter::expected(std::span<const batch::Element> elements) {
    batcher_.batch(elements, {.policy = batch::Policy::Ugui}, plan_);
    return static_cast<uint32_t>(plan_.draws.size());
}

DrawCount DrawCounter::count(std::span<const batch::Element> elements, std::span<const uint64_t> names) {
    if (elements.empty()) {
        return {};
    }
    DrawCount count{.expected = expected(elements)};
    const batch::Spread spread = orders_.spread(elements, {}, plan_);
    count.least = spread.least;
    count.greatest = spread.greatest;
    count.unmerged = orders_.unmerged();
    orders_.for_each_demand([&](uint32_t boundary, bool is_texture, uint32_t first, uint32_t second) {
        const Id kind = is_texture ? DrawCount::texture : 0;
        count.conditions.resize(boundary + 1);
        count.conditions.back().emplace_back(kind | first, kind | second);
    });
    std::ranges::for_each(count.conditions, tidy);
    if (!count.conditions.empty()) {
        for (size_t index = 0; index < elements.size(); ++index) {
            count.uses.emplace_back(names[index], elements[index].material);
            count.uses.emplace_back(names[index], DrawCount::texture | elements[index].texture);
        }
        std::ranges::sort(count.uses);
    }
    return count;
}

bool never_more(const DrawCount& before, const DrawCount& after) {
    if (after.expected > before.expected || after.greatest <= before.least) {
        return after.expected <= before.expected;
    }
    std::map<Id, std::vector<Id>> places = find_places(before, after);
    const Pairing first(before, after, places);
    if (first.never_loses()) {
        return true;
    }
    // Each new id in turn moves to the place at which the fewest merges are lost.
    size_t fewest = first.lost.size();
    for (auto& [id, own] : places) {
        for (size_t other = 1; other < own.size(); ++other) {
            std::swap(own.front(), own[other]);
            const Pairing pairing(before, after, places);
            if (pairing.never_loses()) {
                return true;
            }
            if (pairing.lost.size() >= fewest) {
                std::swap(own.front(), own[other]);
            }
            fewest = std::min(fewest, pairing.lost.size());
        }
    }
    return false;
}

} // namespace gesso::fix
