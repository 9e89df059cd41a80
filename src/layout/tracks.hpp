#pragma once

#include "core/array.hpp"

#include <string_view>

namespace gesso::layout {

struct Breadth {
    enum class Kind : uint8_t { Auto, Pixels, Percentage, Fraction };

    Kind kind = Kind::Auto;
    float value = 0;

    bool is_length() const { return kind == Kind::Pixels || kind == Kind::Percentage; }
};

struct Track {
    Breadth min;
    Breadth max;
};

/// A grid's columns or rows, with counted repeats written out.
struct TrackList {
    explicit TrackList(std::pmr::memory_resource* memory) : text(memory), tracks(memory) {}

    Array<char> text;
    Array<Track> tracks;
    uint32_t repeat_begin = 0; ///< The tracks of the auto-fill or auto-fit repeat, which stand here once.
    uint32_t repeat_count = 0;
    bool drops_empty = false; ///< Auto-fit.
};

/// Returns what is wrong with `text`, or nothing. `list` may be null, and is meaningless after a fault.
std::string_view parse_track_list(std::string_view text, TrackList* list);

} // namespace gesso::layout
