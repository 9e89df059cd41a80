// Unity gives a mesh its depth by what it overlaps, so swapping siblings that do not touch changes no depth. An order
// still decides what a nested canvas, an element off the plane or a change of clip splits, and which of two meshes
// lies under the other where one of them is clear.

#include "fix/cover.hpp"
#include "fix/fixes.hpp"
#include "fix/forecast.hpp"
#include "fix/hash.hpp"

#include <numeric>

namespace gesso::fix {
namespace {

constexpr size_t max_children = 512;
constexpr size_t beam_width = 4;
/// Steps that the beam may take without getting better, to cross a plateau.
constexpr int patience = 2;
/// Each new order of a parent should save draws, but only a forecast says so, and the rounds must end.
constexpr int max_reorders = 32;
constexpr size_t max_work = 400'000;

/// The children, each by its present index.
using Order = std::vector<uint32_t>;

/// The parent in one of the screens that show it.
struct Use {
    uint32_t entry;
    const Subject* subject;
    uint32_t parent;
    std::vector<uint32_t> children; ///< Those that an outer file adds come last, and stay there.
};

/// The child of the use whose subtree holds the object, or the number of children.
size_t child_around(const Use& use, uint32_t object) {
    if (object == use.parent || !lies_in(use.subject->hierarchy(), use.parent, object)) {
        return use.children.size();
    }
    return std::ranges::upper_bound(use.children, object) - use.children.begin() - 1;
}

/// The places of the meshes that move with the children. A canvas with its own sort order stays where it is.
std::vector<size_t> moving_meshes(const Use& use, const View& view) {
    const std::vector<Traits>& traits = use.subject->traits;
    std::vector<size_t> places;
    for (size_t place = 0; place < view.owners.size(); ++place) {
        const uint32_t owner = view.owners[place];
        if (owner != use.parent && lies_in(use.subject->hierarchy(), use.parent, owner) &&
            traits[owner].sorter == traits[use.parent].sorter) {
            places.push_back(place);
        }
    }
    return places;
}

Forecast::Change reordering(const Use& use, const Order& order) {
    std::vector<uint32_t> ranks(use.children.size());
    std::iota(ranks.begin(), ranks.end(), 0);
    for (uint32_t rank = 0; rank < order.size(); ++rank) {
        ranks[order[rank]] = rank;
    }
    return [&use, ranks](const View& view, std::vector<batch::Element>& elements, std::vector<uint64_t>& names) {
        const std::vector<size_t> places = moving_meshes(use, view);
        std::vector<size_t> sources = places;
        std::ranges::stable_sort(sources, {},
                                 [&](size_t place) { return ranks[child_around(use, view.owners[place])]; });
        std::vector<uint32_t> owners = view.owners;
        for (size_t index = 0; index < places.size(); ++index) {
            elements[places[index]] = view.elements[sources[index]];
            names[places[index]] = view.names[sources[index]];
            owners[places[index]] = view.owners[sources[index]];
        }
        const auto canvas_of = [&](const std::vector<uint32_t>& of, size_t place) {
            return use.subject->traits[of[place]].canvas;
        };
        for (size_t index = 0; index < places.size(); ++index) {
            for (const size_t place : {places[index], places[index] + 1}) {
                if (place < elements.size()) {
                    const bool starts = place == 0 || canvas_of(owners, place) != canvas_of(owners, place - 1);
                    elements[place].flags = (elements[place].flags & ~batch::Element::StartsCanvas) |
                                            (starts ? uint32_t{batch::Element::StartsCanvas} : 0);
                }
            }
        }
    };
}

class Search {
public:
    Search(std::span<const Use> uses, size_t count) : uses_(uses), count_(count), swaps_(count * count, Unasked) {}

    /// Empty if it finds no order that saves draws.
    Order run() {
        if (!has_promise()) {
            return {};
        }
        Order present(count_);
        std::iota(present.begin(), present.end(), 0);
        seen_.insert(present);
        std::vector<Found> beam{{0, present}};
        offer(grouped(std::less()), beam);
        offer(grouped(std::greater()), beam);
        for (int idle = 0; idle < patience && !beam.empty() && forecast_.work() < max_work; ++idle) {
            const float best = best_.saving;
            std::vector<Found> next;
            for (const Found& found : beam) {
                offer_moves(found.order, next);
            }
            std::ranges::stable_sort(next, std::greater(), &Found::saving);
            next.resize(std::min(next.size(), beam_width));
            beam = std::move(next);
            idle = best_.saving > best ? -1 : idle;
        }
        return best_.order;
    }

private:
    enum Answer : uint8_t { Unasked, No, Yes };
    struct Found {
        float saving = 0;
        Order order;
    };

