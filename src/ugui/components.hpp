#pragma once

#include "core/tree.hpp"

// uGUI's layout components as plain data. Values keep Unity's conventions: y runs up, and enumerations have the
// numbers that Unity saves.
namespace gesso::ugui {

/// The part of a RectTransform that places a rectangle in its parent's, and that layout may drive.
struct Anchoring {
    Vec2 anchor_min{0.5F, 0.5F};
    Vec2 anchor_max{0.5F, 0.5F};
    Vec2 position;   ///< Of the pivot, from the anchors.
    Vec2 size_delta; ///< Added to the distance between the anchors.
    Vec2 pivot{0.5F, 0.5F};

    Vec2 size_in(Vec2 parent_size) const { return parent_size * (anchor_max - anchor_min) + size_delta; }

    /// The rectangle's top left corner from its parent's, y down.
    Vec2 corner_in(Vec2 parent_size, Vec2 size) const {
        const Vec2 anchor = anchor_min + (anchor_max - anchor_min) * pivot;
        return {parent_size.x * anchor.x + position.x - size.x * pivot.x,
                parent_size.y * (1 - anchor.y) - position.y - size.y * (1 - pivot.y)};
    }
    friend bool operator==(const Anchoring&, const Anchoring&) = default;
};

/// A negative size means "no opinion".
struct LayoutElement {
    Vec2 min{-1, -1};
    Vec2 preferred{-1, -1};
    Vec2 flexible{-1, -1};
    int priority = 1;
    bool ignore_layout = false; ///< Counts even while the component is disabled.
    bool enabled = true;
};

enum class Arrangement : uint8_t { Horizontal, Vertical, Grid };
enum class GridConstraint : uint8_t { Flexible, FixedColumns, FixedRows };

/// A HorizontalLayoutGroup, VerticalLayoutGroup or GridLayoutGroup. Pairs are indexed by axis.
struct LayoutGroup {
    Arrangement arrangement = Arrangement::Horizontal;
    Edges padding;
    Vec2 spacing;
    Vec2 alignment; ///< 0 at the left or top, 1 at the right or bottom.

    // Rows and columns.
    bool controls_size[2] = {true, true};
    bool expands[2] = {true, true};
    bool uses_scale[2] = {false, false};
    bool reverse = false;

    // Grids.
    Vec2 cell_size{100, 100};
    bool starts_at_far_side[2] = {false, false};
    bool fills_columns_first = false;
    GridConstraint constraint = GridConstraint::Flexible;
    int constraint_count = 2;

    float padding_along(int axis) const {
        return axis == 0 ? padding.left + padding.right : padding.top + padding.bottom;
    }
};

/// One axis of a ContentSizeFitter.
enum class Fit : uint8_t { Unconstrained, Min, Preferred };

enum class AspectMode : uint8_t { None, WidthControlsHeight, HeightControlsWidth, FitInParent, EnvelopeParent };

enum class Direction : uint8_t { LeftToRight, RightToLeft, BottomToTop, TopToBottom };

struct Slider {
    NodeIndex fill = no_node;
    NodeIndex handle = no_node;
    Direction direction = Direction::LeftToRight;
    float min = 0;
    float max = 1;
    float value = 0;
    bool whole_numbers = false;
    bool fills_by_amount = false; ///< The fill is a Filled Image: it keeps its size and shows fraction() of itself.

    /// How far the value is from min to max, from 0 to 1.
    float fraction() const;
};

struct Scrollbar {
    NodeIndex handle = no_node;
    Direction direction = Direction::LeftToRight;
    float value = 0;
    float size = 0.2F;
    int steps = 0;
};

enum class BarVisibility : uint8_t { Permanent, AutoHide, AutoHideAndExpandViewport };

struct ScrollRect {
    struct Axis {
        bool scrolls = true;
        NodeIndex bar = no_node;
        BarVisibility visibility = BarVisibility::Permanent;
        float bar_spacing = 0;
    };

    NodeIndex content = no_node;
    NodeIndex viewport = no_node; ///< Without one, the ScrollRect's own rectangle is the view.
    bool restricted = true;       ///< Elastic or clamped: the content comes to rest against the view's edges.
    Axis axes[2];
};

} // namespace gesso::ugui
