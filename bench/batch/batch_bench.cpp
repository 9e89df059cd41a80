#include "batch/batcher.hpp"
#include "batch/screens.hpp"
#include "contest.hpp"

#include <fmt/core.h>

#include <memory>
#include <tuple>

namespace gesso::bench {
namespace {

using batch::Element;

/// Unity's published method. Like Gesso, it keeps its memory between runs.
class GroupsOfSixteen {
public:
    void batch(const test::Elements& elements) {
        assign_depths(elements);

        order.clear();
        for (uint32_t index = 0; index < elements.size(); ++index) {
            order.push_back({depths[index], elements[index].material, elements[index].texture, index});
        }
        std::sort(order.begin(), order.end(), [](const Entry& a, const Entry& b) {
            return std::tie(a.depth, a.material, a.texture, a.index) <
                   std::tie(b.depth, b.material, b.texture, b.index);
        });

        draw_starts.clear();
        for (uint32_t position = 0; position < order.size(); ++position) {
            if (position == 0 || !can_share(elements[order[position - 1].index], elements[order[position].index])) {
                draw_starts.push_back(position);
            }
        }
    }

    struct Entry {
        uint32_t depth, material, texture, index;
    };
    std::vector<uint32_t> depths;
    std::vector<Entry> order;
    std::vector<uint32_t> draw_starts;

private:
    static constexpr size_t group_size = 16;

    static bool can_share(const Element& a, const Element& b) {
        return a.material == b.material && a.texture == b.texture && a.clip == b.clip;
    }

    void assign_depths(const test::Elements& elements) {
        depths.clear();
        groups_.clear();
        for (size_t index = 0; index < elements.size(); ++index) {
            const Element& element = elements[index];
            uint32_t depth = 0;
            for (size_t group = 0; group < groups_.size(); ++group) {
                if (!groups_[group].overlaps(element.bounds)) {
                    continue;
                }
                const size_t end = std::min(index, (group + 1) * group_size);
                for (size_t other = group * group_size; other < end; ++other) {
                    if (elements[other].bounds.overlaps(element.bounds)) {
                        depth = std::max(depth, depths[other] + (can_share(elements[other], element) ? 0 : 1));
                    }
                }
            }
            depths.push_back(depth);
            if (index % group_size == 0) {
                groups_.emplace_back();
            }
            groups_.back() = groups_.back().united(element.bounds);
        }
    }

    std::vector<Bounds> groups_;
};

/// The peer sorts by the ids themselves, so they are handed out in Gesso's default order.
void number_textures_by_first_use(test::Elements& elements) {
    std::map<uint32_t, uint32_t> numbers{{0, 0}};
    for (Element& element : elements) {
        element.texture = numbers.try_emplace(element.texture, numbers.size()).first->second;
    }
}

struct Contestants {
    test::Elements elements;
    batch::Batcher batcher;
    batch::Plan plan{std::pmr::new_delete_resource()};
    GroupsOfSixteen peer;

    std::string difference_in_order() const {
        for (size_t position = 0; position < elements.size(); ++position) {
            const GroupsOfSixteen::Entry& entry = peer.order[position];
            if (plan.order[position] != entry.index || plan.placements[entry.index].depth != entry.depth) {
                return fmt::format("the order or depth differs at position {}", position);
            }
        }
        return plan.draws.size() == peer.draw_starts.size() ? "" : "the counts of draws differ";
    }
};

using MakeScreen = test::Elements (*)(size_t, test::Random&);

Match set_up(MakeScreen make_screen, size_t count, batch::Options options) {
    const auto both = std::make_shared<Contestants>();
    test::Random random(1);
    both->elements = make_screen(count, random);
    number_textures_by_first_use(both->elements);

    Match match;
    match.gesso.run = [=] { both->batcher.batch(both->elements, options, both->plan); };
    match.peer.run = [=] { both->peer.batch(both->elements); };
    match.disagreement = [=]() -> std::string {
        if (options.policy == batch::Policy::Ugui) {
            return both->difference_in_order();
        }
        return both->plan.draws.size() <= both->peer.draw_starts.size() ? "" : "fewest needs more draws than Unity";
    };
    match.gesso.run();
    match.peer.run();
    match.figures = {{"draws", both->plan.draws.size()}, {"peer_draws", both->peer.draw_starts.size()}};
    return match;
}

void add_contests() {
    const std::pair<const char*, MakeScreen> screens[] = {
        {"grid", test::grid_screen},
        {"scattered", test::scattered_screen},
        {"piled", [](size_t count, test::Random& random) { return test::piled_screen(count, random); }},
    };
    for (const auto& [prefix, policy] : {std::pair{"", batch::Policy::Ugui}, {"fewest-", batch::Policy::Fewest}}) {
        for (const auto& [name, make_screen] : screens) {
            for (const size_t count : {200, 1000, 10000}) {
                add_contest(fmt::format("batch/{}{}/{}", prefix, name, count), "groups of 16",
                            std::bind(set_up, make_screen, count, batch::Options{.policy = policy}));
            }
        }
    }
}

const Suite suite(add_contests);

} // namespace
} // namespace gesso::bench
