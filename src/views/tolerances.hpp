#pragma once

#include "gesso/layout.hpp"
#include "gesso/scroller.hpp"

#include <cmath>
#include <optional>

namespace gesso::views {

/// Offsets that are this near count as the same place.
inline constexpr double same_offset = 0.5;

/// How far rounding and pixel snapping can move an edge of a node as its offset changes.
inline float edge_blur(const Layout& layout) {
    return 0.02F + (layout.pixel_snapping() > 0 ? 1 / layout.pixel_snapping() : 0);
}

/// Nearest names no one point, so it snaps as Start does.
inline ScrollAlign snap_alignment(std::optional<ScrollAlign> snap) {
    return snap == ScrollAlign::Nearest ? ScrollAlign::Start : snap.value_or(ScrollAlign::Start);
}

/// Whether `point` is a better answer than `best` for SnapPoints::snap.
inline bool is_better_snap(double point, double best, double offset, int direction) {
    const bool is_on_side = direction == 0 || (point - offset) * direction > same_offset;
    return is_on_side && std::abs(point - offset) < std::abs(best - offset);
}

} // namespace gesso::views
