#pragma once

#include "gesso/draw_list.hpp"

#include <vector>

// A fragment is one pixel of one triangle, on the screen, inside its clip's rectangle and inside the box around each
// stencil mask over it. Clear texels count, as do a mask's push and pop. Bakes do not, since they are seldom drawn.
// Counting needs no texture.
namespace gesso::raster {

struct Overdraw {
    uint64_t fragments = 0;
    double ratio = 0; ///< Fragments a pixel of the screen.
};

/// Costs a step for each upright quad and for each row of any other triangle: it visits no pixel.
/// `by_element`, if given, receives the fragments of each row of DrawList::elements.
Overdraw count_overdraw(const DrawList& list, int width, int height, std::vector<uint64_t>* by_element = nullptr);

/// The fragments at each pixel, rows from the top.
std::vector<uint32_t> overdraw_map(const DrawList& list, int width, int height);

} // namespace gesso::raster