    bool may_swap(uint32_t first, uint32_t second) {
        Answer& answer = swaps_[std::min(first, second) * count_ + std::max(first, second)];
        const auto allows = [&](const Use& use) {
            const uint32_t a = use.children[first];
            const uint32_t b = use.children[second];
            return swap_keeps_paths(*use.subject, a, b) &&
                   std::ranges::all_of(use.subject->views, [&](const View& view) {
                       const Cover::Swap swap = Cover(*use.subject, view).swap(a, b);
                       return swap.keeps_pixels && swap.keeps_clicks;
                   });
        };
        answer = answer != Unasked ? answer : std::ranges::all_of(uses_, allows) ? Yes : No;
        return answer == Yes;
    }

    /// Also notes what splits each child from its neighbours.
    bool has_promise() {
        kinds_.assign(count_, 0);
        std::vector<Bounds> boxes(count_);
        for (const Use& use : uses_) {
            for (const View& view : use.subject->views) {
                for (const size_t place : view.setting.is_priced ? moving_meshes(use, view) : std::vector<size_t>()) {
                    const uint32_t owner = view.owners[place];
                    const batch::Element& element = view.elements[place];
                    if (const size_t child = child_around(use, owner); child < count_) {
                        const bool is_barrier =
                            (element.flags & batch::Element::OffPlane) != 0 ||
                            use.subject->traits[owner].canvas != use.subject->traits[use.parent].canvas;
                        kinds_[child] = std::max(kinds_[child], is_barrier ? UINT32_MAX : element.clip);
                        boxes[child] = &use == uses_.data() ? boxes[child].united(element.bounds) : boxes[child];
                    }
                }
            }
        }
        for (uint32_t first = 0; first < count_; ++first) {
            for (uint32_t second = first + 1; second < count_; ++second) {
                const bool both_draw = boxes[first].has_area() && boxes[second].has_area();
                if (both_draw &&
                    (kinds_[first] != kinds_[second] || kinds_[first] == UINT32_MAX ||
                     boxes[first].overlaps(boxes[second])) &&
                    may_swap(first, second)) {
                    return true;
                }
            }
        }
        return false;
    }

    /// Children of a kind side by side, as far as they may move. A long list is out of the beam's reach.
    template <class Before>
    Order grouped(const Before& before) {
        Order order;
        for (uint32_t child = 0; child < count_; ++child) {
            auto place = order.end();
            while (place != order.begin() && before(kinds_[child], kinds_[place[-1]]) && may_swap(place[-1], child)) {
                --place;
            }
            order.insert(place, child);
        }
        return order;
    }

    /// Each way to slide one child past others.
    void offer_moves(const Order& order, std::vector<Found>& found) {
        for (size_t from = 0; from < count_; ++from) {
            for (const int step : {-1, 1}) {
                Order moved = order;
                for (size_t at = from;
                     at + step < count_ && forecast_.work() < max_work && may_swap(moved[at], moved[at + step]);
                     at += step) {
                    std::swap(moved[at], moved[at + step]);
                    offer(moved, found);
                }
            }
        }
    }

    void offer(const Order& order, std::vector<Found>& found) {
        if (!seen_.insert(order).second) {
            return;
        }
        float saving = 0;
        for (const Use& use : uses_) {
            saving += forecast_.saving(*use.subject, reordering(use, order));
        }
        found.push_back({saving, order});
        const auto is_harmless = [&](const Use& use) {
            return forecast_.never_costs_more(*use.subject, reordering(use, order));
        };
        if (saving > best_.saving + least_saving && std::ranges::all_of(uses_, is_harmless)) {
            best_ = found.back();
        }
    }

