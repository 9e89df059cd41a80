// A list's edits and its frame.
#include "gesso/list_view.hpp"

#include "views/lines.hpp"
#include "views/tolerances.hpp"

#include <utility>

namespace gesso {

namespace {

/// Rows do not follow a view that is squeezed further than this, since thousands of them would need cells.
constexpr float least_fitted_size = 1;

WindowDef window_def(const ListDef& def, std::pmr::memory_resource* memory, const Sections& sections) {
    return {.memory = memory,
            .row_size = def.row_size > 0 ? def.row_size : ListDef{}.row_size,
            .variable = def.sizing != Sizing::Fixed,
            .gap = def.axis == Axis::Vertical ? def.style.gap.y : def.style.gap.x,
            .overscan = def.overscan,
            .loop = def.loop,
            .stick_to_end = def.stick_to_end,
            .pack_at_end = def.pack_at_end,
            .snap = def.snap,
            .feel = def.feel,
            .sections = def.sticky_headers ? &sections : nullptr,
            .headers_span = true};
}

} // namespace

ListView::ListView(Views& views, NodeId parent, ListSource& source, const ListDef& def)
    : ListView(views, parent, source, def, {.count = 1}) {}

ListView::ListView(Views& views, NodeId parent, ListSource& source, const ListDef& def, const Columns& columns)
    : Scrollable(views, parent, def.style,
                 {.width = fill(), .height = fill(), .placement = Placement::Absolute, .top = 0, .left = 0}),
      source_(source), def_(def), columns_(columns), axis_(static_cast<int>(def.axis)),
      window_(window_def(def, views.memory(), source)), cells_(views.memory()), shown_cells_(views.memory()),
      spare_cells_(views.memory()) {
    add_axis(def.axis, window_.scroller(), def.loop ? Scrollbars::Never : def.scrollbars);
    ui().set_recycling(content(), true);
    window_.insert(0, def.count);
}

GridView::GridView(Views& views, NodeId parent, ListSource& source, const ListDef& def, const Columns& columns)
    : ListView(views, parent, source, def, columns) {}

bool ListView::edit(const RowEdit& edit) {
    const double old_offset = offset();
    if (is_in_source_ || !window_.edit(edit)) {
        return false;
    }
    origin_ += offset() - old_offset;
    for (Cell& cell : cells_) {
        cell.row = edit.renumber(cell.row);
    }
    const uint32_t focus_row = edit.renumber(focus_row_);
    focus_row_ = focus_row == no_row && focus_row_ != no_row ? edit.first : focus_row;
    focus_request_.row = edit.renumber(focus_request_.row);
    if (edit.kind == RowEdit::Kind::Insert && edit.count != 0) {
        const uint32_t margin = def_.load_margin.value_or(0);
        was_near_[0] &= edit.first > margin || edit.first + edit.count == count();
        was_near_[1] &= count() - edit.first - edit.count > margin || (edit.first == 0 && edit.count < count());
    }
    needs_assigning_ = was_edited_ = true;
    return true;
}

void ListView::refresh(uint32_t first, uint32_t count) {
    for (Cell& cell : cells_) {
        if (cell.row != no_row && cell.row >= first && cell.row - first < count) {
            cell.is_stale = needs_assigning_ = true;
        }
    }
}

bool ListView::reload(uint32_t count) {
    if (is_in_source_ || count > (def_.sizing == Sizing::Fixed ? max_fixed_rows : max_variable_rows)) {
        return false;
    }
    uint32_t anchor = no_row;
    double position = 0;
    for (const uint32_t index : shown_cells_) {
        const Cell& cell = cells_[index];
        const double start = cell.position[axis_] + origin_ - offset();
        const bool is_in_view = !cell.is_parked && start + window_.row_size(cell.row) > 0 && start < view_size_[axis_];
        if (anchor >= count && cell.row != no_row && is_in_view) {
            anchor = source_.row_of(cell.key);
            position = start;
        }
    }
    std::pmr::vector<ShownRow> known(views().memory());
    for (Cell& cell : cells_) {
        const uint32_t row = cell.row != no_row ? source_.row_of(cell.key) : no_row;
        if (row < count && def_.sizing != Sizing::Fixed) {
            known.push_back({.row = row, .size = window_.row_size(cell.row)});
        }
        cell.row = row < count ? row : no_row;
        cell.is_stale = true;
    }
    const double old_offset = offset();
    const bool has_grown = count > window_.count();
    window_.reset(count, anchor, position, known);
    origin_ += offset() - old_offset;
    focus_request_ = {};
    was_near_ = has_grown ? std::array<bool, 2>{} : was_near_;
    needs_assigning_ = was_edited_ = true;
    return true;
}

NodeId ListView::cell_of(uint32_t row) const {
    if (pinned_ != no_cell && cells_[pinned_].row == row && row != no_row) {
        return cells_[pinned_].node;
    }
    const auto found = std::ranges::find(cells_, row, &Cell::row);
    return row != no_row && found != cells_.end() ? found->node : NodeId{};
}

uint32_t ListView::row_of(NodeId node) const {
    while (node && ui().parent(node) != content() && ui().parent(node) != this->node()) {
        node = ui().parent(node);
    }
    const auto found = std::ranges::find(cells_, node, &Cell::node);
    return found != cells_.end() ? found->row : no_row;
}

void ListView::fit_view() {
    const Vec2 size = ui().rect(node()).size();
    const bool is_right_to_left = ui().is_right_to_left(node());
    Edges padding = ui().padding(node());
    if (is_right_to_left) {
        std::swap(padding.left, padding.right);
    }
    // A collapsed list keeps its place and its cells for when it returns.
    if ((size == view_size_ && padding == padding_ && is_right_to_left == is_mirrored()) || size == Vec2{}) {
        return;
    }
    if (is_right_to_left != is_mirrored()) {
        set_mirrored(is_right_to_left);
        content_position_ = unbounded;
        for (Cell& cell : cells_) {
            move_cell(cell, cell.position, at_once);
        }
    }
    view_size_ = size;
    padding_ = padding;
    const Vec2 before{padding.left, padding.top};
    const Vec2 after{padding.right, padding.bottom};
    const Vec2 room = size - before - after;
    const Vec2 gap{views::exact_length(def_.style.gap.x, 0), views::exact_length(def_.style.gap.y, 0)};
    const int across = 1 - axis_;

    const float fitting = (room[across] + gap[across]) / (views::exact_length(columns_.min_width, 1) + gap[across]);
    const uint32_t lanes = columns_.count != 0 ? std::min(columns_.count, max_lanes)
                                               : static_cast<uint32_t>(std::clamp(fitting, 1.0F, float{max_lanes}));
    lane_size_ = std::max((room[across] + gap[across]) / static_cast<float>(lanes) - gap[across], 0.0F);
    float row_size = 0;
    if (columns_.aspect > 0) {
        row_size = axis_ == 1 ? lane_size_ / columns_.aspect : lane_size_ * columns_.aspect;
    } else if (def_.rows_in_view > 0) {
        row_size = ((def_.loop ? size : room)[axis_] + gap[axis_]) / def_.rows_in_view - gap[axis_];
    }

    // What gives more room to scroll goes first, or the offset would be cut short on the way.
    if (size[axis_] < scroller().viewport()) {
        window_.set_viewport(size[axis_], before[axis_], after[axis_]);
    }
    if (def_.sizing == Sizing::Fixed) {
        window_.set_lanes(std::min(lanes, window_.lanes()));
    }
    if (row_size >= least_fitted_size) {
        window_.set_row_size(row_size);
    }
    window_.set_lanes(lanes);
    window_.set_viewport(size[axis_], before[axis_], after[axis_]);
    needs_assigning_ = true;
}

/// `known` is what the window has.
float ListView::wanted_size(const Cell& cell, float known) const {
    if (def_.sizing == Sizing::Given) {
        return source_.size_of(cell.row);
    }
    const float size = ui().rect(cell.node).size()[axis_];
    const bool is_blur = size == known || (!cell.is_new && std::abs(size - known) <= views::edge_blur(ui()));
    return is_blur ? known : size;
}

/// Gives the window the true size of each line in view: that of its largest cell.
void ListView::size_rows() {
    const double old_offset = offset();
    float largest = 0;
    for (size_t at = 0; at < shown_.size(); ++at) {
        largest = std::max(largest, wanted_size(cells_[shown_cells_[at]], shown_[at].size));
        if (at + 1 == shown_.size() || shown_[at + 1].lane == 0) {
            if (largest != shown_[at].size) {
                window_.resize(shown_[at].row, largest);
            }
            largest = 0;
        }
    }
    if (pinned_ != no_cell && (shown_.empty() || cells_[pinned_].row < shown_[0].row)) {
        const Cell& header = cells_[pinned_];
        window_.resize(header.row, wanted_size(header, window_.row_size(header.row)));
    }
    origin_ += offset() - old_offset;
}

bool ListView::arrange_cells() {
    fit_view();
    if (ui().is_collapsed(node())) {
        return false;
    }
    is_in_source_ = true;
    const double old_offset = offset();
    window_.find_headers();
    origin_ += offset() - old_offset;
    const auto is_current = [&] { return !needs_assigning_ && !window_.has_changed(); };
    // The cells of the last pass have been solved since.
    if (def_.sizing == Sizing::Measured && is_current()) {
        size_rows();
    }
    bool needs_pass = def_.sticky_headers && pin_header();
    needs_assigning_ |= std::abs(offset() - origin_) > max_drift;
    if (!is_current()) {
        assign_cells();
        if (def_.sizing == Sizing::Given) {
            size_rows();
        }
        needs_pass = true;
    }
    is_in_source_ = false;
    const bool has_moved = move_content();
    return focus_request_.row == no_row ? needs_pass : needs_pass || has_moved || grant_focus();
}

void ListView::present_cells() {
    if (ui().is_collapsed(node())) {
        return;
    }
    window_.present();
    park_strays();
    if (std::exchange(was_assigned_, false)) {
        for (Cell& cell : cells_) {
            cell.is_new = false;
        }
        raise_near_ends();
    }
    was_edited_ = false;
    Scrollable::present();
}

void ListView::raise_near_ends() {
    if (def_.loop || !def_.load_margin || (shown_.empty() && count() != 0)) {
        return;
    }
    const uint32_t margin = *def_.load_margin;
    const std::array is_near{count() != 0 && shown_.front().row <= margin,
                             count() == 0 || count() - 1 - shown_.back().row <= margin};
    for (const int end : {0, 1}) {
        if (!std::exchange(was_near_[end], is_near[end]) && is_near[end]) {
            views().raise(
                {end == 0 ? Signal::Kind::NearStart : Signal::Kind::NearEnd, node(), static_cast<double>(count())});
        }
    }
}

} // namespace gesso
