#pragma once

#include "gesso/geometry.hpp"

#include <cstdint>

// What a node wants from layout. docs/layout.md gives the rules in full.
//
// No value is an error. NaN means the default, a negative size, gap or padding means 0, and any length is cut to
// max_length.
namespace gesso {

inline constexpr float max_length = 1e9F;
/// The most tracks in a grid template, and the highest column, row or span that an item can name.
inline constexpr uint16_t max_grid_lines = 1000;
/// An offset that is not given.
inline constexpr float unset = std::numeric_limits<float>::quiet_NaN();

enum class Unit : uint8_t { Hug, Pixels, Fill, Percentage, Aspect };

/// A width or a height. It includes padding and excludes margin. A plain number is pixels.
struct Size {
    Unit unit = Unit::Hug;
    float value = 0;

    constexpr Size() = default;
    constexpr Size(float pixels) : unit(Unit::Pixels), value(pixels) {}
    constexpr Size(Unit size_unit, float size_value) : unit(size_unit), value(size_value) {}

    friend constexpr bool operator==(Size, Size) = default;
};

/// Content plus padding.
constexpr Size hug() {
    return {};
}
/// Along the parent's axis, a share by weight of what the others leave. Across it, or in a grid cell, all the room.
constexpr Size fill(float weight = 1) {
    return {Unit::Fill, weight};
}
/// Of the parent's size inside its padding: 50 is half.
constexpr Size percent(float percentage) {
    return {Unit::Percentage, percentage};
}
/// From the other axis, so that width divided by height is `ratio`.
constexpr Size aspect(float ratio) {
    return {Unit::Aspect, ratio};
}

/// The space between neighbours, across and down.
struct Gap {
    float x = 0;
    float y = 0;

    constexpr Gap() = default;
    constexpr Gap(float both) : x(both), y(both) {}
    constexpr Gap(float across, float down) : x(across), y(down) {}

    friend constexpr bool operator==(Gap, Gap) = default;
};

/// Custom needs Layout::set_custom_layout, and is a Column without it.
enum class Arrangement : uint8_t { Column, Row, Grid, Absolute, Custom };
enum class Justify : uint8_t { Start, Center, End, Between, Around, Evenly };
/// Auto is the parent's `align` for `align_self`, and Start for `align`. Baseline acts in rows, and is Start elsewhere.
enum class Align : uint8_t { Auto, Start, Center, End, Baseline };
/// An Absolute node takes no room from its siblings. A Collapsed one, and all below it, is not laid out.
enum class Placement : uint8_t { Flow, Absolute, Collapsed };
/// RightToLeft mirrors how a node places its children, so that `left` everywhere means where reading starts.
enum class Direction : uint8_t { Inherit, LeftToRight, RightToLeft };
enum class GridFlow : uint8_t { Row, Column, RowDense, ColumnDense };

struct Style {
    Size width;
    Size height;
    Vec2 content; ///< The node's own size, as an image would give it. Ignored while it has children in the flow.

    Arrangement layout = Arrangement::Column;
    bool wrap = false;
    bool reverse = false;
    Justify justify = Justify::Start;
    Align align = Align::Auto;
    Align align_self = Align::Auto;
    Placement placement = Placement::Flow;
    Direction direction = Direction::Inherit;

    Edges padding;
    Edges margin;
    Gap gap;

    float min_width = 0; ///< Limits hold for every unit, and the minimum wins.
    float min_height = 0;
    float max_width = unbounded;
    float max_height = unbounded;

    uint16_t column = 0; ///< The grid cell, from 1. 0 takes the next free one.
    uint16_t row = 0;
    uint16_t column_span = 1;
    uint16_t row_span = 1;
    GridFlow flow = GridFlow::Row;

    float top = unset; ///< For absolute nodes, from the parent's outer edge.
    float right = unset;
    float bottom = unset;
    float left = unset;
    Vec2 offset; ///< Added to the position after layout, so it moves no sibling.
};

} // namespace gesso
