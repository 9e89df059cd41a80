#include "text/distance_field.hpp"

#include "core/simd.hpp"

#include <cmath>

namespace gesso::text {
namespace {

using assets::Segment;

/// The search for overlaps is quadratic. Only an ornament or a damaged glyph has more segments than this.
constexpr size_t max_segments_to_untangle = 2048;

float cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

float length_squared(Vec2 v) {
    return v.x * v.x + v.y * v.y;
}

Vec2 point_along(const Segment& segment, float share) {
    return segment.from + (segment.to - segment.from) * share;
}

float x_at(const Segment& segment, float y) {
    return point_along(segment, (y - segment.from.y) / (segment.to.y - segment.from.y)).x;
}

/// The first of `count` texels whose centre is at or after `position`; `count` if there is none.
int texel_from(float position, int count) {
    return static_cast<int>(std::ceil(std::clamp(position - 0.5F, 0.0F, static_cast<float>(count))));
}

bool is_inside(std::span<const Segment> outline, Vec2 point) {
    int winding = 0;
    for (const Segment& segment : outline) {
        if ((segment.from.y <= point.y) != (segment.to.y <= point.y) && x_at(segment, point.y) < point.x) {
            winding += segment.to.y > segment.from.y ? 1 : -1;
        }
    }
    return winding != 0;
}

/// Whether the glyph lies on both sides of a piece, as it does where strokes overlap.
bool is_buried(std::span<const Segment> outline, const Segment& piece) {
    const Vec2 along = piece.to - piece.from;
    const Vec2 aside = Vec2{-along.y, along.x} * (0.01F / std::sqrt(length_squared(along)));
    const Vec2 middle = point_along(piece, 0.5F);
    return is_inside(outline, middle + aside) && is_inside(outline, middle - aside);
}

} // namespace

DistanceField::DistanceField(std::pmr::memory_resource* memory)
    : squared_distances_(memory), winding_changes_(memory), cuts_(memory) {}

void DistanceField::draw(std::span<const Segment> outline, float spread, const Texels& target) {
    // Room for whole vectors, and for a crossing after the last texel.
    stride_ = static_cast<size_t>(target.width) + 4;
    squared_distances_.assign(stride_ * target.height, spread * spread);
    winding_changes_.assign(stride_ * target.height, 0);

    // Variable and CJK fonts overlap their strokes, and a buried edge would show as a seam. A contour goes under or
    // comes out only where it meets another segment.
    bool buried = false;
    bool may_change = true;
    for (size_t index = 0; index < outline.size(); ++index) {
        const Segment& segment = outline[index];
        count_crossings(segment, target);
        const bool meets_another = find_cuts(outline, index);
        may_change |= meets_another || (index > 0 && segment.from != outline[index - 1].to);
        for (size_t cut = 1; cut < cuts_.size(); ++cut) {
            const Segment piece{point_along(segment, cuts_[cut - 1]), point_along(segment, cuts_[cut])};
            if (length_squared(piece.to - piece.from) < 1e-8F) {
                continue;
            }
            if (may_change && outline.size() <= max_segments_to_untangle) {
                buried = is_buried(outline, piece);
            }
            if (!buried) {
                measure_from(piece, spread, target);
            }
        }
        may_change = meets_another;
    }

    const float levels_per_texel = 127.5F / spread;
    for (int y = 0; y < target.height; ++y) {
        const size_t row = y * stride_;
        uint8_t* out = target.top_left + y * target.stride;
        int winding = 0;
        for (int x = 0; x < target.width; ++x) {
            winding += winding_changes_[row + x];
            const float levels = std::sqrt(squared_distances_[row + x]) * levels_per_texel;
            out[x] = static_cast<uint8_t>(128 + (winding != 0 ? levels : -levels));
        }
    }
}

void DistanceField::count_crossings(const Segment& segment, const Texels& target) {
    const int first = texel_from(std::min(segment.from.y, segment.to.y), target.height);
    const int end = texel_from(std::max(segment.from.y, segment.to.y), target.height);
    for (int y = first; y < end; ++y) {
        const int x = texel_from(x_at(segment, static_cast<float>(y) + 0.5F), target.width);
        winding_changes_[y * stride_ + x] += segment.to.y > segment.from.y ? 1 : -1;
    }
}

void DistanceField::measure_from(const Segment& segment, float spread, const Texels& target) {
    const int left = texel_from(std::min(segment.from.x, segment.to.x) - spread, target.width);
    const int right = texel_from(std::max(segment.from.x, segment.to.x) + spread, target.width);
    const int top = texel_from(std::min(segment.from.y, segment.to.y) - spread, target.height);
    const int bottom = texel_from(std::max(segment.from.y, segment.to.y) + spread, target.height);
    const Vec2 along = segment.to - segment.from;
    const Vec2 share_per_texel = along * (1 / length_squared(along));

    for (int y = top; y < bottom; ++y) {
        const Float4 dy = splat(static_cast<float>(y) + 0.5F - segment.from.y);
        const Float4 row_share = dy * splat(share_per_texel.y);
        Float4 dx = splat(static_cast<float>(left) - segment.from.x) + Float4{0.5F, 1.5F, 2.5F, 3.5F};
        float* row = &squared_distances_[y * stride_];
        for (int x = left; x < right; x += 4, dx = dx + splat(4)) {
            const Float4 share = min(max(dx * splat(share_per_texel.x) + row_share, splat(0)), splat(1));
            const Float4 gap_x = dx - share * splat(along.x);
            const Float4 gap_y = dy - share * splat(along.y);
            store4(row + x, min(load4(row + x), gap_x * gap_x + gap_y * gap_y));
        }
    }
}

/// Leaves in `cuts_` 0, then the shares of the segment at which others meet it, then 1. True if there are any.
bool DistanceField::find_cuts(std::span<const Segment> outline, size_t index) {
    constexpr float slack = 1e-4F;
    const Segment& segment = outline[index];
    const Vec2 along = segment.to - segment.from;
    cuts_.assign(1, 0);
    if (outline.size() <= max_segments_to_untangle) {
        for (size_t other_index = 0; other_index < outline.size(); ++other_index) {
            const Segment& other = outline[other_index];
            const float from_side = cross(along, other.from - segment.from);
            const float to_side = cross(along, other.to - segment.from);
            if (from_side * to_side > slack * slack || from_side == to_side) {
                continue;
            }
            const bool is_neighbour = (other_index + 1 == index && other.to == segment.from) ||
                                      (index + 1 == other_index && other.from == segment.to);
            const Vec2 meeting = point_along(other, std::clamp(from_side / (from_side - to_side), 0.0F, 1.0F));
            const Vec2 reach = meeting - segment.from;
            const float share = (reach.x * along.x + reach.y * along.y) / length_squared(along);
            if (!is_neighbour && share >= -slack && share <= 1 + slack) {
                cuts_.push_back(std::clamp(share, 0.0F, 1.0F));
            }
        }
    }
    cuts_.push_back(1);
    std::sort(cuts_.begin(), cuts_.end());
    return cuts_.size() > 2;
}

} // namespace gesso::text
