#include "ugui/grid.hpp"

#include <cmath>

namespace gesso::ugui {

namespace {

constexpr int countless = 1 << 30;

int divide_rounding_up(int count, int by) {
    return count / by + (count % by != 0 ? 1 : 0);
}

float pitch(const LayoutGroup& grid, int axis) {
    return grid.cell_size[axis] + grid.spacing[axis];
}

bool is_fixed(const LayoutGroup& grid, int axis) {
    return grid.constraint == (axis == 0 ? GridConstraint::FixedColumns : GridConstraint::FixedRows);
}

/// The cells along an axis of a grid that has a fixed number of columns or rows.
int constrained_cells(const LayoutGroup& grid, int axis, int count) {
    return is_fixed(grid, axis) ? grid.constraint_count : divide_rounding_up(count, grid.constraint_count);
}

/// At least 1. uGUI forgives a thousandth of a unit.
int cells_that_fit(const LayoutGroup& grid, int axis, float length) {
    const float cells = (length - grid.padding_along(axis) + grid.spacing[axis] + 0.001F) / pitch(grid, axis);
    return cells >= 1 && cells < countless ? static_cast<int>(cells) : 1;
}

} // namespace

float grid_length(const LayoutGroup& grid, int axis, int cells) {
    return grid.padding_along(axis) + pitch(grid, axis) * static_cast<float>(cells) - grid.spacing[axis];
}

int grid_columns_wanted(const LayoutGroup& grid, int count, bool preferred) {
    if (grid.constraint != GridConstraint::Flexible) {
        return constrained_cells(grid, 0, count);
    }
    return preferred ? static_cast<int>(std::ceil(std::sqrt(count))) : 1;
}

int grid_rows_wanted(const LayoutGroup& grid, int count, float width) {
    if (grid.constraint != GridConstraint::Flexible) {
        return constrained_cells(grid, 1, count);
    }
    return divide_rounding_up(count, cells_that_fit(grid, 0, width));
}

GridCells::GridCells(const LayoutGroup& grid, int count, Vec2 size)
    : grid_(grid), count_(count), along_(grid.fills_columns_first ? 1 : 0) {
    const auto room = [&](int axis) {
        if (grid.constraint != GridConstraint::Flexible) {
            return constrained_cells(grid, axis, count);
        }
        return pitch(grid, axis) <= 0 ? countless : cells_that_fit(grid, axis, size[axis]);
    };
    const int across = 1 - along_;
    per_line_ = room(along_);
    const int lines = divide_rounding_up(count, per_line_);
    used_[along_] = std::min(per_line_, count);
    used_[across] = std::min(room(across), is_fixed(grid, across) ? count : lines);

    if (is_fixed(grid, across) && count > grid.constraint_count && lines < grid.constraint_count) {
        const int missing = grid.constraint_count - lines;
        stragglers_ = missing + missing / (per_line_ - 1) + (count % per_line_ == 1 ? 1 : 0);
    }
    start_ = {grid.padding.left, grid.padding.top};
    for (const int axis : {0, 1}) {
        start_[axis] += (size[axis] - grid_length(grid, axis, used_[axis])) * grid.alignment[axis];
    }
}

Vec2 GridCells::corner(int child) const {
    const int from_end = count_ - child;
    const bool straggles = from_end <= stragglers_;
    int cell[2];
    cell[along_] = straggles ? 0 : child % per_line_;
    cell[1 - along_] = straggles ? grid_.constraint_count - from_end : child / per_line_;

    Vec2 result = start_;
    for (const int axis : {0, 1}) {
        const int steps = grid_.starts_at_far_side[axis] ? used_[axis] - 1 - cell[axis] : cell[axis];
        result[axis] += pitch(grid_, axis) * static_cast<float>(steps);
    }
    return result;
}

} // namespace gesso::ugui
