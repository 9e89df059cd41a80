// A list's pool of cells: which shows which row, and where it stands.
#include "gesso/list_view.hpp"

#include <cmath>
#include <utility>

namespace gesso {

namespace {

/// Out of any view, however far the content has drifted. Hiding a cell would restructure the canvas.
constexpr Vec2 parking{-65536, -65536};

} // namespace

void ListView::assign_cells() {
    const bool has_only_scrolled = !std::exchange(needs_assigning_, false);
    was_assigned_ = true;
    shown_ = window_.rows();
    if (std::abs(offset() - origin_) > max_drift) {
        origin_ = std::floor(offset());
        was_edited_ = false; // Every cell moves, and none should be seen to.
    }
    const auto is_placed = [&](const Cell& cell, const ShownRow& row) {
        return cell.position[axis_] == static_cast<float>(row.start - origin_) &&
               (def_.sizing == Sizing::Measured || cell.size[axis_] == row.size);
    };
    keep_cells();
    for (size_t at = 0; at < shown_.size(); ++at) {
        const ShownRow& row = shown_[at];
        if (shown_cells_[at] == no_cell) {
            shown_cells_[at] = spare_cell(source_.kind_of(row.row), false);
        }
        if (cells_[shown_cells_[at]].is_stale) {
            bind(shown_cells_[at], row.row);
        } else if (has_only_scrolled && is_placed(cells_[shown_cells_[at]], row)) {
            continue;
        }
        Cell& cell = cells_[shown_cells_[at]];
        if (!has_only_scrolled) {
            cell.key = source_.key_of(row.row); // A source without keys goes by row numbers, which edits change.
        }
        place(cell, row, origin_);
        if (pinned_ != no_cell && cells_[pinned_].row == row.row) {
            park(cell);
        }
    }
}

/// Leaves each cell with its row if that is still in view, and retires the rest.
void ListView::keep_cells() {
    // The cells that had rows go to the end, since rows that were removed have left theirs with no_row.
    const size_t old_count = shown_cells_.size();
    shown_cells_.insert(shown_cells_.begin(), shown_.size(), no_cell);
    const size_t rows = count();
    for (size_t old = 0; old < old_count; ++old) {
        const uint32_t index = shown_cells_[shown_.size() + old];
        const Cell& cell = cells_[index];
        size_t at = shown_.size();
        if (cell.row != no_row && !shown_.empty() && (!cell.is_stale || source_.kind_of(cell.row) == cell.kind)) {
            // The rows in view are consecutive, but a loop may wrap around and repeat them.
            at = cell.row >= shown_[0].row ? cell.row - shown_[0].row : cell.row + rows - shown_[0].row;
            while (at < shown_.size() && shown_cells_[at] != no_cell) {
                at += rows;
            }
        }
        if (at < shown_.size()) {
            shown_cells_[at] = index;
        } else {
            retire(index);
        }
    }
    shown_cells_.resize(shown_.size());
}

/// Whether the host has removed the cell's node, or has it leaving.
bool ListView::is_lost(const Cell& cell) const {
    return !ui().contains(cell.node) || views().transitions().is_leaving(cell.node);
}

NodeId ListView::create_cell(uint32_t kind, bool is_pinned) {
    const NodeId node = is_pinned ? ui().add(this->node(), {}, 1) : ui().add(content());
    source_.create(node, kind);
    Style style = ui().style(node);
    style.placement = Placement::Absolute;
    style.top = style.left = 0;
    style.width = style.height = hug();
    style.margin = {};
    style.offset = {};
    ui().set_style(node, style);
    if (is_pinned && !ui().hit_area(node)) {
        ui().set_hit_area(node, HitArea{}); // It shields the rows that pass beneath it.
    }
    return node;
}

/// The spare that was retired last is the likeliest to be still batched, so that reusing it only patches the canvas.
uint32_t ListView::spare_cell(uint32_t kind, bool is_pinned) {
    const auto found = std::find_if(spare_cells_.rbegin(), spare_cells_.rend(), [&](uint32_t index) {
        return cells_[index].kind == kind && cells_[index].is_pinned == is_pinned;
    });
    auto index = static_cast<uint32_t>(cells_.size());
    if (found != spare_cells_.rend()) {
        index = *found;
        spare_cells_.erase(std::next(found).base());
    } else {
        cells_.push_back({.kind = kind, .is_pinned = is_pinned});
        spare_cells_.reserve(cells_.capacity());
        shown_cells_.reserve(2 * cells_.capacity());
    }
    Cell& cell = cells_[index];
    if (is_lost(cell)) {
        cell = {.node = create_cell(kind, is_pinned), .kind = kind, .is_pinned = is_pinned};
    }
    cell.is_stale = cell.is_new = true;
    cell.is_parked = false;
    input().set_inert(cell.node, false);
    return index;
}

void ListView::bind(uint32_t index, uint32_t row) {
    Cell& cell = cells_[index];
    cell.row = row;
    cell.key = source_.key_of(row);
    source_.bind(cell.node, row);
    cell.is_stale = false;
}

void ListView::place(Cell& cell, const ShownRow& row, double origin) {
    const int across = 1 - axis_;
    Vec2 size;
    size[axis_] = def_.sizing == Sizing::Measured ? 0 : row.size;
    const float gap = std::max(0.0F, axis_ == 0 ? def_.style.gap.y : def_.style.gap.x);
    const auto more_lanes = static_cast<float>(window_.spans(row.row) ? window_.lanes() - 1 : 0);
    size[across] = lane_size_ + more_lanes * (lane_size_ + gap);
    if (std::exchange(cell.size, size) != size) {
        const auto side = [&](int axis) {
            return axis == axis_ && def_.sizing == Sizing::Measured ? hug() : Size(size[axis]);
        };
        ui().set_width(cell.node, side(0));
        ui().set_height(cell.node, side(1));
    }

    Vec2 position{padding_.left, padding_.top};
    position[axis_] = static_cast<float>(row.start - origin);
    position[across] += static_cast<float>(row.lane) * (lane_size_ + gap);
    const bool was_parked = std::exchange(cell.is_parked, false);
    if (was_parked) {
        input().set_inert(cell.node, false);
    }
    if (position != cell.position) {
        move_cell(cell, position, was_edited_ && !cell.is_new && !was_parked ? def_.shift : at_once);
    }
}

void ListView::move_cell(Cell& cell, Vec2 position, const Timing& timing) {
    cell.position = position;
    if (def_.shift.seconds > 0) {
        views().transitions().set_offset(cell.node, mirrored(position), timing);
    } else {
        ui().set_offset(cell.node, mirrored(position));
    }
}

void ListView::park(Cell& cell) {
    cell.is_parked = true;
    input().set_inert(cell.node, true);
    move_cell(cell, parking, at_once);
}

/// A spare stays where it is for as long as that is out of view.
void ListView::retire(uint32_t index) {
    Cell& cell = cells_[index];
    take_focus_from(cell);
    cell.row = no_row;
    cell.node = is_lost(cell) ? NodeId{} : cell.node; // One that is leaving does so where it stands.
    input().set_inert(cell.node, true);
    spare_cells_.push_back(index);
    if (cell.is_pinned || def_.shift.seconds > 0) {
        park(cell);
    }
}

void ListView::park_strays() {
    for (const uint32_t index : spare_cells_) {
        Cell& cell = cells_[index];
        const float start = cell.position[axis_] + content_position_;
        if (!cell.is_parked && start < view_size_[axis_] && start + ui().rect(cell.node).size()[axis_] > 0) {
            park(cell);
        }
    }
}

/// Says whether a header was bound.
bool ListView::pin_header() {
    const ShownRow header = window_.sticky();
    if (pinned_ != no_cell) {
        const Cell& cell = cells_[pinned_];
        if (header.row == no_row || cell.row != header.row ||
            (cell.is_stale && source_.kind_of(cell.row) != cell.kind)) {
            retire(std::exchange(pinned_, no_cell));
            needs_assigning_ = true;
        }
    }
    if (header.row == no_row) {
        return false;
    }
    if (pinned_ == no_cell) {
        pinned_ = spare_cell(source_.kind_of(header.row), true);
    }
    const bool is_stale = cells_[pinned_].is_stale;
    if (is_stale) {
        bind(pinned_, header.row);
        needs_assigning_ = true;
    }
    place(cells_[pinned_], header, offset());
    return is_stale;
}

bool ListView::move_content() {
    const auto position = static_cast<float>(origin_ - offset());
    if (std::exchange(content_position_, position) == position) {
        return false;
    }
    move_content_to(mirrored(axis_ == 0 ? Vec2{position, 0} : Vec2{0, position}));
    return true;
}

} // namespace gesso
