#pragma once

#include "batch/plan.hpp"

namespace gesso::batch {

/// The first element of the next canvas after `element`, or the count. Each canvas keeps its span of positions in
/// the order, so this is also where the draws of `element`'s canvas end.
uint32_t canvas_end(std::span<const Element> elements, uint32_t element);

/// Cuts `plan.order` into the longest runs that the policy lets share a draw, and writes the draws, their textures
/// and each placement's draw and slot. `options.textures` must be in range.
void merge(std::span<const Element> elements, const Options& options, Plan& plan);

} // namespace gesso::batch
