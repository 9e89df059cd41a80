#include "gesso/transitions.hpp"

#include "core/tree.hpp"
#include "gesso/input.hpp"
#include "views/tolerances.hpp"

namespace gesso {

namespace {

using Value = std::array<float, 4>;

enum Property : uint8_t { Paint, Tint, Opacity, Offset, Scale, Place, property_count };

struct Tween {
    Value now{};
    Value from{};
    Value to{};
    Timing timing;
    float elapsed = 0;
    bool is_running = false;
};

/// A node that is in transition or follows its layout.
struct Mover {
    NodeId node;
    NodeId parent;
    /// The node's offset and scale are those of Offset and Scale, and on top of them what takes `rect` to Place.
    std::array<Tween, property_count> tweens{};
    Rect rect;   ///< Where layout puts it, without any offset.
    Rect solved; ///< With the offset, as it was last looked at.
    Vec2 written_offset;
    Vec2 written_scale;
    Timing follow;
    bool follows = false;
    bool is_leaving = false;

    bool is_running() const { return std::ranges::any_of(tweens, &Tween::is_running); }
};

Value value_of(Vec2 vector) {
    return {vector.x, vector.y};
}

Value value_of(const Rect& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

Value value_of(Color color) {
    return {static_cast<float>(color.r), static_cast<float>(color.g), static_cast<float>(color.b),
            static_cast<float>(color.a)};
}

Vec2 vector_of(const Value& value) {
    return {value[0], value[1]};
}

Color color_of(const Value& value) {
    const auto channel = [&](size_t at) {
        return static_cast<uint8_t>(std::lround(std::clamp(value[at], 0.0F, 255.0F)));
    };
    return {channel(0), channel(1), channel(2), channel(3)};
}

Value blend(const Tween& tween, Property property, float share) {
    Value value{};
    const auto mix = [&](size_t at, float by) { return tween.from[at] + (tween.to[at] - tween.from[at]) * by; };
    value[3] = mix(3, share);
    // Colours weigh by their alpha, so that fading in from transparent does not pass through grey.
    const bool is_color = property == Paint || property == Tint;
    for (size_t at = 0; at < 3; ++at) {
        value[at] = mix(at, is_color && value[3] > 0 ? share * tween.to[3] / value[3] : share);
    }
    return value;
}

Color paint_of(const Ui& ui, NodeId node) {
    const std::optional<Box> box = ui.box(node);
    const std::optional<Image> image = ui.image(node);
    return box ? box->color : image ? image->color : ui.text_color(node);
}

void set_paint(Ui& ui, NodeId node, Color color) {
    if (std::optional<Box> box = ui.box(node)) {
        box->color = color;
        ui.set_box(node, box);
    } else if (std::optional<Image> image = ui.image(node)) {
        image->color = color;
        ui.set_image(node, image);
    } else {
        ui.set_text_color(node, color);
    }
}

} // namespace

float eased(Ease ease, float time) {
    time = time > 0 ? std::min(time, 1.0F) : 0;
    const float left = 1 - time;
    switch (ease) {
    case Ease::In:
        return time * time * time;
    case Ease::Out:
        return 1 - left * left * left;
    case Ease::InOut:
        return time < 0.5F ? 4 * time * time * time : 1 - 4 * left * left * left;
    case Ease::Back:
        return 1 - left * left * (1 - 2.7F * time); // Overshoots by a tenth.
    default:
        return time;
    }
}

struct Transitions::State {
    State(Ui& owner, Input* owner_input)
        : ui(owner), input(owner_input), movers(ui.tree().memory()), places(ui.tree().memory()) {}

    Mover* find(NodeId node) {
        const uint32_t at = node.index < places.size() ? places[node.index] : UINT32_MAX;
        return at < movers.size() && movers[at].node == node && ui.contains(node) ? &movers[at] : nullptr;
    }

    /// Null for a node that is gone or going.
    Mover* mover(NodeId node) {
        Mover* found = find(node);
        if (found != nullptr || !ui.contains(node)) {
            return found != nullptr && !found->is_leaving ? found : nullptr;
        }
        places.resize(std::max<size_t>(places.size(), node.index + 1));
        places[node.index] = static_cast<uint32_t>(movers.size());
        Mover& added = movers.push_back({.node = node, .parent = ui.parent(node), .solved = ui.rect(node)});
        adopt_edits(added);
        added.rect = without_offset(added);
        added.tweens[Place].now = value_of(added.rect);
        return &added;
    }

    static Rect without_offset(const Mover& mover) {
        const Rect& solved = mover.solved;
        return {solved.x - mover.written_offset.x, solved.y - mover.written_offset.y, solved.width, solved.height};
    }

    /// Takes an offset or a scale that the host has set meanwhile as the node's own.
    void adopt_edits(Mover& mover) const {
        const auto adopt = [&](Property property, Vec2& written, Vec2 actual) {
            if (std::exchange(written, actual) != actual) {
                mover.tweens[property] = {.now = value_of(actual)};
            }
        };
        adopt(Offset, mover.written_offset, ui.style(mover.node).offset);
        adopt(Scale, mover.written_scale, ui.transform(mover.node).scale);
    }

