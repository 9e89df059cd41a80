#include "layout/grid_cells.hpp"

namespace gesso::layout {

namespace {

constexpr uint32_t no_room = UINT32_MAX;

/// The cells from `begin` up to `end` that lie in word number `word`.
uint64_t cells_in_word(uint32_t word, uint32_t begin, uint32_t end) {
    const uint64_t from = word == begin / 64 ? ~uint64_t{0} << (begin % 64) : ~uint64_t{0};
    return word == (end - 1) / 64 ? from & (~uint64_t{0} >> (63 - (end - 1) % 64)) : from;
}

/// The track that the item names on an axis, from 1, or 0.
uint32_t named(const GridItem& item, int axis) {
    return item.rules->spec.cell[axis];
}

} // namespace

std::array<uint32_t, 2> GridCells::assign(std::array<uint32_t, 2> template_tracks, GridFlow flow) {
    along_ = flow == GridFlow::Row || flow == GridFlow::RowDense ? x_axis : y_axis;
    across_ = 1 - along_;
    const bool dense = flow == GridFlow::RowDense || flow == GridFlow::ColumnDense;

    line_length_ = std::max(template_tracks[along_], 1U);
    uint64_t growth = 0; // Children that name only their line can lengthen it.
    uint64_t depth = 0;  // The lines that they would need, were each on its own.
    bool any_names_line = false;
    bool any_names_cell = false;
    const int along = along_;
    uint32_t length = line_length_;
    for (const GridItem& item : items) {
        length = std::max(length, item.span[along]);
        depth += item.span[1 - along];
        if ((named(item, x_axis) | named(item, y_axis)) != 0) [[unlikely]] {
            length = std::max(length, std::max(named(item, along), 1U) - 1 + item.span[along]);
            any_names_cell = true;
            any_names_line = any_names_line || named(item, across_) != 0;
            growth += named(item, along) == 0 ? item.span[along] : 0;
        }
    }
    line_length_ = length;
    words_ = static_cast<uint32_t>(std::min<uint64_t>(line_length_ + growth, max_line_length) + 63) / 64;
    lines_ = 0;
    taken_.clear();

    if (any_names_line) {
        assign_within_lines(dense);
    }
    if (any_names_cell || dense || words_ > 1 || depth > max_lines) {
        assign_rest(dense);
    } else {
        assign_in_order(static_cast<uint32_t>(depth));
    }

    template_tracks[along_] = items.empty() ? template_tracks[along_] : line_length_;
    template_tracks[across_] = std::max(template_tracks[across_], lines_);
    return template_tracks;
}

void GridCells::assign_within_lines(bool dense) {
    for (GridItem& item : items) {
        if (named(item, across_) != 0 && named(item, along_) != 0) {
            take(item, {named(item, across_) - 1, named(item, along_) - 1});
        }
    }
    cursors_.clear();
    for (GridItem& item : items) {
        if (named(item, across_) != 0 && named(item, along_) == 0) {
            const uint32_t line = named(item, across_) - 1;
            cursors_.resize(std::max<size_t>(cursors_.size(), line + 1));
            const uint32_t length = std::min(words_ * 64, max_line_length);
            const uint32_t found = find_in_line(item, {line, dense ? 0 : cursors_[line]}, length);
            take(item, {line, std::min(found, length - item.span[along_])});
            cursors_[line] = item.start[along_] + item.span[along_];
            line_length_ = std::max(line_length_, cursors_[line]);
        }
    }
}

/// What assign_rest does, for the usual grid: no child names a cell, and a line is one word. Only earlier children
/// reach into later lines, so a cell that is free in one line is free in all below it.
void GridCells::assign_in_order(uint32_t most_lines) {
    taken_.resize_for_overwrite(most_lines + 1);
    uint64_t* taken = taken_.data();
    const int along = along_;
    const uint64_t whole_line = cells_in_word(0, 0, line_length_);
    uint64_t free = whole_line; // In the current line, from the cursor on.
    uint32_t line = 0;
    uint32_t lines = 1;
    for (GridItem& item : items) {
        const uint32_t length = item.span[along];
        uint64_t starts = 0;
        for (;;) {
            starts = free;
            for (uint32_t cell = 1; cell < length; ++cell) {
                starts &= free >> cell;
            }
            if (starts != 0) {
                break;
            }
            ++line;
            free = line < lines ? whole_line & ~taken[line] : whole_line;
        }
        const auto cell = static_cast<uint32_t>(std::countr_zero(starts));
        const uint64_t from = ~uint64_t{0} << cell;
        const uint64_t beyond = from << (length - 1) << 1;
        free &= beyond;
        item.start[along] = cell;
        item.start[1 - along] = line;
        const uint32_t end = line + item.span[1 - along];
        for (uint32_t below = line + 1; below < end; ++below) {
            taken[below] = (below < lines ? taken[below] : 0) | (from & ~beyond);
        }
        lines = std::max(lines, end);
    }
    lines_ = items.empty() ? 0 : lines;
}

void GridCells::assign_rest(bool dense) {
    if (!dense) {
        Cursor cursor;
        for (GridItem& item : items) {
            if (named(item, across_) == 0) {
                cursor = find_room(item, cursor);
                take(item, cursor);
                cursor.cell += item.span[along_];
            }
        }
        return;
    }
    // Dense packing searches from the start, but cells only fill: where a shape last fitted, it fits no earlier now.
    struct Shape {
        uint32_t key = 0;
        Cursor last;
    };
    std::array<Shape, 61> shapes;
    for (GridItem& item : items) {
        if (named(item, across_) == 0) {
            const uint32_t key = named(item, along_) << 20 | item.span[along_] << 10 | item.span[across_];
            Shape& shape = shapes[key % shapes.size()];
            shape = {key, find_room(item, shape.key == key ? shape.last : Cursor{})};
            take(item, shape.last);
        }
    }
}

inline GridCells::Cursor GridCells::find_room(const GridItem& item, Cursor from) const {
    uint32_t first = 0;
    uint32_t length = line_length_;
    if (named(item, along_) != 0) {
        first = named(item, along_) - 1;
        length = first + item.span[along_];
        from = {from.line + (first < from.cell ? 1 : 0), first};
    }
    for (; from.line + item.span[across_] <= max_lines; from = {from.line + 1, first}) {
        if (const uint32_t cell = find_in_line(item, from, length); cell != no_room) {
            return {from.line, cell};
        }
    }
    return {max_lines - item.span[across_], first};
}

inline uint32_t GridCells::find_in_line(const GridItem& item, Cursor from, uint32_t length) const {
    const uint32_t end_line = std::min(from.line + item.span[across_], lines_);
    for (uint32_t cell = from.cell; cell + item.span[along_] <= length;) {
        // Skips past the last taken cell under the item.
        const uint32_t end = cell + item.span[along_];
        uint32_t next = cell;
        for (uint32_t word = cell / 64; word <= (end - 1) / 64; ++word) {
            uint64_t taken = 0;
            for (uint32_t line = from.line; line < end_line; ++line) {
                taken |= taken_[size_t{line} * words_ + word];
            }
            taken &= cells_in_word(word, cell, end);
            next = taken != 0 ? word * 64 + static_cast<uint32_t>(std::bit_width(taken)) : next;
        }
        if (next == cell) {
            return cell;
        }
        cell = next;
    }
    return no_room;
}

inline void GridCells::take(GridItem& item, Cursor at) {
    item.start[along_] = at.cell;
    item.start[across_] = at.line;
    const uint32_t end_line = at.line + item.span[across_];
    if (end_line > lines_) {
        lines_ = end_line;
        taken_.resize(size_t{lines_} * words_);
    }
    const uint32_t end = at.cell + item.span[along_];
    for (uint32_t word = at.cell / 64; word <= (end - 1) / 64; ++word) {
        const uint64_t cells = cells_in_word(word, at.cell, end);
        for (uint32_t line = at.line; line < end_line; ++line) {
            taken_[size_t{line} * words_ + word] |= cells;
        }
    }
}

} // namespace gesso::layout