    std::span<const Use> uses_;
    size_t count_;
    std::vector<Answer> swaps_;
    std::vector<uint32_t> kinds_;
    std::set<Order> seen_;
    Found best_;
    Forecast forecast_;
};

unity::Value transform_of(const Use& use, uint32_t object) {
    return use.subject->roles().components_of(object).front().fields;
}

bool places_by_index(const Use& use) {
    return std::ranges::any_of(use.subject->roles().components_of(use.parent), [](const unity::Component& component) {
        return bool(component.fields["m_ChildAlignment"]);
    });
}

/// Whether the first use's file alone says in which order all uses have these children.
bool decides_order(std::span<const Use> uses) {
    const Use& own = uses.front();
    const unity::Value parent = transform_of(own, own.parent);
    const auto has_own_index = [&](uint32_t child) {
        return transform_of(own, child)["m_RootOrder"].file() == parent.file();
    };
    const auto follows = [&](const Use& use) {
        return !places_by_index(use) && use.children.size() >= own.children.size() &&
               std::equal(own.children.begin(), own.children.end(), use.children.begin(), [&](uint32_t a, uint32_t b) {
                   return own.subject->traits[a].origin == use.subject->traits[b].origin;
               });
    };
    return parent["m_Children"].size() == own.children.size() && std::ranges::all_of(uses, follows) &&
           (!parent["m_RootOrder"] || std::ranges::all_of(own.children, has_own_index));
}

bool gives_doubt(const Use& use) {
    const std::span subtree(&use.subject->traits[use.parent],
                            use.subject->hierarchy().objects[use.parent].subtree_end - use.parent);
    return subtree.front().is_under_script || std::ranges::any_of(subtree, &Traits::is_scripted) ||
           std::ranges::any_of(subtree.subspan(1), &Traits::may_be_animated);
}

Edit write_order(const Use& own, const Order& order, bool is_in_doubt) {
    const unity::Value parent = transform_of(own, own.parent);
    std::vector<unity::Value> listed;
    for (const unity::Value& child : parent["m_Children"]) {
        listed.push_back(child);
    }
    Edit edit{.told = {.file = parent.file()->path(),
                       .line = parent["m_Children"].line(),
                       .path = unity::path_of(own.subject->hierarchy(), own.parent),
                       .message = "its children are in a new order, which joins draws",
                       .check = is_in_doubt
                                    ? "that no script takes these children by index, or moves them over each other"
                                    : ""},
              .origin = own.subject->traits[own.parent].origin};
    for (size_t place = 0; place < order.size(); ++place) {
        const unity::Value index = transform_of(own, own.children[order[place]])["m_RootOrder"];
        if (order[place] != place) {
            edit.splices.push_back(unity::set_value(listed[place], listed[order[place]].text()));
        }
        if (index.file() == parent.file() && index.to_int64() != static_cast<int64_t>(place)) {
            edit.splices.push_back(unity::set_value(index, std::to_string(place)));
        }
    }
    return edit;
}

/// The uses of each parent that may be edited; first the one in the file that defines it.
std::vector<std::vector<Use>> find_parents(const Session& session) {
    std::map<uint64_t, std::vector<Use>> by_origin;
    for (uint32_t index = 0; index < session.entries().size(); ++index) {
        const Entry& entry = session.entries()[index];
        const unity::Hierarchy& hierarchy = entry.subject->hierarchy();
        for (uint32_t object = 0; object < hierarchy.objects.size(); ++object) {
            const std::string& file = hierarchy.objects[object].fields.file()->path();
            if (hierarchy.objects[object].subtree_end > object + 1 && session.may_edit(file)) {
                std::vector<Use>& uses = by_origin[entry.subject->traits[object].origin];
                uses.insert(file == entry.path ? uses.begin() : uses.end(),
                            {index, entry.subject.get(), object, children_of(hierarchy, object)});
            }
        }
    }
    std::vector<std::vector<Use>> parents;
    for (auto& [origin, uses] : by_origin) {
        const Use& own = uses.front();
        if (own.children.size() > 1 && own.children.size() <= max_children &&
            transform_of(own, own.parent).file()->path() == own.subject->hierarchy().path) {
            parents.push_back(std::move(uses));
        }
    }
    return parents;
}

} // namespace

std::vector<Edit> reorder_siblings(Context& context) {
    const std::span<const Entry> entries = context.session.entries();
    const std::vector<std::vector<Use>> parents = find_parents(context.session);
    const auto origin_of = [](const Use& use) { return use.subject->traits[use.parent].origin; };
    const auto revision_of = [&](std::span<const Use> uses) {
        return std::accumulate(uses.begin(), uses.end(), uint64_t{context.is_unsafe},
                               [&](uint64_t hash, const Use& use) { return mix(hash, entries[use.entry].revision); });
    };
    std::vector<Order> orders(parents.size());
    context.session.parallel_for()(parents.size(), [&](size_t index) {
        const std::vector<Use>& uses = parents[index];
        const auto searched = context.searched.find(origin_of(uses.front()));
        if ((searched == context.searched.end() || searched->second != revision_of(uses)) &&
            (context.is_unsafe || std::ranges::none_of(uses, gives_doubt)) && decides_order(uses)) {
            orders[index] = Search(uses, uses.front().children.size()).run();
        }
    });

    // Two savings in one screen may cancel out, so all but the first wait for the next round.
    std::vector<Edit> edits;
    std::set<uint32_t> reached;
    for (size_t index = 0; index < parents.size(); ++index) {
        const std::vector<Use>& uses = parents[index];
        if (!orders[index].empty() && context.reorders[origin_of(uses.front())] < max_reorders) {
            if (std::ranges::any_of(uses, [&](const Use& use) { return reached.contains(use.entry); })) {
                continue;
            }
            ++context.reorders[origin_of(uses.front())];
            std::ranges::transform(uses, std::inserter(reached, reached.end()), &Use::entry);
            edits.push_back(write_order(uses.front(), orders[index], std::ranges::any_of(uses, gives_doubt)));
        }
        context.searched[origin_of(uses.front())] = revision_of(uses);
    }
    return edits;
}

} // namespace gesso::fix
