#pragma once

#include "gesso/draw_list.hpp"
#include "raster/picture.hpp"

// The colours and marks of the views that explain a screen.
namespace gesso::raster {

/// Bright, and far from those of the batches next to it.
Color batch_color(uint32_t batch);

/// For a pixel with this many fragments.
Color heat_color(uint32_t fragments);

/// Dims the picture, then outlines `boxes` in grey and each element in the colour of its batch.
void draw_outlines(Picture& picture, const DrawList& list, std::span<const Bounds> boxes);

} // namespace gesso::raster
