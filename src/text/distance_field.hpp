#pragma once

#include "assets/font_face.hpp"
#include "core/array.hpp"

#include <cstdint>
#include <span>

namespace gesso::text {

/// A rectangle of texels within a larger texture.
struct Texels {
    uint8_t* top_left = nullptr;
    int width = 0;
    int height = 0;
    size_t stride = 0;
};

/// Turns outlines into exact signed distances. It keeps its working memory between glyphs.
class DistanceField {
public:
    explicit DistanceField(std::pmr::memory_resource* memory);

    /// `outline` is closed contours, in texels from the target's top left. A texel becomes 0 where its centre is
    /// `spread` or more outside and 255 where it is as far inside.
    void draw(std::span<const assets::Segment> outline, float spread, const Texels& target);

private:
    void count_crossings(const assets::Segment& segment, const Texels& target);
    void measure_from(const assets::Segment& segment, float spread, const Texels& target);
    bool find_cuts(std::span<const assets::Segment> outline, size_t index);

    size_t stride_ = 0;
    Array<float> squared_distances_;
    Array<int16_t> winding_changes_; ///< Summed along a row, they give each texel's winding number.
    Array<float> cuts_;
};

} // namespace gesso::text
