#pragma once

#include "raster/patches.hpp"
#include "raster/textures.hpp"

namespace gesso::raster {

/// What the patches of one element in one draw are painted with.
struct Brush {
    const Draw* draw = nullptr;
    const Element* element = nullptr;
    const Texels* texels = nullptr; ///< Only for shadings that sample.
    std::optional<Color> hue;       ///< Replaces the colour and keeps the shape.
};

/// Rows of a picture that one thread paints while they sit in its cache.
struct Band {
    /// Spans are painted in whole vectors, so each row has this many spare pixels after it.
    static constexpr int padding = 16;

    PixelBox box; ///< On the screen.
    uint32_t* colors = nullptr;
    uint32_t* stencil = nullptr; ///< As wide as a colour, to share its lanes. Null if no patch uses it.

    size_t stride() const { return static_cast<size_t>(box.right - box.left) + padding; }
};

/// Paints the rows of `patch` that lie in `band`.
void paint_patch(const DrawList& list, const Brush& brush, const Patch& patch, const Band& band);

} // namespace gesso::raster
