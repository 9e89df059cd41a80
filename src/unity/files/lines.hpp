#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

// The two loops that touch every byte of a file, vectorised for the processor at hand.
namespace gesso::unity {

struct MarkedLine {
    uint32_t offset;
    int number; ///< From 1.
};

/// Finds the lines that may be an object's header or a conflict marker: the first, and those that start with `-`, `<`
/// or `>`. The last entry is the end of the text, numbered as a line after the last.
std::vector<MarkedLine> find_marked_lines(std::string_view text, uint32_t begin);

struct Line {
    uint32_t content; ///< The first byte that is not a space.
    uint32_t indent;
    uint32_t colon; ///< The first colon; at or past `end` if there is none.
    uint32_t end;   ///< Of the line's text: the line feed, or the end of the range.
};

/// Describes each line of text[begin, end) and returns how many there are. `lines` must have room for them all.
size_t split_lines(std::string_view text, uint32_t begin, uint32_t end, Line* lines);

} // namespace gesso::unity