    void write_geometry(Mover& mover) const {
        Transform transform = ui.transform(mover.node);
        Vec2 offset = vector_of(mover.tweens[Offset].now);
        transform.scale = vector_of(mover.tweens[Scale].now);
        const Value& shown = mover.tweens[Place].now;
        for (const int axis : {0, 1}) {
            const float size = mover.rect.size()[axis];
            const float shown_size = size > 0 ? std::max(shown[2 + axis], 0.0F) : size;
            offset[axis] += shown[axis] - mover.rect.position()[axis] + transform.pivot[axis] * (shown_size - size);
            transform.scale[axis] *= size > 0 ? shown_size / size : 1;
        }
        ui.set_offset(mover.node, offset);
        ui.set_transform(mover.node, transform);
        mover.written_offset = ui.style(mover.node).offset;
        mover.written_scale = transform.scale;
    }

    void write(Mover& mover, Property property) const {
        const Value& value = mover.tweens[property].now;
        if (property == Paint) {
            set_paint(ui, mover.node, color_of(value));
        } else if (property == Tint) {
            ui.set_tint(mover.node, color_of(value));
        } else if (property == Opacity) {
            ui.set_opacity(mover.node, value[0]);
        } else {
            write_geometry(mover);
        }
    }

    /// Brings a property's value up to date with the host's edits.
    Tween& current(Mover& mover, Property property) const {
        Tween& tween = mover.tweens[property];
        if (property >= Offset) {
            adopt_edits(mover);
        } else if (!tween.is_running) {
            tween.now = property == Paint  ? value_of(paint_of(ui, mover.node))
                        : property == Tint ? value_of(ui.tint(mover.node))
                                           : Value{ui.opacity(mover.node)};
        }
        return tween;
    }

    /// Where a property is, or will be when its transition ends.
    Value resting(Mover& mover, Property property) const {
        const Tween& tween = current(mover, property);
        return tween.is_running ? tween.to : tween.now;
    }

    void start(Mover& mover, Property property, const Value& from, const Value& to, Timing timing) const {
        timing.seconds = timing.seconds > 0 ? timing.seconds : 0;
        timing.delay = timing.delay > 0 ? timing.delay : 0;
        const bool runs = timing.seconds + timing.delay > 0 && (from != to || mover.is_leaving);
        mover.tweens[property] = {runs ? from : to, from, to, timing, 0, runs};
        write(mover, property);
    }

    bool ease_to(NodeId node, Property property, const Value& to, const Timing& timing) {
        Mover* found = std::isfinite(to[0] + to[1]) ? mover(node) : nullptr;
        if (found == nullptr) {
            return false;
        }
        // A host may say the same in every frame.
        if (const Tween tween = current(*found, property);
            !tween.is_running || tween.to != to || !(timing.seconds > 0)) {
            start(*found, property, tween.now, to, timing);
        }
        return true;
    }

    /// Eases between how the node rests and its absence.
    void fade(Mover& mover, const Absence& absence, const Timing& timing) const {
        for (const Property property : {Opacity, Offset, Scale}) {
            const Value rest = resting(mover, property);
            const Value away = property == Opacity  ? Value{rest[0] * absence.opacity}
                               : property == Offset ? value_of(vector_of(rest) + absence.offset)
                                                    : value_of(vector_of(rest) * absence.scale);
            const Value now = mover.tweens[property].now;
            mover.is_leaving ? start(mover, property, now, away, timing) : start(mover, property, away, rest, timing);
        }
    }

    void advance(Mover& mover, float seconds) const {
        const bool moves = std::ranges::any_of(std::span(mover.tweens).subspan(Offset), &Tween::is_running);
        if (moves) {
            adopt_edits(mover);
        }
        for (uint8_t at = 0; at < property_count; ++at) {
            const auto property = static_cast<Property>(at);
            Tween& tween = mover.tweens[property];
            if (!tween.is_running) {
                continue;
            }
            tween.elapsed += seconds;
            const float time = tween.elapsed - tween.timing.delay;
            tween.is_running = time < tween.timing.seconds;
            tween.now = !tween.is_running ? tween.to
                        : time > 0 ? blend(tween, property, eased(tween.timing.ease, time / tween.timing.seconds))
                                   : tween.from;
            if (property < Offset) {
                write(mover, property);
            }
        }
        if (moves) {
            write_geometry(mover);
        }
    }

