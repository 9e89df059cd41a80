#pragma once

#include "canvas/math.hpp"
#include "core/simd.hpp"

namespace gesso::canvas {

/// A Bounds in one vector register, for the loops that cull every part.
struct Extent {
    /// Holds nothing.
    Extent() : edges{unbounded, unbounded, -unbounded, -unbounded} {}
    Extent(const Bounds& box) : edges(load4(&box)) {}
    explicit Extent(Float4 lanes) : edges(lanes) {}
    /// From (0, 0).
    static Extent of_size(Vec2 size) { return Extent(Float4{0, 0, size.x, size.y}); }
    static Extent of_size(const Rect& rect) { return Extent(shuffle<0, 1, 6, 7>(Float4{}, load4(&rect))); }

    Bounds bounds() const { return std::bit_cast<Bounds>(edges); }
    Vec2 size() const { return {edges[2] - edges[0], edges[3] - edges[1]}; }
    bool has_area() const { return (lane_bits(edges < swapped()) & 3) == 3; }
    float area() const { return has_area() ? size().x * size().y : 0; }

    /// Touching edges do not overlap.
    bool overlaps(Extent other) const {
        return lane_bits(shuffle<0, 1, 4, 5>(edges, other.edges) < shuffle<2, 3, 6, 7>(other.edges, edges)) == 15;
    }
    bool encloses(Extent inner) const { return lane_bits(ends(edges, inner.edges) <= ends(inner.edges, edges)) == 15; }
    friend bool operator==(Extent a, Extent b) { return lane_bits(a.edges != b.edges) == 0; }

    Extent united(Extent other) const { return Extent(ends(min(other.edges, edges), max(other.edges, edges))); }
    Extent intersected(Extent other) const { return Extent(ends(max(other.edges, edges), min(other.edges, edges))); }
    Extent moved(Vec2 by) const { return Extent(edges + twice(by)); }
    Extent from(Vec2 origin) const { return Extent(edges - twice(origin)); }
    Extent grown(Vec2 by) const { return Extent(ends(edges - twice(by), edges + twice(by))); }

    /// Rounds to 1/256 of a pixel as a rasteriser does, so that edges which touch on screen touch here too.
    Extent snapped() const {
        const Float4 rounder = splat(49152); // Floats of this size lie 1/256 apart.
        return Extent((edges + rounder) - rounder);
    }

    /// The snapped box around the mapped corners.
    Extent mapped(const Affine& map) const {
        const Float4 axes = load4(&map);
        const Float4 across = shuffle<0, 0, 2, 2>(edges, edges) * shuffle<0, 1, 0, 1>(axes, axes);
        const Float4 down = shuffle<1, 1, 3, 3>(edges, edges) * shuffle<2, 3, 2, 3>(axes, axes);
        return Extent(Extent(across).in_order() + Extent(down).in_order() + twice(map.origin)).snapped();
    }

    Float4 edges; ///< Left, top, right, bottom.

private:
    static Float4 twice(Vec2 point) { return Float4{point.x, point.y, point.x, point.y}; }
    static Float4 ends(Float4 low, Float4 high) { return shuffle<0, 1, 6, 7>(low, high); }
    Float4 swapped() const { return shuffle<2, 3, 0, 1>(edges, edges); }
    Float4 in_order() const { return ends(min(edges, swapped()), max(edges, swapped())); }
};

} // namespace gesso::canvas
