#pragma once

#include "gesso/draw_list.hpp"
#include "raster/picture.hpp"

// Which pixels a draw list's triangles hold. Painting and counting both start here, so they cannot disagree.
namespace gesso::raster {

/// On the screen, snapped to 1/256 of a pixel. Doubles keep the edge arithmetic exact within 2^17 pixels of the
/// origin, and finite for any float beyond.
struct Point {
    double x = 0;
    double y = 0;
};

/// The columns of one row, `right` excluded.
struct Span {
    int left = 0;
    int right = 0;
};

/// The first pixel whose centre is at or past `position`, held between `low` and `high`. NaN gives `low`.
inline int first_pixel_from(double position, int low, int high) {
    const double limit = position - 0.5;
    const double held = limit > low ? std::min<double>(limit, high) : low;
    const int truncated = static_cast<int>(held);
    return truncated + (truncated < held ? 1 : 0);
}

/// The pixels of `window` whose centres `bounds` holds.
inline PixelBox pixels_in(const Bounds& bounds, const PixelBox& window) {
    return {first_pixel_from(bounds.min.x, window.left, window.right),
            first_pixel_from(bounds.min.y, window.top, window.bottom),
            first_pixel_from(bounds.max.x, window.left, window.right),
            first_pixel_from(bounds.max.y, window.top, window.bottom)};
}

/// A triangle, or two that make an upright rectangle with one gradient of colour and uv.
struct Patch {
    std::array<Point, 3> corners;     ///< Of the first triangle; from the top down unless it is a rectangle.
    std::array<uint32_t, 3> vertices; ///< By corner.
    PixelBox box;                     ///< Holds all its pixels that its clip and the window leave.
    bool is_rectangle = false;

    /// `row` must lie in `box`.
    Span span(int row) const {
        if (is_rectangle) {
            return {box.left, box.right};
        }
        const double y = row + 0.5;
        const auto crossing = [&](Point from, Point to) {
            const double height = to.y - from.y;
            return first_pixel_from((from.x * height + (y - from.y) * (to.x - from.x)) / height, box.left, box.right);
        };
        const int one = crossing(corners[0], corners[2]);
        const int other = y < corners[1].y ? crossing(corners[0], corners[1]) : crossing(corners[1], corners[2]);
        return {std::min(one, other), std::max(one, other)};
    }
};

/// Walks a draw's triangles, one element's run at a time. Those with no area or a corner that is not finite are
/// dropped, and so are runs that leave no patch in the window.
class PatchReader {
public:
    PatchReader(const DrawList& list, const PixelBox& window) : list_(list), window_(window) {}

    void start(const Draw& draw) { indices_ = list_.indices.items.subspan(draw.first_index, draw.index_count); }
    /// Moves to the draw's next run, if it has one.
    bool next();

    uint32_t element() const { return element_; }
    std::span<Patch> patches() { return patches_; }
    /// Around the run's patches.
    const PixelBox& box() const { return box_; }

private:
    void read_run();

    const DrawList& list_;
    PixelBox window_;
    std::span<const uint32_t> indices_;
    uint32_t element_ = 0;
    std::vector<Patch> patches_;
    PixelBox box_;
};

} // namespace gesso::raster
