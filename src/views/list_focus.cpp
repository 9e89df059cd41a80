// Takes the focus through a list by rows, since most of them have no nodes to move it to.
#include "gesso/list_view.hpp"

#include "views/keys.hpp"

#include <utility>

namespace gesso {

namespace {

/// How many rows that take no focus, such as headers, an arrow passes over.
constexpr uint32_t max_rows_passed = 32;

} // namespace

Key ListView::arrow_along(int sign) const {
    return mirrored(views::arrow_for(axis_, sign));
}

bool ListView::focus_row(uint32_t row) {
    if (row < count()) {
        request_focus(row, arrow_along(1), 0);
    }
    return row < count();
}

void ListView::request_focus(uint32_t row, Key arrow, uint32_t tries) {
    focus_request_ = {row, arrow, tries};
    scroll_to_row(row, ScrollAlign::Nearest);
}

void ListView::reveal_row(uint32_t row) {
    focus_row_ = row;
    scroll_to_row(focus_row_, def_.snap.value_or(ScrollAlign::Nearest), Pace::Smooth);
}

/// The list holds the focus of a cell that is about to show another row.
void ListView::take_focus_from(const Cell& cell) {
    if (!input().is_within(input().focus(), cell.node)) {
        return;
    }
    focus_row_ = cell.row != no_row ? cell.row : focus_row_;
    has_borrowed_focus_ = !input().is_focusable(node());
    input().set_focusable(node(), true);
    input().set_focus(node(), false);
    // After a removal it passes straight to the row that has moved up.
    if (cell.row == no_row && count() != 0 && focus_request_.row == no_row) {
        focus_request_ = {std::min(focus_row_, count() - 1), arrow_along(1)};
    }
}

bool ListView::steer_focus(const Event& event) {
    if (event.kind == Event::Kind::Focus && event.target != node()) {
        focus_row_ = row_of(event.target);
    } else if (event.kind == Event::Kind::Blur && event.target == node()) {
        focus_row_ = no_row;
        if (std::exchange(has_borrowed_focus_, false)) {
            input().set_focusable(node(), false);
        }
    } else if (event.kind == Event::Kind::Key) {
        if (move_focus(event.key)) {
            return true;
        }
        if (def_.loop && (event.key == Key::Home || event.key == Key::End)) {
            return scroll_to_row(event.key == Key::Home ? 0 : count() - 1);
        }
    }
    return false;
}

/// The row in the next line on that side, or no_row.
uint32_t ListView::row_beyond(uint32_t row, Key arrow) const {
    const uint32_t last_line = window_.line_of(count() - 1);
    const uint32_t line = window_.line_of(row);
    const bool is_forward = views::sign_of(mirrored(arrow)) > 0;
    const bool is_at_edge = line == (is_forward ? last_line : 0);
    if (is_at_edge && !def_.loop) {
        return no_row;
    }
    const uint32_t next = is_at_edge ? last_line - line : is_forward ? line + 1 : line - 1;
    // The focus keeps its column as it passes over a header.
    const uint32_t guide = window_.spans(row) && focus_row_ < count() ? focus_row_ : row;
    return window_.row_in(next, guide - window_.row_in(window_.line_of(guide)));
}

bool ListView::move_focus(Key key) {
    const NodeId focus = input().focus();
    uint32_t row = focus_request_.row != no_row ? focus_request_.row : focus == node() ? focus_row_ : row_of(focus);
    if (row == no_row || count() == 0 || key == Key::Submit || key == Key::Cancel) {
        return false;
    }
    row = std::min(row, count() - 1);
    const int sign = views::sign_of(mirrored(key));
    const Key arrow = arrow_along(sign);
    if (key == Key::Home || key == Key::End) {
        request_focus(sign < 0 ? 0 : count() - 1, arrow_along(-sign), max_rows_passed);
        return true;
    }
    if (key == Key::PageUp || key == Key::PageDown) {
        const int64_t lines = std::max<int64_t>(static_cast<int64_t>(shown_.size() / window_.lanes()) - 1, 1);
        const int64_t wanted = row + sign * lines * window_.lanes();
        request_focus(static_cast<uint32_t>(std::clamp<int64_t>(wanted, 0, count() - 1)), arrow_along(-sign),
                      max_rows_passed);
        return true;
    }

    if (focus_request_.row == no_row && focus != node() && row_of(input().neighbour(focus, key)) == row) {
        return false; // It stays within its cell.
    }
    if (key == Key::Next || key == Key::Previous) {
        const NodeId outside = input().neighbour(focus, key, node());
        return !outside || input().set_focus(outside);
    }
    const uint32_t next = key == arrow ? row_beyond(row, arrow) : no_row;
    if (next != no_row) {
        request_focus(next, arrow, max_rows_passed);
    }
    return next != no_row;
}

/// Says whether it has scrolled on, to try another row.
bool ListView::grant_focus() {
    const FocusRequest request = std::exchange(focus_request_, {});
    const NodeId cell = cell_of(request.row);
    // Of several in the cell, the one in line with the old focus.
    const NodeId ahead = input().neighbour(input().focus(), request.arrow);
    const NodeId target = input().is_within(ahead, cell) ? ahead : input().first_focusable(cell);
    if (target) {
        input().set_focus(target);
        return false;
    }
    if (request.tries == 0) {
        return false;
    }
    if (const uint32_t next = row_beyond(request.row, request.arrow); next != no_row) {
        request_focus(next, request.arrow, request.tries - 1);
        return true;
    }
    if (const NodeId outside = input().neighbour(input().focus(), request.arrow, node())) {
        input().set_focus(outside);
    }
    return false;
}

} // namespace gesso
