#pragma once

#include "layout/rules.hpp"

namespace gesso::layout {

/// A grid's child and the tracks that it covers.
struct GridItem {
    Item* item;
    const Rules* rules;
    std::array<uint32_t, 2> start; ///< From 0.
    std::array<uint32_t, 2> span;
};

/// Gives each child of a grid its cell, by the auto-placement of CSS Grid, section 8.5.
class GridCells {
public:
    /// Lines that the flow fills one after another, and cells in each. A child that finds no room within these shares
    /// the last.
    static constexpr uint32_t max_lines = 1'000'000;
    static constexpr uint32_t max_line_length = 2 * max_grid_lines;

    explicit GridCells(std::pmr::memory_resource* memory) : items(memory), taken_(memory), cursors_(memory) {}

    /// Sets every item's `start`, given how many tracks the templates have. Returns how many the grid has.
    std::array<uint32_t, 2> assign(std::array<uint32_t, 2> template_tracks, GridFlow flow);

    Array<GridItem> items;

private:
    struct Cursor {
        uint32_t line = 0;
        uint32_t cell = 0;
    };

    void assign_within_lines(bool dense);
    void assign_in_order(uint32_t most_lines);
    void assign_rest(bool dense);
    Cursor find_room(const GridItem& item, Cursor from) const;
    uint32_t find_in_line(const GridItem& item, Cursor from, uint32_t length) const;
    void take(GridItem& item, Cursor at);

    int along_ = x_axis; ///< The axis along a line: x when the flow fills rows.
    int across_ = y_axis;
    uint32_t line_length_ = 0;
    uint32_t lines_ = 0;
    uint32_t words_ = 0;      ///< In each line of `taken_`.
    Array<uint64_t> taken_;   ///< A bit a cell.
    Array<uint32_t> cursors_; ///< By line.
};

} // namespace gesso::layout
