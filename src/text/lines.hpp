#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

// Filling lines and fitting boxes, for Gesso's text and for Unity's. They differ in where a line may break and in how
// the pen moves, so each brings its own items.
namespace gesso::text {

enum BreakFlag : uint8_t {
    Hangs = 1,       ///< A space: at the end of a line it takes no room.
    BreakBefore = 2, ///< A line may start here.
    Joined = 4,      ///< Stays with the item before it even in a word too long for its line.
    EndsLine = 8,
};

enum class LineEnd : uint8_t { EndOfText, Forced, BetweenWords, InsideWord };

struct Line {
    uint32_t begin = 0;
    uint32_t end = 0; ///< Where the next line begins.
    float width = 0;  ///< Without hanging spaces.
    LineEnd ending = LineEnd::EndOfText;
};

/// The longest line from `begin` that is no wider than `limit`. It holds at least one item, if any is left. An item
/// has `flags`, `right_edge(pen)` and `pen_after(pen)`.
template <class Item>
Line fill_line(std::span<const Item> items, uint32_t begin, float limit, float pen = 0) {
    Line at_word{begin, begin, 0, LineEnd::BetweenWords};
    Line at_letter{begin, begin, 0, LineEnd::InsideWord};
    float width = 0;
    for (uint32_t index = begin; index < items.size(); ++index) {
        const Item& item = items[index];
        if ((item.flags & EndsLine) != 0) {
            return {begin, index + 1, width, LineEnd::Forced};
        }
        if ((item.flags & Joined) == 0) {
            Line& candidate = (item.flags & BreakBefore) != 0 ? at_word : at_letter;
            candidate.end = index;
            candidate.width = width;
        }
        if ((item.flags & Hangs) == 0) {
            width = item.right_edge(pen);
            if (width > limit && std::max(at_word.end, at_letter.end) > begin) {
                return at_word.end > begin ? at_word : at_letter;
            }
        }
        pen = item.pen_after(pen);
    }
    return {begin, static_cast<uint32_t>(items.size()), width, LineEnd::EndOfText};
}

/// Shortens `line` until `room` more fits within `limit`, and returns it without hanging spaces.
template <class Item>
Line shorten_line(std::span<const Item> items, const Line& line, float limit, float room, float pen = 0) {
    Line shortened{line.begin, line.begin, pen, line.ending};
    for (uint32_t index = line.begin; index < line.end; ++index) {
        const Item& item = items[index];
        pen = item.pen_after(pen);
        if (pen + room > limit) {
            break;
        }
        const bool ends_letter = index + 1 == line.end || (items[index + 1].flags & Joined) == 0;
        if (ends_letter && (item.flags & (Hangs | EndsLine)) == 0) {
            shortened.end = index + 1;
            shortened.width = pen;
        }
    }
    return shortened;
}

/// The largest of `largest`, the multiples of `step` below it, and `smallest`, for which `fits(size)`; `smallest` if
/// there is none.
template <class Fits>
float largest_fitting_size(float smallest, float largest, float step, Fits fits) {
    if (!(smallest < largest) || fits(largest)) {
        return largest;
    }
    // Beyond this a float cannot count steps.
    constexpr float max_steps = 1 << 22;
    float fitting = std::floor(smallest / step);
    float too_large = std::min(std::ceil(largest / step), max_steps);
    while (too_large - fitting > 1) {
        const float middle = std::floor((fitting + too_large) / 2);
        (fits(middle * step) ? fitting : too_large) = middle;
    }
    return std::max(fitting * step, smallest);
}

} // namespace gesso::text
