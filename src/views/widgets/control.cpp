// Control, and the two widgets that are little more than one.
#include "gesso/builder.hpp"
#include "gesso/widgets.hpp"

#include <utility>

namespace gesso {

namespace {

constexpr float ring_width = 2;
constexpr float ring_reach = 3;

constexpr Vec2 switch_size{38, 22};
constexpr float switch_inset = 3;

Style row_style(const Theme& theme) {
    return {.layout = Arrangement::Row, .align = Align::Center, .gap = 8, .min_height = theme.control_height};
}

} // namespace

Control::Control(Views& views, NodeId parent, const Style& style) : View(views, parent, style), tinted_(node()) {
    const Theme& theme = views.theme();
    const auto ring = build(ui(), node()).hit_area().box().absolute().size(fill(), fill()).visible(false);
    ring.top(-ring_reach).right(-ring_reach).bottom(-ring_reach).left(-ring_reach);
    ring_ = ring.radius(theme.radius + ring_reach).border(ring_width, theme.focus);
    input().set_focusable(node(), true);
}

void Control::set_enabled(bool enabled) {
    is_enabled_ = enabled;
    input().set_inert(node(), !enabled);
    show_state();
}

NodeId Control::add_label(NodeId parent, std::string_view text) const {
    const Theme& theme = views().theme();
    return build(ui(), parent).label(text, theme.text_style).text_color(theme.text);
}

bool Control::react(const Event& event) {
    bool is_taken = false;
    switch (event.kind) {
    case Event::Kind::Enter:
    case Event::Kind::Leave:
        is_hovered_ = event.kind == Event::Kind::Enter;
        break;
    case Event::Kind::Down:
        is_taken = event.button == 0;
        presses_ += is_taken ? 1 : 0;
        break;
    case Event::Kind::Up:
    case Event::Kind::DragEnd:
    case Event::Kind::Cancel:
        is_taken = event.target == node() && presses_ > 0;
        presses_ -= is_taken ? 1 : 0;
        break;
    case Event::Kind::Focus:
    case Event::Kind::Blur:
        ui().set_visible(ring_, input().focus() == node() && input().shows_focus());
        break;
    case Event::Kind::Click:
    case Event::Kind::Key:
        if (event.button != 0 || event.key != Key::Submit || !is_enabled_) {
            return false;
        }
        activate();
        return true;
    default:
        break;
    }
    show_state();
    return is_taken;
}

void Control::show_state() {
    const Theme& theme = views().theme();
    const Color tint = !is_enabled_   ? theme.disabled
                       : is_pressed() ? theme.pressed
                       : is_hovered_  ? theme.hovered
                                      : Color{};
    if (std::exchange(tint_, tint) != tint) {
        views().transitions().set_tint(tinted_, tint, theme.timing);
    }
}

Button::Button(Views& views, NodeId parent, std::string_view text)
    : Control(views, parent, row_style(views.theme())), label_(add_label(node(), text)) {
    build(ui(), node()).center().padding({4, 14, 4, 14}).color(views.theme().surface).radius(views.theme().radius);
}

Toggle::Toggle(Views& views, NodeId parent, std::string_view text, bool on)
    : Control(views, parent, row_style(views.theme())) {
    const Theme& theme = views.theme();
    const float radius = switch_size.y / 2;
    const float knob = switch_size.y - 2 * switch_inset;
    const auto track = build(ui(), node()).overlay().size(switch_size.x, switch_size.y);
    track_ = track.direction(Direction::LeftToRight).color(theme.surface).radius(radius);
    fill_ = track.box().size(gesso::fill(), gesso::fill()).color(theme.accent).radius(radius);
    knob_ = track.box().size(knob, knob).left(switch_inset).top(switch_inset).color(theme.handle).radius(radius);
    label_ = add_label(node(), text);
    set_on(on);
}

void Toggle::set_on(bool on, const Timing& timing) {
    is_on_ = on;
    const Style track = ui().style(track_);
    views().transitions().set_opacity(fill_, on ? 1 : 0, timing);
    views().transitions().set_offset(knob_, {on ? track.width.value - track.height.value : 0, 0}, timing);
}

void Toggle::activate() {
    set_on(!is_on_, views().theme().timing);
    raise(Signal::Kind::Changed, is_on_ ? 1 : 0);
}

} // namespace gesso
