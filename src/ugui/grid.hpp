#pragma once

#include "ugui/components.hpp"

namespace gesso::ugui {

/// The length of so many cells along an axis, with the gaps between them and the padding around them.
float grid_length(const LayoutGroup& grid, int axis, int cells);

/// How many columns a grid of `count` children asks for, at the least or for preference.
int grid_columns_wanted(const LayoutGroup& grid, int count, bool preferred);
int grid_rows_wanted(const LayoutGroup& grid, int count, float width);

/// Where the children of a grid of a given size go.
class GridCells {
public:
    /// `count` is at least 1.
    GridCells(const LayoutGroup& grid, int count, Vec2 size);

    /// The top left corner of a child's cell, from the grid's own, y down.
    Vec2 corner(int child) const;

private:
    const LayoutGroup& grid_;
    int count_;
    int along_;        ///< The axis that fills first.
    int per_line_;     ///< Cells along it before the next line begins.
    int used_[2];      ///< Columns and rows.
    int stragglers_{}; ///< The last children get a line each where a fixed number of lines would not be reached.
    Vec2 start_;
};

} // namespace gesso::ugui
