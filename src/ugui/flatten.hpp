#pragma once

#include "gesso/geometry.hpp"

#include <array>

// Unity's transforms have three dimensions and the canvas has two. A tilt or z offset may be undone further down, so
// flattening carries a Pose from parent to child.
namespace gesso::ugui {

using Vec3 = std::array<float, 3>;

/// The part of a transform that layout never drives, as Unity saves it.
struct Orientation {
    std::array<float, 4> rotation{0, 0, 0, 1}; ///< A quaternion of any length.
    Vec3 scale{1, 1, 1};
    float z = 0;

    friend bool operator==(const Orientation&, const Orientation&) = default;
};

/// Maps from a node's top left corner to its canvas's, y down.
struct Pose {
    std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Vec3 origin{};
};

struct Flattened {
    Pose pose;
    /// From the node's top left corner to its parent's, such that the chain gives the view straight along z.
    Affine local;
    bool off_plane = false;
};

/// A rectangle with a corner further than this from its canvas's plane is off it.
inline constexpr float plane_tolerance = 0.001F;

/// `rect` is the node's in the tree; `pivot` is Unity's, from 0 to 1 with y up.
Flattened flatten(const Pose& parent, const Orientation& orientation, const Rect& rect, Vec2 pivot);

} // namespace gesso::ugui
