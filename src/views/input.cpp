// Pointers, and how events travel.
#include "canvas/math.hpp"
#include "views/input_state.hpp"

namespace gesso {

namespace {

using Kind = Event::Kind;

/// A pointer's velocity is averaged over about this many seconds, and is nil once it has rested for twice as long.
constexpr float velocity_memory = 0.04F;
/// Bounds the presses of a host that loses the ends of touches.
constexpr size_t max_presses = 32;

} // namespace

template <class T>
bool Input::State::set(NodeId id, T Node::*field, T value) {
    if (!ui.contains(id)) {
        return false;
    }
    nodes.resize(std::max<size_t>(nodes.size(), id.index + 1));
    if (nodes[id.index].generation != id.generation) {
        nodes[id.index] = {.generation = id.generation};
    }
    nodes[id.index].*field = value;
    return true;
}

bool Input::State::call(NodeId id, Event event, bool (Handler::*phase)(const Event&)) {
    Handler* handler = node(id).handler;
    if (handler == nullptr) {
        return false;
    }
    event.node = id;
    ++handlers_running;
    const bool is_taken = (handler->*phase)(event);
    --handlers_running;
    return is_taken;
}

Input::State::Taker Input::State::dispatch(const Event& event) {
    const size_t first = paths.size();
    for (NodeId id = event.target; ui.contains(id); id = ui.parent(id)) {
        paths.push_back(id);
    }
    const size_t end = paths.size();
    Taker taker;
    for (size_t at = end; at-- > first && !taker.node;) {
        taker = call(paths[at], event, &Handler::capture) ? Taker{paths[at], true} : Taker{};
    }
    for (size_t at = first; at < end && !taker.node; ++at) {
        taker = call(paths[at], event) ? Taker{paths[at]} : Taker{};
    }
    paths.resize(first);
    return taker;
}

NodeId Input::State::hit(Vec2 position) {
    NodeId target = ui.hit(position);
    for (NodeId id = target; id; id = ui.parent(id)) {
        target = node(id).is_inert ? ui.parent(id) : target;
    }
    return target;
}

Input::State::Press* Input::State::find_press(PointerId pointer) {
    Press* press = std::ranges::find(presses, pointer, &Press::pointer);
    return press != presses.end() ? press : nullptr;
}

void Input::State::hover(NodeId target) {
    if (target == (hovered.empty() ? NodeId{} : hovered.back())) {
        return;
    }
    const size_t first = paths.size();
    for (NodeId id = target; ui.contains(id); id = ui.parent(id)) {
        paths.push_back(id);
    }
    std::reverse(paths.begin() + first, paths.end());
    const size_t depth = paths.size() - first;
    const auto shared = static_cast<size_t>(
        std::mismatch(hovered.begin(), hovered.end(), paths.begin() + first, paths.end()).first - hovered.begin());
    const auto tell = [&](Kind kind, NodeId id) {
        call(id, {.kind = kind, .target = id, .position = mouse_position.value_or(Vec2{})});
    };
    for (; hovered.size() > shared; hovered.pop_back()) {
        tell(Kind::Leave, hovered.back());
    }
    while (hovered.size() < depth) {
        tell(Kind::Enter, hovered.push_back(paths[first + hovered.size()]));
    }
    paths.resize(first);
}

void Input::State::set_owner(PointerId pointer, NodeId owner) {
    if (Press* press = find_press(pointer); press != nullptr && press->owner != owner) {
        const NodeId loser = std::exchange(press->owner, owner);
        call(loser, {Kind::Cancel, loser, loser, pointer, press->button, press->position});
    }
}

void Input::State::offer_drag(Event event) {
    event.kind = Kind::DragStart;
    NodeId taker = dispatch(event).node;
    if (!taker) {
        event.is_second_offer = true;
        taker = dispatch(event).node;
    }
    if (Press* press = find_press(event.pointer); press != nullptr && taker) {
        press->is_dragging = true;
        press->target = {};
        set_owner(event.pointer, taker);
    }
}

Input::Input(Ui& ui, const InputDef& def)
    : state_(std::pmr::polymorphic_allocator<>(ui.tree().memory()).new_object<State>(ui, def)) {}

Input::~Input() {
    std::pmr::polymorphic_allocator<>(state_->ui.tree().memory()).delete_object(state_);
}

bool Input::set_handler(NodeId node, Handler* handler) {
    return state_->set(node, &State::Node::handler, handler);
}

Handler* Input::handler(NodeId node) const {
    return state_->node(node).handler;
}

bool Input::set_focusable(NodeId node, bool focusable) {
    return state_->set(node, &State::Node::is_focusable, focusable);
}

bool Input::is_focusable(NodeId node) const {
    return state_->node(node).is_focusable;
}

bool Input::set_inert(NodeId node, bool inert) {
    if (inert) {
        cancel_within(node);
    }
    return state_->set(node, &State::Node::is_inert, inert);
}

bool Input::is_inert(NodeId node) const {
    return state_->node(node).is_inert;
}

bool Input::pointer_move(Vec2 position, PointerId pointer) {
    State& state = *state_;
    State::Press* found = state.find_press(pointer);
    if (state.handlers_running != 0 || !canvas::is_finite(position) || (found == nullptr && pointer != mouse)) {
        return false;
    }
    const State::Press press =
        found != nullptr ? *found : State::Press{.position = state.mouse_position.value_or(position)};
    Event event{Kind::Move, press.owner, {}, pointer, press.button, position, position - press.position};
    if (found != nullptr) {
        found->position = position;
    }
    const NodeId under = press.is_dragging ? press.owner : state.hit(position);
    if (pointer == mouse) {
        state.mouse_position = position;
        state.hover(under);
    }
    if (press.is_dragging) {
        event.kind = Kind::Drag;
        state.call(press.owner, event);
        return true;
    }
    event.target = press.owner ? press.owner : under;
    state.dispatch(event);

    const Vec2 moved = position - press.origin;
    const float threshold = state.def.drag_threshold * canvas::scale_of(state.ui.to_screen(state.ui.root()));
    found = state.find_press(pointer);
    if (found != nullptr && found->target && press.button == 0 &&
        moved.x * moved.x + moved.y * moved.y >= threshold * threshold) {
        state.offer_drag({.target = press.target, .pointer = pointer, .position = position, .delta = moved});
    }
    return static_cast<bool>(event.target);
}

bool Input::pointer_down(Vec2 position, PointerId pointer, uint32_t button) {
    State& state = *state_;
    if (state.handlers_running != 0 || !canvas::is_finite(position)) {
        return false;
    }
    if (const State::Press* old = state.find_press(pointer); old != nullptr) {
        if (old->button != button) {
            return old->owner || old->target;
        }
        pointer_cancel(pointer); // Its Up was lost.
    } else if (state.presses.size() == max_presses) {
        pointer_cancel(state.presses[0].pointer);
    }
    const NodeId target = state.hit(position);
    if (pointer == mouse) {
        state.mouse_position = position;
        state.hover(target);
    }
    state.presses.push_back({pointer, button, target, {}, position, position, position});
    const NodeId old_focus = state.focus;
    const State::Taker taker = state.dispatch({Kind::Down, target, {}, pointer, button, position});
    if (State::Press* press = state.find_press(pointer); press != nullptr && press->target) {
        press->owner = taker.node;
        press->target = taker.has_captured ? taker.node : target;
    }

    if (!taker.has_captured && state.focus == old_focus) {
        NodeId focus = target;
        while (focus && !state.can_focus(focus)) {
            focus = state.ui.parent(focus);
        }
        state.move_focus(focus, false, false);
    }
    return static_cast<bool>(target);
}

bool Input::pointer_up(Vec2 position, PointerId pointer, uint32_t button) {
    State& state = *state_;
    State::Press* found = state.find_press(pointer);
    if (state.handlers_running != 0 || !canvas::is_finite(position) || found == nullptr || found->button != button) {
        return false;
    }
    if (position != found->position) {
        pointer_move(position, pointer);
        found = state.find_press(pointer);
    }
    const State::Press press = *found;
    std::copy(found + 1, state.presses.end(), found);
    state.presses.pop_back();

    if (press.is_dragging) {
        state.call(press.owner, {Kind::DragEnd, press.owner, {}, pointer, button, position, {}, press.velocity});
        return true;
    }
    const NodeId under = state.hit(position);
    state.dispatch({Kind::Up, press.owner ? press.owner : under, {}, pointer, button, position});
    NodeId common = press.target;
    while (common && !state.is_within(under, common)) {
        common = state.ui.parent(common);
    }
    state.dispatch({Kind::Click, common, {}, pointer, button, position});
    return press.owner || press.target;
}

void Input::pointer_cancel(PointerId pointer) {
    State& state = *state_;
    if (state.handlers_running != 0) {
        return;
    }
    state.set_owner(pointer, {});
    state.presses.resize(std::ranges::remove(state.presses, pointer, &State::Press::pointer).begin() -
                         state.presses.begin());
    if (pointer == mouse) {
        state.hover({});
        state.mouse_position.reset();
    }
}

bool Input::wheel(Vec2 position, Vec2 distance) {
    State& state = *state_;
    if (state.handlers_running != 0 || !canvas::is_finite(position) || !canvas::is_finite(distance)) {
        return false;
    }
    const NodeId target = state.hit(position);
    state.dispatch({.kind = Kind::Wheel, .target = target, .position = position, .delta = distance});
    return static_cast<bool>(target);
}

void Input::advance(float seconds) {
    State& state = *state_;
    if (state.handlers_running != 0) {
        return;
    }
    seconds = seconds > 0 ? seconds : 0;
    for (State::Press& press : state.presses) {
        if (seconds == 0) {
            break;
        }
        const Vec2 moved = press.position - std::exchange(press.timed_position, press.position);
        press.rested = moved == Vec2{} ? press.rested + seconds : 0;
        const float weight = press.velocity == Vec2{} ? 1 : seconds / (seconds + velocity_memory / 2);
        press.velocity = press.velocity + (moved * (1 / seconds) - press.velocity) * weight;
        press.velocity = press.rested < 2 * velocity_memory ? press.velocity : Vec2{};
    }
    if (const State::Press* press = state.find_press(mouse); press == nullptr || !press->is_dragging) {
        state.hover(state.mouse_position ? state.hit(*state.mouse_position) : NodeId{});
    }
    if (state.focus && !state.can_focus(state.focus)) {
        state.move_focus({}, state.shows_focus);
    }
    state.until_repeat -= seconds;
    if (state.stick_key && state.until_repeat <= 0) {
        state.until_repeat = state.def.repeat_interval;
        key(*state.stick_key);
    }
}

bool Input::capture_pointer(PointerId pointer, NodeId node) {
    State::Press* press = state_->find_press(pointer);
    if (press == nullptr || !state_->ui.contains(node)) {
        return false;
    }
    press->target = {};
    state_->set_owner(pointer, node);
    return true;
}

NodeId Input::pointer_owner(PointerId pointer) const {
    const State::Press* press = state_->find_press(pointer);
    return press != nullptr && state_->ui.contains(press->owner) ? press->owner : NodeId{};
}

void Input::cancel_within(NodeId top) {
    State& state = *state_;
    for (State::Press& press : state.presses) {
        // From the parent, the press can still become a drag of the view around.
        if (is_within(press.target, top)) {
            press.target = state.ui.parent(top);
        }
        if (is_within(press.owner, top)) {
            press.is_dragging = false;
            state.set_owner(press.pointer, {});
        }
    }
}

Vec2 Input::to_local(NodeId node, Vec2 position) const {
    return canvas::inverse(state_->ui.to_screen(node)).apply(position);
}

bool Input::is_within(NodeId node, NodeId top) const {
    return state_->is_within(node, top);
}

} // namespace gesso
