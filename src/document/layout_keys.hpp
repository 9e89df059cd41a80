#pragma once

#include "document/values.hpp"
#include "gesso/document.hpp"

#include <array>

namespace gesso::document {

/// A built-in arrangement, or the name of a custom one.
struct ArrangementValue {
    static constexpr std::array<std::string_view, 4> words{"column", "row", "grid", "absolute"};

    Arrangement& field;
    std::string_view& custom_name;
    const CustomLayouts* customs;

    MaybeFault read(const Json& json) const;
    std::string write() const;
    std::string schema() const;
};

/// What a document says of one node's name and layout.
struct LayoutKeys {
    std::string_view name;
    Style style;
    std::string_view columns;
    std::string_view rows;
    std::string_view custom_name;
    const CustomLayouts* customs = nullptr;

    /// Fails if the node has a custom layout that `customs` does not name.
    bool take_from(const Layout& layout, NodeId node);
    void give_to(Layout& layout, NodeId node) const;

    template <class Visit>
    void each_key(Visit&& key) {
        static constexpr WordList justifies{"start", "center", "end", "between", "around", "evenly"};
        static constexpr WordList aligns{"auto", "start", "center", "end", "baseline"};
        static constexpr WordList placements{"flow", "absolute", "collapsed"};
        static constexpr WordList directions{"inherit", "ltr", "rtl"};
        static constexpr WordList flows{"row", "column", "row dense", "column dense"};

        key("name", Text{name}, "Names the node in reports and in code.");
        key("layout", ArrangementValue{style.layout, custom_name, customs}, "How the children are arranged.");
        key("width", SizeValue{style.width}, "Includes padding and excludes margin.");
        key("height", SizeValue{style.height}, "Includes padding and excludes margin.");
        key("min_width", number(style.min_width), "Holds for every unit, and wins over the maximum.");
        key("max_width", number(style.max_width), "Holds for every unit.");
        key("min_height", number(style.min_height), "Holds for every unit, and wins over the maximum.");
        key("max_height", number(style.max_height), "Holds for every unit.");
        key("content", pair(style.content, "[width, height]"), "A leaf's own size.");
        key("padding", numbers(style.padding, sides), "Inside the node: one number, or top, right, bottom and left.");
        key("margin", numbers(style.margin, sides, any_sign), "Outside the node, in the same form as padding.");
        key("gap", numbers(style.gap, "[x, y]"), "Between children: one number, or x and y.");
        key("justify", Word<Justify>{style.justify, justifies}, "Where spare room goes along the axis.");
        key("align", Word<Align>{style.align, aligns}, "Where children sit across the axis.");
        key("align_self", Word<Align>{style.align_self, aligns}, "Overrides the parent's align.");
        key("wrap", Flag{style.wrap}, "Starts a new line when a child does not fit.");
        key("reverse", Flag{style.reverse}, "Mirrors the axis.");
        key("direction", Word<Direction>{style.direction, directions}, "rtl mirrors how children are placed.");
        key("placement", Word<Placement>{style.placement, placements}, "Absolute and collapsed nodes take no room.");
        key("left", number(style.left, any_sign), "For an absolute node, from the parent's outer edge.");
        key("top", number(style.top, any_sign), "For an absolute node, from the parent's outer edge.");
        key("right", number(style.right, any_sign), "For an absolute node, from the parent's outer edge.");
        key("bottom", number(style.bottom, any_sign), "For an absolute node, from the parent's outer edge.");
        key("offset", pair(style.offset, "[x, y]", any_sign), "Moves the node and no sibling.");
        key("columns", Tracks{columns}, "A grid's columns, as in \"120 25% auto 2fr repeat(3, minmax(80, 1fr))\".");
        key("rows", Tracks{rows}, "A grid's rows, in the same form as columns.");
        key("flow", Word<GridFlow>{style.flow, flows}, "The order in which a grid fills its cells.");
        key("column", Whole<uint16_t>{style.column, 1, max_grid_lines}, "The grid column, from 1.");
        key("row", Whole<uint16_t>{style.row, 1, max_grid_lines}, "The grid row, from 1.");
        key("column_span", Whole<uint16_t>{style.column_span, 1, max_grid_lines}, "How many columns it covers.");
        key("row_span", Whole<uint16_t>{style.row_span, 1, max_grid_lines}, "How many rows it covers.");
    }
};

} // namespace gesso::document
