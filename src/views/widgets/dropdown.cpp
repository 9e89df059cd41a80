#include "gesso/builder.hpp"
#include "gesso/widgets.hpp"
#include "views/keys.hpp"

#include <utility>

namespace gesso {

namespace {

constexpr float natural_width = 160;
constexpr float text_inset = 10;
constexpr float list_padding = 4;
constexpr float list_distance = 4;
constexpr Vec2 arrow_size{12, 6};
/// The popup takes presses this far around the control, which is to say anywhere.
constexpr float popup_reach = 8192;

/// The lower half of a square that stands on its corner.
NodeId add_arrow(Builder<Ui> parent, Color color) {
    constexpr float side = arrow_size.y * 1.414F;
    const auto arrow = parent.overlay().size(arrow_size.x, arrow_size.y).clip();
    arrow.box().size(side, side).left((arrow_size.x - side) / 2).top(-side / 2).color(color).rotation(45);
    return arrow;
}

void confine(Ui& ui, NodeId label) {
    TextStyle style = ui.text_style(label);
    style.ellipsis = true;
    build(ui, label).width(fill()).text_style(style);
}

} // namespace

Dropdown::Dropdown(Views& views, NodeId parent, const DropdownDef& def)
    : Control(views, parent, {.width = natural_width, .height = views.theme().control_height}),
      options_(views.memory()), face_(build(ui(), node()).row().size(fill(), fill()).align(Align::Center).gap(8)),
      label_(add_label(face_, "")), arrow_(add_arrow(build(ui(), face_), views.theme().text)),
      popup_(build(ui(), node()).box().size(fill(), fill()).left(0).top(0).placement(Placement::Collapsed)),
      list_(views, popup_, *this,
            {.style = {.width = fill(), .height = 0, .padding = list_padding},
             .row_size = views.theme().control_height,
             .load_margin = std::nullopt}),
      rows_in_view_(std::max(def.rows_in_view, 1U)) {
    const Theme& theme = views.theme();
    build(ui(), face_).padding({0, text_inset, 0, text_inset}).color(theme.surface).radius(theme.radius);
    build(ui(), popup_).sort_order(def.sort_order).hit_area({-popup_reach});
    build(ui(), list_.node()).color(theme.popup).radius(theme.radius).border(1, theme.surface);
    confine(ui(), label_);
    tint_only(face_);
    set_options(def.options, def.selected);
}

void Dropdown::set_options(std::span<const std::string_view> options, uint32_t selected) {
    close();
    options_.assign(options.begin(), options.end());
    list_.reload(static_cast<uint32_t>(options_.size()));
    select(selected);
}

void Dropdown::select(uint32_t option) {
    selected_ = option < options_.size() ? option : no_row;
    ui().set_text(label_, selected_ != no_row ? std::string_view(options_[selected_]) : "");
}

void Dropdown::open() {
    if (options_.empty() || !is_enabled() || std::exchange(is_open_, true)) {
        return;
    }
    const Rect rect = ui().absolute_rect(node());
    const float above = rect.y - list_distance;
    const float below = ui().viewport().y - rect.y - rect.height - list_distance;
    const float row = list_.window().row_size(0);
    const float wanted = static_cast<float>(std::min(list_.count(), rows_in_view_)) * row + 2 * list_padding;
    const bool is_upward = wanted > below && above > below;
    const float height = std::min(wanted, std::max(is_upward ? above : below, row));
    build(ui(), list_.node())
        .height(height)
        .offset({0, is_upward ? -height - list_distance : rect.height + list_distance});
    build(ui(), popup_).absolute();
    input().set_focus(node());
    highlight(selected_);
    list_.scroll_to_row(selected_, ScrollAlign::Center);
}

void Dropdown::close() {
    is_open_ = false;
    build(ui(), popup_).placement(Placement::Collapsed);
}

void Dropdown::create(NodeId cell, uint32_t /*kind*/) {
    const auto row = build(ui(), cell).layout(Arrangement::Row).align(Align::Center).hit_area();
    row.padding({0, text_inset - list_padding, 0, text_inset - list_padding}).radius(views().theme().radius / 2);
    confine(ui(), add_label(cell, ""));
}

void Dropdown::bind(NodeId cell, uint32_t row) {
    build(ui(), cell).color(row == highlighted_ ? views().theme().accent : transparent);
    ui().set_text(ui().child(cell, 0), options_[row]);
}

void Dropdown::highlight(uint32_t option) {
    if (option != highlighted_) {
        list_.refresh(std::exchange(highlighted_, option), 1);
        list_.refresh(option, 1);
    }
}

void Dropdown::choose(uint32_t option) {
    close();
    if (option != no_row && option != selected_) {
        select(option);
        raise(Signal::Kind::Changed, option);
    }
}

bool Dropdown::press_key(Key key) {
    if (key == Key::Submit || key == Key::Cancel || key == Key::Next || key == Key::Previous) {
        choose(key == Key::Submit ? highlighted_ : no_row);
        return key == Key::Submit || key == Key::Cancel;
    }
    const int64_t count = list_.count();
    const int64_t step = key == Key::Home || key == Key::End          ? count
                         : key == Key::PageUp || key == Key::PageDown ? rows_in_view_
                                                                      : views::axis_of(key);
    const int64_t from = highlighted_ != no_row ? int64_t{highlighted_} : -1;
    highlight(static_cast<uint32_t>(std::clamp<int64_t>(from + views::sign_of(key) * step, 0, count - 1)));
    list_.scroll_to_row(highlighted_, ScrollAlign::Nearest);
    return true;
}

bool Dropdown::handle(const Event& event) {
    if (!is_open_) {
        return react(event);
    }
    const uint32_t row = list_.row_of(event.target);
    switch (event.kind) {
    case Event::Kind::Key:
        return press_key(event.key);
    case Event::Kind::Move:
        highlight(row != no_row ? row : highlighted_);
        return true;
    case Event::Kind::Click:
        if (event.button == 0 && (row != no_row || event.target == popup_)) {
            choose(row);
        }
        return true;
    case Event::Kind::DragStart: // The views around must stand still beneath the list.
    case Event::Kind::Wheel:
        return true;
    case Event::Kind::Blur:
        close();
        break;
    default:
        break;
    }
    return react(event);
}

} // namespace gesso