    void catch_up(Mover& mover) const {
        const Rect solved = ui.rect(mover.node);
        const NodeId parent = ui.parent(mover.node);
        if (solved == mover.solved && parent == mover.parent) {
            return;
        }
        const bool was_laid_out = std::exchange(mover.solved, solved) != Rect{};
        adopt_edits(mover);
        const Value rect = value_of(without_offset(mover));
        const float blur = views::edge_blur(ui);
        const auto is_near = [&](float a, float b) { return std::abs(a - b) <= blur; };
        if (parent == mover.parent && std::ranges::equal(rect, value_of(mover.rect), is_near)) {
            return;
        }

        Value from = mover.tweens[Place].now;
        if (const NodeId old_parent = std::exchange(mover.parent, parent); old_parent != parent) {
            const Vec2 step = ui.absolute_rect(old_parent).position() - ui.absolute_rect(parent).position();
            from = ui.contains(old_parent) ? Value{from[0] + step.x, from[1] + step.y, from[2], from[3]} : rect;
        }
        mover.rect = without_offset(mover);
        const bool eases = mover.follows && was_laid_out && solved != Rect{};
        start(mover, Place, from, mover.is_leaving && was_laid_out ? from : rect,
              eases && !mover.is_leaving ? mover.follow : at_once);
    }

    void drop(size_t at) {
        const NodeId moved = movers.back().node;
        if (places[moved.index] == movers.size() - 1) {
            places[moved.index] = static_cast<uint32_t>(at);
        }
        movers[at] = movers.back();
        movers.pop_back();
    }

    Ui& ui;
    Input* input;
    Array<Mover> movers;
    Array<uint32_t> places; ///< In `movers`, by node index. An entry counts only if the mover there has the same id.
};

Transitions::Transitions(Ui& ui, Input* input)
    : state_(std::pmr::polymorphic_allocator<>(ui.tree().memory()).new_object<State>(ui, input)) {}

Transitions::~Transitions() {
    std::pmr::polymorphic_allocator<>(state_->ui.tree().memory()).delete_object(state_);
}

bool Transitions::set_color(NodeId node, Color color, const Timing& timing) {
    return state_->ease_to(node, Paint, value_of(color), timing);
}

bool Transitions::set_tint(NodeId node, Color tint, const Timing& timing) {
    return state_->ease_to(node, Tint, value_of(tint), timing);
}

bool Transitions::set_opacity(NodeId node, float opacity, const Timing& timing) {
    return state_->ease_to(node, Opacity, {std::clamp(opacity, 0.0F, 1.0F)}, timing);
}

bool Transitions::set_offset(NodeId node, Vec2 offset, const Timing& timing) {
    return state_->ease_to(node, Offset, value_of(offset), timing);
}

bool Transitions::set_scale(NodeId node, Vec2 scale, const Timing& timing) {
    return state_->ease_to(node, Scale, value_of(scale), timing);
}

bool Transitions::follow_layout(NodeId node, const std::optional<Timing>& timing) {
    Mover* mover = state_->mover(node);
    if (mover != nullptr) {
        mover->follows = timing.has_value();
        mover->follow = timing.value_or(at_once);
    }
    return mover != nullptr;
}

bool Transitions::enter(NodeId node, const Absence& from, const Timing& timing) {
    Mover* mover = state_->mover(node);
    if (mover != nullptr) {
        state_->fade(*mover, from, timing);
    }
    return mover != nullptr;
}

bool Transitions::leave(NodeId node, const Absence& to, const Timing& timing) {
    Ui& ui = state_->ui;
    // First, since a handler that loses its pointer may start a transition.
    if (state_->input != nullptr && node != ui.root()) {
        state_->input->set_inert(node, true);
    }
    Mover* mover = node != ui.root() ? state_->mover(node) : nullptr;
    if (mover == nullptr) {
        return false;
    }
    mover->is_leaving = true;
    mover->tweens[Place].is_running = false;
    // Wherever this puts it, catch_up holds it to where it was.
    if (Style style = ui.style(node); style.placement != Placement::Collapsed) {
        style.placement = Placement::Absolute;
        style.width = mover->rect.width;
        style.height = mover->rect.height;
        ui.set_style(node, style);
    }
    for (NodeIndex below = node.index; below != no_node; below = ui.tree().next(below, node.index)) {
        ui.set_hit_area(ui.tree().id(below), std::nullopt);
    }
    state_->fade(*mover, to, timing);
    return mover->is_running() || ui.remove(node);
}

bool Transitions::is_leaving(NodeId node) const {
    const Mover* mover = state_->find(node);
    return mover != nullptr && mover->is_leaving;
}

bool Transitions::is_running(NodeId node) const {
    const Mover* mover = state_->find(node);
    return mover != nullptr && mover->is_running();
}

bool Transitions::is_running() const {
    return std::ranges::any_of(state_->movers, &Mover::is_running);
}

void Transitions::advance(float seconds) {
    State& state = *state_;
    for (size_t at = state.movers.size(); at-- > 0;) {
        Mover& mover = state.movers[at];
        if (mover.is_running() && seconds > 0) {
            state.advance(mover, seconds);
        }
        if (mover.is_leaving && !mover.tweens[Opacity].is_running) {
            state.ui.remove(mover.node);
        }
        if (!state.ui.contains(mover.node) || (!mover.follows && !mover.is_running())) {
            state.drop(at);
        }
    }
}

void Transitions::catch_up() {
    for (Mover& mover : state_->movers) {
        if (state_->ui.contains(mover.node)) {
            state_->catch_up(mover);
        }
    }
}

} // namespace gesso
