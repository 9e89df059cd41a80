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

/// For each new id, the one whose place it takes: of those that it replaces, the one that most depends on.
std::map<Id, Id> match_ids(const DrawCount& before, const DrawCount& after) {
    std::map<Id, size_t> weights;
    for (const Condition& condition : before.conditions) {
        for (const auto& [first, second] : condition) {
            ++weights[first];
            ++weights[second];
        }
    }
    const std::set<Id> old_ids = ids_of(before);
    std::set<Id> taken = ids_of(after);
    std::set<std::tuple<size_t, Id, Id>, std::greater<>> offers;
    for (const auto& [name, id] : after.uses) {
        const auto old = std::ranges::lower_bound(before.uses, std::pair(name, id & DrawCount::texture));
        if (!old_ids.contains(id) && old != before.uses.end() && old->first == name) {
            offers.emplace(weights[old->second], old->second, id);
        }
    }
    std::map<Id, Id> places;
    for (const auto& [weight, old, id] : offers) {
        if (!places.contains(id) && taken.insert(old).second) {
            places[id] = old;
        }
    }
    return places;
}

void tidy(Condition& condition) {
    std::ranges::sort(condition);
    condition.erase(std::unique(condition.begin(), condition.end()), condition.end());
}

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

// Pair each merge of `before` with one of `after` that asks for no more. Whatever the order, `after` then loses only
// merges that have no partner.
bool never_more(const DrawCount& before, const DrawCount& after) {
    if (after.expected > before.expected || after.greatest <= before.least) {
        return after.expected <= before.expected;
    }
    const std::map<Id, Id> places = match_ids(before, after);
    std::vector<Condition> partners = after.conditions;
    for (Condition& condition : partners) {
        for (auto& [first, second] : condition) {
            first = places.contains(first) ? places.at(first) : first;
            second = places.contains(second) ? places.at(second) : second;
        }
        tidy(condition);
    }
    std::ranges::stable_sort(partners, std::greater(), &Condition::size);
    uint32_t lost = 0;
    for (const Condition& condition : before.conditions) {
        const auto partner =
            std::ranges::find_if(partners, [&](const Condition& own) { return std::ranges::includes(condition, own); });
        if (partner != partners.end()) {
            partners.erase(partner);
        } else {
            ++lost;
        }
    }
    return after.unmerged + lost <= before.unmerged;
}

} // namespace gesso::fix
