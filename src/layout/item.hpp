#pragma once

#include "core/simd.hpp"
#include "gesso/id.hpp"
#include "gesso/style.hpp"

namespace gesso::layout {

inline constexpr int x_axis = 0;
inline constexpr int y_axis = 1;

/// Far enough from 0 and infinity that dividing by a weight or a ratio stays finite.
inline constexpr float least_ratio = 1e-6F;
inline constexpr float greatest_ratio = 1e6F;

/// Unset is NaN.
constexpr bool is_set(float value) {
    return value == value;
}

/// The bits of Item::state.
enum State : uint32_t {
    Units = 0x3F,     ///< The width's Unit, and three bits up the height's.
    HasAspect = 0x24, ///< Aspect is the only unit with its third bit set.

    // Work for the next solve. A node with any of it is in the queue of its depth.
    NeedsMeasure = 1U << 6,
    NeedsDistribute = 1U << 7,
    NeedsPlace = 1U << 8,
    NeedsMove = 1U << 9,
    AnyWork = NeedsMeasure | NeedsDistribute | NeedsPlace | NeedsMove,

    // From the node's style and its parent's state. A node that wants nothing is an island: no change inside it can
    // alter its size.
    WantsWidth = 1U << 10, ///< Somebody reads the width of its content.
    WantsHeight = 1U << 11,
    WantsBaseline = 1U << 12,
    OnBaseline = 1U << 13, ///< Its row aligns it by its baseline.
    Mirrored = 1U << 14,
    Collapsed = 1U << 15, ///< It or an ancestor is.
    Absolute = 1U << 16,  ///< It is placed alone: by its own choice, by its parent's, or as the root.
    Limited = 1U << 17,   ///< It fills, and has a limit or padding that its share may break.
    WantsSize = WantsWidth | WantsHeight,
    OutOfFlow = Collapsed | Absolute,
    Derived = WantsSize | WantsBaseline | OnBaseline | Mirrored | OutOfFlow | Limited,

    // Found by measuring.
    WidthFollows = 1U << 18, ///< Its width cannot be known until the parent has given it a height.
    HeightFollows = 1U << 19,
    Follows = WidthFollows | HeightFollows,
    MeasurerInUse = 1U << 20, ///< It has a measurer, and no children in the flow to take its place.

    // Which side tables hold something for it.
    HasChildren = 1U << 21,
    HasMeasurer = 1U << 22,
    HasInsets = 1U << 23,
    HasExtras = 1U << 24,
    Adjusted = 1U << 25, ///< An offset or snapping stands between its solved rectangle and the tree's.
};

static_assert(static_cast<int>(Unit::Aspect) == 4);

constexpr uint32_t wants(int axis) {
    return WantsWidth << axis;
}
constexpr uint32_t follows(int axis) {
    return WidthFollows << axis;
}

/// All that a parent reads of a child while measuring and distributing, in half a cache line, siblings side by side.
struct alignas(16) Item {
    Vec2 value;        ///< A fraction for Percentage, a weight for Fill, otherwise the size itself.
    Vec2 contribution; ///< What it adds to a parent that hugs, margins included.
    NodeId id;
    uint32_t rules;
    uint32_t state;

