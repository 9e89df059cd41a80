// Gestures and scrollbars.
#include "gesso/builder.hpp"
#include "gesso/scroll_view.hpp"
#include "views/keys.hpp"

#include <cmath>
#include <utility>

namespace gesso {

namespace {

using Kind = Event::Kind;
using Motion = Scroller::Motion;

/// A press on content that moves faster than this only stops it.
constexpr double catching_speed = 120;
constexpr double arrow_step = 40;
/// A page keeps a little of the last one in view.
constexpr double page_share = 0.875;

constexpr float bar_margin = 2;
constexpr float bar_reach = 4; ///< How far beside a bar a press still lands on it.
constexpr float least_thumb = 24;
constexpr float thumb_steps_a_unit = 4;
constexpr float bar_lingers = 0.8F;
constexpr Timing bar_fade{0.25F};

} // namespace

Scrollable::Scrollable(Views& views, NodeId parent, const Style& style, const Style& content)
    : View(views, parent, style), content_(ui().add(node(), content)) {
    build(ui(), node()).clip().hit_area();
    run_every_frame();
}

void Scrollable::add_axis(Axis axis, Scroller& scroller, Scrollbars bars) {
    Bar& bar = bars_[static_cast<size_t>(axis)];
    bar.scroller = &scroller;
    bar.shown = bars;
    if (bars == Scrollbars::Never) {
        return;
    }
    const Theme& theme = views().theme();
    const auto track = build(ui(), node()).box().absolute().right(bar_margin).bottom(bar_margin).visible(false);
    if (axis == Axis::Vertical) {
        track.top(bar_margin).size(theme.scrollbar_width, fill()).hit_area({Edges(0, -bar_margin, 0, -bar_reach)});
    } else {
        track.left(bar_margin).size(fill(), theme.scrollbar_width).hit_area({Edges(-bar_reach, 0, -bar_margin, 0)});
    }
    bar.track = track.direction(Direction::LeftToRight);
    bar.thumb = track.box().size(fill(), fill()).color(theme.scrollbar).radius(theme.scrollbar_width / 2);
}

Vec2 Scrollable::to_units(Vec2 pixels) const {
    return mirrored(input().to_local(node(), pixels) - input().to_local(node(), {}));
}

Key Scrollable::mirrored(Key key) const {
    return is_mirrored_ && views::axis_of(key) == 0 ? views::arrow_for(0, -views::sign_of(key)) : key;
}

Vec2 Scrollable::move_content_to(Vec2 offset) {
    if (const float pixels = ui().pixel_snapping(); pixels > 0) {
        offset = {std::floor(offset.x * pixels + 0.5F) / pixels, std::floor(offset.y * pixels + 0.5F) / pixels};
    }
    ui().set_offset(content_, offset);
    return offset;
}

bool Scrollable::intercept(const Event& event) {
    if (event.kind == Kind::Focus && event.reveals && input().is_within(event.target, content_)) {
        reveal(event.target);
    }
    if (event.kind != Kind::Down || event.button != 0 || holder_) {
        return false;
    }
    if (press_bar(event)) {
        return true;
    }
    for (const Bar& bar : bars_) {
        // A mouse may click while the wheel's glide is ending.
        if (bar.scroller != nullptr && std::abs(bar.scroller->velocity()) > catching_speed &&
            (event.pointer != mouse || bar.scroller->motion() == Motion::Coasting)) {
            bar.scroller->grab();
            holder_ = event.pointer;
        }
    }
    return holder_.has_value();
}

bool Scrollable::scroll_by(const Event& event) {
    const bool is_holder = holder_ == event.pointer && event.target == node();
    switch (event.kind) {
    case Kind::DragStart:
        return start_drag(event);
    case Kind::Drag:
        for (const int axis : {0, 1}) {
            if (is_holder && bars_[axis].scroller != nullptr) {
                bars_[axis].scroller->drag(-to_units(event.delta)[axis]);
            }
        }
        return true;
    case Kind::Move:
    case Kind::Leave:
        for (Bar& bar : bars_) {
            bar.is_hovered = event.kind == Kind::Move && event.target == bar.track;
        }
        if (event.kind == Kind::Move && is_holder && held_bar_ >= 0) {
            drag_thumb(event.position);
        }
        return false;
    case Kind::DragEnd:
    case Kind::Up:
    case Kind::Cancel:
        if (is_holder) {
            release(to_units(event.velocity));
        }
        return is_holder;
    case Kind::Wheel:
        return turn_wheel(to_units(event.delta));
    case Kind::Key:
        // Arrows move the focus among what the view holds, unless it has the focus itself.
        return (views::axis_of(event.key) < 0 || event.target == node()) && press_key(mirrored(event.key));
    default:
        return false;
    }
}

bool Scrollable::start_drag(const Event& event) {
    const Vec2 delta = to_units(event.delta);
    const int along = views::main_axis(delta);
    const Scroller* scroller = bars_[along].scroller;
    if (scroller == nullptr) {
        return false;
    }
    // A second finger is swallowed, lest it drag the view around this one.
    if (holder_.value_or(event.pointer) != event.pointer) {
        return true;
    }
    if (!scroller->can_move(-delta[along]) && !(event.is_second_offer && scroller->low() < scroller->high())) {
        return false;
    }
    holder_ = event.pointer;
    for (const int axis : {0, 1}) {
        if (Scroller* each = bars_[axis].scroller; each != nullptr && each->low() < each->high()) {
            each->grab();
            each->drag(-delta[axis]);
        }
    }
    return true;
}

void Scrollable::release(Vec2 velocity) {
    for (const int axis : {0, 1}) {
        if (Scroller* scroller = bars_[axis].scroller; scroller != nullptr) {
            if (axis == held_bar_) {
                scroller->grab(); // So that it snaps.
            }
            scroller->release(-velocity[axis]);
        }
    }
    holder_.reset();
    held_bar_ = -1;
}

bool Scrollable::turn_wheel(Vec2 distance) {
    // A trackpad strays to the side, which must not catch a gesture that is meant for the view around.
    const int along = views::main_axis(distance);
    if (bars_[along].scroller == nullptr || !bars_[along].scroller->turn_wheel(distance[along])) {
        return false;
    }
    if (bars_[1 - along].scroller != nullptr) {
        bars_[1 - along].scroller->turn_wheel(distance[1 - along]);
    }
    return true;
}

bool Scrollable::press_key(Key key) {
    const bool is_arrow = views::axis_of(key) >= 0;
    const int axis = is_arrow ? views::axis_of(key) : bars_[1].scroller != nullptr ? 1 : 0;
    Scroller* scroller = bars_[axis].scroller;
    // Pages run in the order of reading, even where offsets do not.
    const bool is_backward = !is_arrow && axis == 0 && !is_mirrored_ && ui().is_right_to_left(node());
    const int sign = is_backward ? -views::sign_of(key) : views::sign_of(key);
    if (scroller == nullptr || !scroller->can_move(sign)) {
        return false;
    }
    if (key == Key::Home || key == Key::End) {
        scroller->scroll_to(sign < 0 ? scroller->low() : scroller->high());
        return true;
    }
    return (is_arrow || key == Key::PageUp || key == Key::PageDown) &&
           scroller->turn_wheel(sign * (is_arrow ? arrow_step : page_share * scroller->viewport()));
}

/// A press on the thumb holds it, and one beside it brings the thumb's middle there first.
bool Scrollable::press_bar(const Event& event) {
    for (const int axis : {0, 1}) {
        Bar& bar = bars_[axis];
        if (bar.track && event.target == bar.track && bar.is_lit && input().capture_pointer(event.pointer, node())) {
            holder_ = event.pointer;
            held_bar_ = axis;
            bar.grip = input().to_local(bar.track, event.position)[axis] - bar.position;
            if (bar.grip < 0 || bar.grip > bar.length) {
                bar.grip = bar.length / 2;
                drag_thumb(event.position);
            }
            return true;
        }
    }
    return false;
}

void Scrollable::drag_thumb(Vec2 position) {
    const Bar& bar = bars_[held_bar_];
    const double along = (input().to_local(bar.track, position)[held_bar_] - bar.grip) / bar.travel;
    const double share = held_bar_ == 0 && is_mirrored_ ? 1 - along : along;
    bar.scroller->scroll_to(bar.scroller->low() + share * (bar.scroller->high() - bar.scroller->low()));
}

void Scrollable::advance_scrollers(float seconds) {
    for (Bar& bar : bars_) {
        if (bar.scroller != nullptr) {
            bar.scroller->advance(seconds);
            bar.rested += seconds;
        }
    }
}

void Scrollable::place_thumbs() {
    for (const int axis : {0, 1}) {
        if (bars_[axis].track) {
            place_thumb(axis);
        }
    }
}

void Scrollable::place_thumb(int axis) {
    Bar& bar = bars_[axis];
    const Scroller& scroller = *bar.scroller;
    const double range = scroller.high() - scroller.low();
    ui().set_visible(bar.track, range > 0);
    if (range <= 0) {
        return;
    }
    // Coarse steps spare a long list from redrawing its thumb in every frame.
    const auto stepped = [](double length) {
        return static_cast<float>(std::floor(length * thumb_steps_a_unit + 0.5) / thumb_steps_a_unit);
    };
    const float room = ui().rect(bar.track).size()[axis];
    const float length = std::clamp(stepped(room * scroller.viewport() / (range + scroller.viewport())),
                                    std::min(least_thumb, room / 2), room);
    if (std::exchange(bar.length, length) != length) {
        axis == 0 ? ui().set_width(bar.thumb, length) : ui().set_height(bar.thumb, length);
    }
    bar.travel = room - length;
    const double share = std::clamp((scroller.offset() - scroller.low()) / range, 0.0, 1.0);
    const float position = stepped(bar.travel * (axis == 0 && is_mirrored_ ? 1 - share : share));
    if (std::exchange(bar.position, position) != position) {
        ui().set_offset(bar.thumb, axis == 0 ? Vec2{position, 0} : Vec2{0, position});
    }

    if (std::exchange(bar.last_offset, scroller.offset()) != scroller.offset() || bar.is_hovered || held_bar_ == axis) {
        bar.rested = 0;
    }
    const bool is_lit = bar.shown == Scrollbars::WhenNeeded || bar.rested < bar_lingers;
    if (std::exchange(bar.is_lit, is_lit) != is_lit) {
        views().transitions().set_opacity(bar.track, is_lit ? 1 : 0, is_lit ? at_once : bar_fade);
    }
}

} // namespace gesso
