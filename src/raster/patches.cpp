#include "raster/patches.hpp"

#include <cmath>

namespace gesso::raster {
namespace {

double snapped(float coordinate) {
    // A double this large has no bits below 1/256.
    constexpr double coarse = 0x1.8p44;
    return (coordinate + coarse) - coarse;
}

/// The corner at which one side is level and the other upright, or -1.
int square_corner(const Patch& triangle) {
    for (int corner = 0; corner < 3; ++corner) {
        const Point at = triangle.corners[corner];
        const Point next = triangle.corners[(corner + 1) % 3];
        const Point last = triangle.corners[(corner + 2) % 3];
        if ((at.x == next.x && at.y == last.y) || (at.y == next.y && at.x == last.x)) {
            return corner;
        }
    }
    return -1;
}

/// Whether the triangle `second` is the other half of an upright rectangle, and goes on with the first's gradients.
bool completes(const Patch& first, std::span<const uint32_t, 3> second, std::span<const Vertex> vertices,
               const auto& place) {
    const int square = square_corner(first);
    if (square < 0) {
        return false;
    }
    const int next = (square + 1) % 3;
    const int last = (square + 2) % 3;
    const auto holds = [&](uint32_t vertex) {
        return second[0] == vertex || second[1] == vertex || second[2] == vertex;
    };
    if (!holds(first.vertices[next]) || !holds(first.vertices[last])) {
        return false;
    }
    const Vertex& a = vertices[first.vertices[square]];
    const Vertex& b = vertices[first.vertices[next]];
    const Vertex& c = vertices[first.vertices[last]];
    const Vertex& d = vertices[second[0] ^ second[1] ^ second[2] ^ first.vertices[next] ^ first.vertices[last]];
    const auto planar = [](double at, double one, double other, double across) { return at + across == one + other; };
    const Point across = place(d);
    const auto& corners = first.corners;
    return planar(corners[square].x, corners[next].x, corners[last].x, across.x) &&
           planar(corners[square].y, corners[next].y, corners[last].y, across.y) &&
           planar(a.uv.x, b.uv.x, c.uv.x, d.uv.x) && planar(a.uv.y, b.uv.y, c.uv.y, d.uv.y) &&
           ((a.color == b.color && c.color == d.color) || (a.color == c.color && b.color == d.color));
}

void sort_from_top(Patch& triangle) {
    for (const int upper : {0, 1, 0}) {
        if (triangle.corners[upper + 1].y < triangle.corners[upper].y) {
            std::swap(triangle.corners[upper], triangle.corners[upper + 1]);
            std::swap(triangle.vertices[upper], triangle.vertices[upper + 1]);
        }
    }
}

} // namespace

bool PatchReader::next() {
    patches_.clear();
    box_ = {};
    while (patches_.empty() && indices_.size() >= 3) {
        read_run();
    }
    return !patches_.empty();
}

void PatchReader::read_run() {
    // Such a triangle only keeps room, and its vertex may name an element that is gone.
    if (indices_[0] == indices_[1]) {
        indices_ = indices_.subspan(3);
        return;
    }
    const std::span<const Vertex> vertices = list_.vertices.items;
    element_ = vertices[indices_[0]].element;
    const Element& element = list_.elements.items[element_];
    const Space& space = list_.spaces.items[element.space];
    const PixelBox visible = pixels_in(list_.clips.items[element.clip].bounds, window_);
    const Vec2 offset = element.offset + space.shift;
    const auto place = [&](const Vertex& vertex) {
        const Vec2 point = space.transform.apply(vertex.position + offset);
        return Point{snapped(point.x), snapped(point.y)};
    };

    while (indices_.size() >= 3 && indices_[0] != indices_[1] && vertices[indices_[0]].element == element_) {
        Patch patch{
            .corners = {place(vertices[indices_[0]]), place(vertices[indices_[1]]), place(vertices[indices_[2]])},
            .vertices = {indices_[0], indices_[1], indices_[2]}};
        indices_ = indices_.subspan(3);
        const auto [a, b, c] = patch.corners;
        const double area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
        if (area == 0 || !std::isfinite(area) || visible.empty()) {
            continue;
        }
        patch.is_rectangle = indices_.size() >= 3 && completes(patch, indices_.first<3>(), vertices, place);
        if (patch.is_rectangle) {
            indices_ = indices_.subspan(3);
        } else {
            sort_from_top(patch);
        }
        patch.box = {first_pixel_from(std::min({a.x, b.x, c.x}), visible.left, visible.right),
                     first_pixel_from(std::min({a.y, b.y, c.y}), visible.top, visible.bottom),
                     first_pixel_from(std::max({a.x, b.x, c.x}), visible.left, visible.right),
                     first_pixel_from(std::max({a.y, b.y, c.y}), visible.top, visible.bottom)};
        if (!patch.box.empty()) {
            box_ = box_.united(patch.box);
            patches_.push_back(patch);
        }
    }
}

} // namespace gesso::raster