    Unit unit(int axis) const { return static_cast<Unit>((state >> (3 * axis)) & 7); }
    /// Whether the parent decides its size on this axis.
    bool is_relative(int axis) const { return unit(axis) == Unit::Fill || unit(axis) == Unit::Percentage; }
};
static_assert(sizeof(Item) == 32);

/// A pair of units as coefficients, so that sizing a child takes no branch. Lanes 0 and 1 are x and y.
struct UnitTerms {
    Float4 fixed;      ///< 1 where `value` is the size. Lanes 2 and 3: 1 where it is a weight.
    Float4 percentage; ///< 1 where `value` is a fraction.
    Float4 fill;
    Float4 pixels;
    Float4 content; ///< 1 where content can give the size.
    Float4 divisor; ///< From the authored number to `value`.
    Float4 least;   ///< The authored numbers that need no correcting. Lanes 2 and 3 are for the content.
    Float4 greatest;
    Mask4 relative;
    uint32_t always_wants;
    uint32_t passes_wants; ///< A Fill child's content matters where its parent's does.
};

constexpr UnitTerms make_unit_terms(Unit width, Unit height) {
    const auto least = [](Unit unit) { return unit == Unit::Fill || unit == Unit::Aspect ? least_ratio : 0; };
    const auto greatest = [](Unit unit) { return unit == Unit::Hug ? 0 : greatest_ratio; };
    Float4 least_numbers{least(width), least(height), 0, 0};
    Float4 greatest_numbers{greatest(width), greatest(height), max_length, max_length};
    // With Aspect on both axes there is nothing to follow, so the width hugs.
    width = width == Unit::Aspect && height == Unit::Aspect ? Unit::Hug : width;
    const auto is = [](Unit unit, auto... kinds) { return ((unit == kinds) || ...); };
    const auto lanes = [&](auto... kinds) {
        return Float4{is(width, kinds...) ? 1.0F : 0.0F, is(height, kinds...) ? 1.0F : 0.0F, 0, 0};
    };
    const auto bits = [&](Unit kind) {
        return (width == kind ? wants(x_axis) : 0) | (height == kind ? wants(y_axis) : 0);
    };
    const auto relative = [&](Unit unit) { return is(unit, Unit::Fill, Unit::Percentage); };
    const auto divisor = [](Unit unit) { return unit == Unit::Percentage ? 100.0F : 1.0F; };
    return {.fixed = Float4{relative(width) ? 0.0F : 1.0F, relative(height) ? 0.0F : 1.0F,
                            width == Unit::Fill ? 1.0F : 0.0F, height == Unit::Fill ? 1.0F : 0.0F},
            .percentage = lanes(Unit::Percentage),
            .fill = lanes(Unit::Fill),
            .pixels = lanes(Unit::Pixels),
            .content = lanes(Unit::Hug, Unit::Fill),
            .divisor = Float4{divisor(width), divisor(height), 1, 1},
            .least = least_numbers,
            .greatest = greatest_numbers,
            .relative = Mask4{relative(width) ? -1 : 0, relative(height) ? -1 : 0, 0, 0},
            .always_wants = bits(Unit::Hug),
            .passes_wants = bits(Unit::Fill)};
}

inline constexpr auto all_unit_terms = [] {
    constexpr int last = static_cast<int>(Unit::Aspect);
    std::array<UnitTerms, last * 8 + last + 1> table{};
    for (size_t units = 0; units < table.size(); ++units) {
        table[units] = make_unit_terms(static_cast<Unit>(units & 7), static_cast<Unit>(units >> 3));
    }
    return table;
}();

inline const UnitTerms& unit_terms(uint32_t state) {
    return all_unit_terms[state & Units];
}

inline Float4 lanes(Vec2 value) {
    return Float4{value.x, value.y, 0, 0};
}
inline Vec2 to_vec2(Float4 value) {
    return {value[0], value[1]};
}
/// Lanes 0 and 1 of each.
inline Float4 join(Float4 low, Float4 high) {
    return shuffle<0, 1, 4, 5>(low, high);
}
/// Setting a lane in memory instead would stall the next read of the whole.
template <int Lane>
Float4 with_lane(Float4 vector, float value) {
    static_assert(Lane == x_axis || Lane == y_axis);
    return shuffle<(Lane == x_axis ? 4 : 0), (Lane == y_axis ? 4 : 1), 2, 3>(vector, splat(value));
}
/// Lanes 2 and 3, in both halves.
inline Float4 high_half(Float4 value) {
    return shuffle<2, 3, 2, 3>(value, value);
}
/// 1 in the axis's lane.
inline constexpr std::array<Float4, 2> axis_lane{Float4{1, 0, 0, 0}, Float4{0, 1, 0, 0}};

} // namespace gesso::layout
