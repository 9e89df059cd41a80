#include "ugui/flatten.hpp"

#include <cmath>

namespace gesso::ugui {

namespace {

Vec3 turn(const Pose& pose, const Vec3& vector) {
    Vec3 result{};
    for (size_t i = 0; i < 3; ++i) {
        result[i] = pose.axes[0][i] * vector[0] + pose.axes[1][i] * vector[1] + pose.axes[2][i] * vector[2];
    }
    return result;
}

Vec2 seen_along_z(const Vec3& vector) {
    return {vector[0], vector[1]};
}

Pose rotate_and_scale(const Orientation& orientation) {
    // Turning y over mirrors the rotation, which negates the other two parts of its axis.
    const auto [up_x, y, up_z, w] = orientation.rotation;
    const float x = -up_x;
    const float z = -up_z;
    const float length_squared = x * x + y * y + z * z + w * w;
    const float k = std::isnormal(length_squared) ? 2 / length_squared : 0;
    Pose pose;
    if (k != 0) {
        pose.axes = {{{1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)},
                      {k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)},
                      {k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)}}};
    }
    for (size_t axis = 0; axis < 3; ++axis) {
        for (float& part : pose.axes[axis]) {
            // A saved quarter or half turn is a little off, which must not read as a tilt.
            part = std::abs(part) < 1e-6F ? 0 : part * orientation.scale[axis];
        }
    }
    return pose;
}

/// The step in the parent's plane that looks like one step along its z axis. None if the parent is seen edge on.
Vec2 apparent_z(const Pose& parent) {
    const Vec2 x = seen_along_z(parent.axes[0]);
    const Vec2 y = seen_along_z(parent.axes[1]);
    const Vec2 z = seen_along_z(parent.axes[2]);
    const float determinant = x.x * y.y - x.y * y.x;
    if (z == Vec2{} || !std::isnormal(determinant)) {
        return {};
    }
    return Vec2{z.x * y.y - z.y * y.x, x.x * z.y - x.y * z.x} * (1 / determinant);
}

} // namespace

Flattened flatten(const Pose& parent, const Orientation& orientation, const Rect& rect, Vec2 pivot) {
    Pose own;
    own.origin = {rect.x, rect.y, orientation.z};
    if (orientation != Orientation{}) {
        own.axes = rotate_and_scale(orientation).axes;
        const Vec3 to_pivot{rect.width * pivot.x, rect.height * (1 - pivot.y), 0};
        const Vec3 turned = turn(own, to_pivot);
        for (size_t i = 0; i < 3; ++i) {
            own.origin[i] += to_pivot[i] - turned[i];
        }
    }

    Flattened result;
    const Vec3 offset = turn(parent, own.origin);
    for (size_t i = 0; i < 3; ++i) {
        result.pose.axes[i] = turn(parent, own.axes[i]);
        result.pose.origin[i] = parent.origin[i] + offset[i];
    }
    const Vec2 lean = apparent_z(parent);
    const auto in_parent = [&](const Vec3& vector) { return seen_along_z(vector) + lean * vector[2]; };
    result.local = {in_parent(own.axes[0]), in_parent(own.axes[1]), in_parent(own.origin)};

    const float half_across = result.pose.axes[0][2] * rect.width / 2;
    const float half_down = result.pose.axes[1][2] * rect.height / 2;
    const float centre = result.pose.origin[2] + half_across + half_down;
    result.off_plane = std::abs(centre) + std::abs(half_across) + std::abs(half_down) > plane_tolerance;
    return result;
}

} // namespace gesso::ugui
