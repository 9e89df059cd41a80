#pragma once

#include "gesso/geometry.hpp"

#include <cmath>

namespace gesso::canvas {

/// The cosine and sine of an angle in degrees. Unlike the standard library's they have the same bits on every
/// platform, and they are exact at right angles.
inline Vec2 direction(float degrees) {
    const double turned = std::fmod(double{degrees}, 360);
    if (std::isnan(turned)) {
        return {1, 0};
    }
    const double quarters = std::floor(turned / 90 + 0.5);
    const double radians = (turned - 90 * quarters) * (3.14159265358979323846 / 180);
    double cosine = 1;
    double sine = 1;
    for (int power = 12; power > 0; power -= 2) { // Taylor's series by Horner's rule
        cosine = 1 - cosine * radians * radians / (power * (power - 1));
        sine = 1 - sine * radians * radians / (power * (power + 1));
    }
    Vec2 result{static_cast<float>(cosine), static_cast<float>(sine * radians)};
    for (int quarter = static_cast<int>(quarters) & 3; quarter > 0; --quarter) {
        result = {-result.y, result.x};
    }
    return result;
}

inline bool is_finite(Vec2 value) {
    return std::isfinite(value.x) && std::isfinite(value.y);
}

inline bool is_upright(const Affine& map) {
    return map.x_axis.y == 0 && map.y_axis.x == 0;
}

inline float determinant(const Affine& map) {
    return map.x_axis.x * map.y_axis.y - map.x_axis.y * map.y_axis.x;
}

/// How much longer the map makes things, on average.
inline float scale_of(const Affine& map) {
    return std::sqrt(std::abs(determinant(map)));
}

/// A map that flattens has no inverse, and gives one that is not finite.
inline Affine inverse(const Affine& map) {
    const float scale = 1 / determinant(map);
    Affine result{Vec2{map.y_axis.y, -map.x_axis.y} * scale, Vec2{-map.y_axis.x, map.x_axis.x} * scale, {}};
    result.origin = result.apply(map.origin) * -1;
    return result;
}

inline Bounds moved(const Bounds& box, Vec2 by) {
    return {box.min + by, box.max + by};
}

inline Bounds grown(const Bounds& box, Vec2 by) {
    return {box.min - by, box.max + by};
}

inline Bounds inset(const Bounds& box, const Edges& by, float scale = 1) {
    return {box.min + Vec2{by.left, by.top} * scale, box.max - Vec2{by.right, by.bottom} * scale};
}

/// The top and left edges count as inside.
inline bool holds(const Bounds& box, Vec2 point) {
    return box.min.x <= point.x && box.min.y <= point.y && point.x < box.max.x && point.y < box.max.y;
}

} // namespace gesso::canvas
