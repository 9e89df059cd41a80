#pragma once

#include <algorithm>
#include <limits>

// The origin is the top left and y runs down.
namespace gesso {

inline constexpr float unbounded = std::numeric_limits<float>::infinity();

struct Vec2 {
    float x = 0;
    float y = 0;

    /// Axis 0 is x and axis 1 is y.
    constexpr float& operator[](int axis) { return axis == 0 ? x : y; }
    constexpr float operator[](int axis) const { return axis == 0 ? x : y; }

    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, float scale) { return {a.x * scale, a.y * scale}; }
    friend constexpr bool operator==(Vec2, Vec2) = default;
};

/// A corner and a size: what layout gives.
struct Rect {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;

    constexpr Vec2 position() const { return {x, y}; }
    constexpr Vec2 size() const { return {width, height}; }
    friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// Two corners: what overlap and clipping use. The default holds nothing, so that it can start a union.
struct Bounds {
    Vec2 min{unbounded, unbounded};
    Vec2 max{-unbounded, -unbounded};

    static constexpr Bounds of(const Rect& rect) { return {rect.position(), rect.position() + rect.size()}; }

    constexpr bool has_area() const { return min.x < max.x && min.y < max.y; }
    constexpr Vec2 size() const { return max - min; }

    /// Touching edges do not overlap.
    constexpr bool overlaps(const Bounds& other) const {
        return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y;
    }
    constexpr Bounds united(const Bounds& other) const {
        return {{std::min(min.x, other.min.x), std::min(min.y, other.min.y)},
                {std::max(max.x, other.max.x), std::max(max.y, other.max.y)}};
    }
    constexpr Bounds intersected(const Bounds& other) const {
        return {{std::max(min.x, other.min.x), std::max(min.y, other.min.y)},
                {std::min(max.x, other.max.x), std::min(max.y, other.max.y)}};
    }
    friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

/// A distance at each side, in CSS order.
struct Edges {
    float top = 0;
    float right = 0;
    float bottom = 0;
    float left = 0;

    constexpr Edges() = default;
    constexpr Edges(float all) : Edges(all, all, all, all) {}
    constexpr Edges(float top_edge, float right_edge, float bottom_edge, float left_edge)
        : top(top_edge), right(right_edge), bottom(bottom_edge), left(left_edge) {}

    friend constexpr bool operator==(const Edges&, const Edges&) = default;
};

/// A 2D affine map: a point goes to `x_axis * x + y_axis * y + origin`.
struct Affine {
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    Vec2 origin{0, 0};

    constexpr Vec2 apply(Vec2 point) const { return x_axis * point.x + y_axis * point.y + origin; }

    /// The box around the mapped corners.
    constexpr Bounds apply(const Bounds& box) const {
        Bounds result;
        for (const Vec2 corner : {box.min, Vec2{box.max.x, box.min.y}, Vec2{box.min.x, box.max.y}, box.max}) {
            const Vec2 point = apply(corner);
            result = result.united({point, point});
        }
        return result;
    }

    /// The map that applies `inner` first.
    friend constexpr Affine operator*(const Affine& outer, const Affine& inner) {
        return {outer.x_axis * inner.x_axis.x + outer.y_axis * inner.x_axis.y,
                outer.x_axis * inner.y_axis.x + outer.y_axis * inner.y_axis.y, outer.apply(inner.origin)};
    }
    friend constexpr bool operator==(const Affine&, const Affine&) = default;
};

} // namespace gesso
