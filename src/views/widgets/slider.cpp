// Slider and ProgressBar.
#include "gesso/builder.hpp"
#include "gesso/widgets.hpp"
#include "views/keys.hpp"

#include <cmath>
#include <utility>

namespace gesso {

namespace {

constexpr float natural_length = 160;
constexpr float track_thickness = 6;
constexpr float knob_size = 18;
constexpr float progress_height = 10;
/// Without a step, this many presses of an arrow cross the range.
constexpr float arrow_presses = 20;
constexpr float arrows_a_page = 5;

Style slider_style(const Theme& theme, Axis axis) {
    constexpr float half = knob_size / 2;
    const bool is_flat = axis == Axis::Horizontal;
    return {.width = is_flat ? natural_length : theme.control_height,
            .height = is_flat ? theme.control_height : natural_length,
            .justify = Justify::Center,
            .align = Align::Center,
            .direction = Direction::LeftToRight,
            .padding = is_flat ? Edges(0, half, 0, half) : Edges(half, 0, half, 0)};
}

} // namespace

Slider::Slider(Views& views, NodeId parent, const SliderDef& def)
    : Control(views, parent, slider_style(views.theme(), def.axis)), def_(def) {
    def_.min = std::isfinite(def.min) ? def.min : 0;
    def_.max = std::isfinite(def.max) ? std::max(def.max, def_.min) : def_.min + 1;
    def_.step = def.step > 0 && std::isfinite(def.step) ? def.step : 0;
    def_.value = def_.min;

    // The knob hangs on the end of the fill, so a value sets only the fill's percentage.
    const Theme& theme = views.theme();
    const bool is_flat = def.axis == Axis::Horizontal;
    const auto track = build(ui(), node()).box().color(theme.surface).radius(track_thickness / 2);
    track.size(is_flat ? gesso::fill() : track_thickness, is_flat ? track_thickness : gesso::fill()).reverse();
    const auto bar = track.box().size(gesso::fill(), gesso::fill()).center();
    const auto knob = bar.box().absolute().size(knob_size, knob_size).color(theme.handle).radius(knob_size / 2);
    track_ = track;
    fill_ = bar.color(theme.accent).radius(track_thickness / 2);
    knob_ = is_flat ? knob.right(-knob_size / 2) : knob.top(-knob_size / 2);
    set_value(def.value);
}

void Slider::set_value(float value) {
    const double range = double{def_.max} - def_.min;
    double along = std::clamp(std::isnan(value) ? def_.value : value, def_.min, def_.max) - double{def_.min};
    if (def_.step > 0) {
        const double stepped = std::min(std::floor(along / def_.step + 0.5) * def_.step, range);
        along = range - along < std::abs(stepped - along) ? range : stepped;
    }
    def_.value = static_cast<float>(def_.min + along);
    const Size share = percent(range > 0 ? static_cast<float>(100 * along / range) : 0);
    def_.axis == Axis::Horizontal ? ui().set_width(fill_, share) : ui().set_height(fill_, share);
}

void Slider::change(float value) {
    const float old = def_.value;
    set_value(value);
    if (def_.value != old) {
        raise(Signal::Kind::Changed, def_.value);
    }
}

void Slider::point_at(Vec2 position) {
    const auto axis = static_cast<int>(def_.axis);
    const float share = input().to_local(track_, position)[axis] / ui().rect(track_).size()[axis];
    change(def_.min + (def_.max - def_.min) * (axis == 0 ? share : 1 - share));
}

bool Slider::press_key(Key key) {
    const float step = def_.step > 0 ? def_.step : (def_.max - def_.min) / arrow_presses;
    const auto sign = static_cast<float>(views::sign_of(key));
    if (views::axis_of(key) == static_cast<int>(def_.axis)) {
        change(def_.value + (def_.axis == Axis::Horizontal ? sign : -sign) * step);
    } else if (key == Key::PageUp || key == Key::PageDown) {
        change(def_.value - sign * arrows_a_page * step);
    } else if (key == Key::Home || key == Key::End) {
        change(key == Key::Home ? def_.min : def_.max);
    } else {
        return false;
    }
    return true;
}

bool Slider::handle(const Event& event) {
    switch (event.kind) {
    case Event::Kind::Key:
        return press_key(event.key);
    case Event::Kind::Down:
        // A finger may be about to scroll, so it sets nothing until it has dragged or tapped.
        if (event.pointer == mouse && event.button == 0 && input().capture_pointer(mouse, node())) {
            point_at(event.position);
        }
        break;
    case Event::Kind::Move:
        if (event.pointer == mouse && input().pointer_owner(mouse) == node()) {
            point_at(event.position);
        }
        break;
    case Event::Kind::DragStart:
        if (views::main_axis(input().to_local(node(), event.delta) - input().to_local(node(), {})) !=
            static_cast<int>(def_.axis)) {
            return false;
        }
        [[fallthrough]];
    case Event::Kind::Drag:
    case Event::Kind::Click:
        if (event.button == 0) {
            point_at(event.position);
        }
        return event.button == 0;
    default:
        break;
    }
    return react(event);
}

ProgressBar::ProgressBar(Views& views, NodeId parent, float value)
    : View(views, parent, {.width = natural_length, .height = progress_height}) {
    const Theme& theme = views.theme();
    const auto bar = build(ui(), node()).color(theme.surface).radius(theme.radius).mask();
    fill_ = bar.box().size(gesso::fill(), gesso::fill()).color(theme.accent).radius(theme.radius);
    set_value(value);
    run_every_frame();
}

void ProgressBar::set_value(float value, const Timing& timing) {
    value_ = value > 0 ? std::min(value, 1.0F) : 0;
    timing_ = timing;
}

void ProgressBar::present() {
    const float width = ui().rect(node()).width;
    const bool is_resized = std::exchange(width_, width) != width;
    if (std::exchange(shown_, value_) != value_ || is_resized) {
        views().transitions().set_offset(fill_, {(value_ - 1) * width, 0}, is_resized ? at_once : timing_);
    }
}

} // namespace gesso
