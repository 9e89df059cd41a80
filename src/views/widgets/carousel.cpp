#include "gesso/builder.hpp"
#include "gesso/widgets.hpp"
#include "views/keys.hpp"

#include <utility>

namespace gesso {

namespace {

constexpr float dot_size = 7;
constexpr float dots_inset = 8;

ListDef list_def(const CarouselDef& def) {
    return {.style = def.style,
            .axis = def.axis,
            .count = def.count,
            .rows_in_view = 1,
            .loop = def.loop,
            .load_margin = std::nullopt,
            .scrollbars = Scrollbars::Never,
            .snap = ScrollAlign::Start,
            .feel = {.paging = true}};
}

} // namespace

Carousel::Carousel(Views& views, NodeId parent, ListSource& source, const CarouselDef& def)
    : ListView(views, parent, source, list_def(def)), axis_(def.axis), interval_(def.interval), announced_(page()) {
    const auto dots = build(ui(), node()).box().absolute().size(fill(), fill()).gap(dot_size).padding(dots_inset);
    dots.left(0).top(0).justify(Justify::Center).align(Align::End);
    dots_ = dots.layout(def.axis == Axis::Horizontal ? Arrangement::Row : Arrangement::Column);
    input().set_focusable(node(), true);
}

uint32_t Carousel::page() const {
    const Scroller& motion = window().scroller();
    return window().row_at(motion.target() + motion.viewport() / 2);
}

bool Carousel::show_page(uint32_t page, Pace pace) {
    const bool is_shown = scroll_to_row(page, ScrollAlign::Start, pace);
    announced_ = is_shown ? page : announced_;
    rested_ = 0;
    return is_shown;
}

bool Carousel::handle(const Event& event) {
    // A wheel turns one page at a time, however many events a flick of it sends.
    const bool is_along = views::main_axis(event.delta) == static_cast<int>(axis_);
    if (event.kind == Event::Kind::Wheel && is_along && scroller().motion() == Scroller::Motion::Gliding) {
        return true;
    }
    return ListView::handle(event);
}

void Carousel::advance(float seconds) {
    ListView::advance(seconds);
    rested_ = scroller().motion() == Scroller::Motion::Still ? rested_ + seconds : 0;
    if (interval_ > 0 && rested_ >= interval_ && count() > 1 && !ui().is_collapsed(node())) {
        scroll_to_row((page() + 1) % count(), ScrollAlign::Start, Pace::Smooth);
    }
}

void Carousel::present() {
    ListView::present();
    const uint32_t current = page();
    if (scroller().motion() != Scroller::Motion::Held && std::exchange(announced_, current) != current &&
        current != no_row) {
        views().raise({Signal::Kind::Changed, node(), static_cast<double>(current)});
    }

    const Theme& theme = views().theme();
    const uint32_t wanted = count() > 1 && count() <= max_dots ? count() : 0;
    while (ui().child_count(dots_) > wanted) {
        ui().remove(ui().child(dots_, wanted));
    }
    while (ui().child_count(dots_) < wanted) {
        build(ui(), dots_).box().size(dot_size, dot_size).radius(dot_size / 2).color(theme.scrollbar);
        lit_dot_ = ui().child_count(dots_) - 1 == lit_dot_ ? no_row : lit_dot_;
    }
    if (current != lit_dot_) {
        views().transitions().set_color(ui().child(dots_, std::exchange(lit_dot_, current)), theme.scrollbar,
                                        theme.timing);
        views().transitions().set_color(ui().child(dots_, current), theme.handle, theme.timing);
    }
}

} // namespace gesso
