// The focus, and where keys take it.
#include "views/input_state.hpp"
#include "views/keys.hpp"

#include <cmath>

namespace gesso {

namespace {

/// A stick presses an arrow at the first tilt and lets go below the second, so that it does not chatter.
constexpr float press_tilt = 0.5F;
constexpr float release_tilt = 0.35F;
/// Lying off to the side counts this much more against a node than lying far ahead.
constexpr float sideways_cost = 4;

/// How poor a next stop `to` is for an arrow pressed at `from`. Unbounded if it is not on that side.
float cost_of_step(const Bounds& from, const Bounds& to, Key arrow) {
    const int along = views::axis_of(arrow);
    const int across = 1 - along;
    const bool is_forward = views::sign_of(arrow) > 0;
    const float ahead = is_forward ? to.min[along] - from.max[along] : from.min[along] - to.max[along];
    if (ahead <= -std::min(from.size()[along], to.size()[along]) / 2) {
        return unbounded;
    }
    const float aside = std::max({to.min[across] - from.max[across], from.min[across] - to.max[across], 0.0F});
    const float off_center = std::abs(to.min[across] + to.max[across] - from.min[across] - from.max[across]) / 2;
    return std::max(ahead, 0.0F) + sideways_cost * aside + off_center / 64;
}

} // namespace

/// Whether the focus may enter the node, given that it may enter its parent.
bool Input::State::is_open(NodeId id) const {
    return ui.visible(id) && !ui.is_collapsed(id) && !node(id).is_inert;
}

bool Input::State::can_hold_focus(NodeId id) const {
    while (id != ui.root() && is_open(id)) {
        id = ui.parent(id);
    }
    return is_open(id);
}

bool Input::State::can_focus(NodeId id) const {
    return node(id).is_focusable && can_hold_focus(id);
}

void Input::State::move_focus(NodeId to, bool is_shown, bool reveals) {
    const bool was_shown = std::exchange(shows_focus, is_shown);
    const NodeId old = std::exchange(focus, to);
    if (old != to) {
        dispatch({.kind = Event::Kind::Blur, .target = old});
    }
    if (focus == to && (old != to || was_shown != is_shown)) {
        dispatch({.kind = Event::Kind::Focus, .target = to, .reveals = reveals});
    }
}

/// In tree order, until `visit` returns false.
template <class Visit>
void Input::State::for_each_focusable(NodeId top, NodeId avoid, Visit visit) const {
    const Tree& tree = ui.tree();
    for (NodeIndex index = can_hold_focus(top) ? top.index : no_node; index != no_node;) {
        const NodeId id = tree.id(index);
        const bool enters = id != avoid && is_open(id);
        if (enters && node(id).is_focusable && !visit(id)) {
            return;
        }
        index = enters ? tree.next(index, top.index) : tree.skip(index, top.index);
    }
}

Bounds Input::State::screen_box(NodeId id) const {
    return ui.to_screen(id).apply(Bounds{{}, ui.rect(id).size()});
}

NodeId Input::State::nearest(NodeId from, Key arrow, NodeId top, NodeId avoid) const {
    const Bounds start = screen_box(from);
    NodeId best;
    float least = unbounded;
    for_each_focusable(top, avoid, [&](NodeId id) {
        // A scroll view that the focus is not in offers only what it shows.
        Bounds box = screen_box(id);
        for (NodeId above = ui.parent(id); above; above = ui.parent(above)) {
            box = ui.clip(above) && !is_within(from, above) ? box.intersected(screen_box(above)) : box;
        }
        if (const float cost = cost_of_step(start, box, arrow); id != from && box.has_area() && cost < least) {
            least = cost;
            best = id;
        }
        return true;
    });
    return best;
}

NodeId Input::State::in_order(NodeId from, int sign, NodeId avoid) const {
    const Tree& tree = ui.tree();
    const NodeId top = scope_or_root();
    // The first and last that take the focus, on each side of `from`.
    std::array<NodeId, 2> first;
    std::array<NodeId, 2> last;
    size_t side = 0;
    NodeIndex walker = top.index;
    for_each_focusable(top, avoid, [&](NodeId id) {
        for (; walker != id.index; walker = tree.next(walker, top.index)) {
            side = tree.id(walker) == from ? 1 : side;
        }
        if (id != from) {
            first[side] = first[side] ? first[side] : id;
            last[side] = id;
        }
        return true;
    });
    return sign > 0 ? (first[1] ? first[1] : first[0]) : (last[0] ? last[0] : last[1]);
}

bool Input::key(Key key) {
    State& state = *state_;
    if (state.handlers_running != 0) {
        return false;
    }
    state.move_focus(focus(), true);
    const NodeId target = focus() ? focus() : state.scope_or_root();
    if (state.dispatch({.kind = Event::Kind::Key, .target = target, .key = key}).node) {
        return true;
    }
    const NodeId next = neighbour(focus(), key);
    return next && set_focus(next);
}

void Input::set_stick(Vec2 tilt) {
    State& state = *state_;
    const int axis = views::main_axis(tilt);
    const Key arrow = views::arrow_for(axis, tilt[axis] < 0 ? -1 : 1);
    if (!(std::abs(tilt[axis]) >= (arrow == state.stick_key ? release_tilt : press_tilt))) {
        state.stick_key.reset();
    } else if (std::exchange(state.stick_key, arrow) != arrow) {
        state.until_repeat = state.def.repeat_delay;
        key(arrow);
    }
}

NodeId Input::focus() const {
    return state_->can_focus(state_->focus) ? state_->focus : NodeId{};
}

bool Input::set_focus(NodeId node, bool reveal) {
    if (node && !state_->can_focus(node)) {
        return false;
    }
    state_->move_focus(node, state_->shows_focus, reveal);
    return true;
}

bool Input::shows_focus() const {
    return state_->shows_focus;
}

void Input::set_focus_scope(NodeId top) {
    state_->scope = top;
    if (state_->ui.contains(top) && !is_within(focus(), top)) {
        set_focus(first_focusable(top));
    }
}

NodeId Input::focus_scope() const {
    return state_->ui.contains(state_->scope) ? state_->scope : NodeId{};
}

bool Input::set_neighbour(NodeId from, Key arrow, NodeId to) {
    State& state = *state_;
    if (!state.ui.contains(from) || views::axis_of(arrow) < 0 || (to && !state.ui.contains(to))) {
        return false;
    }
    const auto is_void = [&](const State::Link& link) {
        return !state.ui.contains(link.from) || (link.from == from && link.arrow == arrow);
    };
    state.links.resize(std::ranges::remove_if(state.links, is_void).begin() - state.links.begin());
    if (to) {
        state.links.push_back({from, to, arrow});
    }
    return true;
}

NodeId Input::neighbour(NodeId from, Key key, NodeId avoid) const {
    const State& state = *state_;
    if (key == Key::Next || key == Key::Previous) {
        return state.in_order(from, views::sign_of(key), avoid);
    }
    if (views::axis_of(key) < 0) {
        return {};
    }
    const NodeId scope = state.scope_or_root();
    if (!is_within(from, scope)) {
        return state.in_order({}, 1, avoid);
    }
    for (const State::Link& link : state.links) {
        if (link.from == from && link.arrow == key && state.can_focus(link.to) && is_within(link.to, scope)) {
            return link.to;
        }
    }
    // What is scrolled out of sight in the same view comes before what merely lies next to that view.
    for (NodeId top = from;; top = state.ui.parent(top)) {
        const NodeId found = top == scope || state.ui.clip(top) ? state.nearest(from, key, top, avoid) : NodeId{};
        if (found || top == scope) {
            return found;
        }
    }
}

NodeId Input::first_focusable(NodeId top) const {
    NodeId first;
    state_->for_each_focusable(top, {}, [&](NodeId id) {
        first = id;
        return false;
    });
    return first;
}

} // namespace gesso
