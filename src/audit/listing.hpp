#pragma once

#include "audit/screen.hpp"

namespace gesso::audit {

/// The objects and batches of the state that a screen last drew.
struct Listing {
    std::vector<checker::Node> nodes; ///< Only roots have a `path`.
    std::vector<uint32_t> objects;    ///< By node.
    std::vector<checker::Batch> batches;
};

Listing list_state(Screen& screen);

/// A box costs a step for each ancestor, so none is found for deeper nodes.
inline constexpr uint32_t max_boxed_levels = 1000;

/// Draws the state for its colours, each mesh alone and in paint order, with the number of the batch that was counted
/// for it: a picture's own meshes may batch otherwise. The list refers to `draws`.
DrawList picture_with_counted_batches(Screen& screen, std::vector<Draw>& draws);

} // namespace gesso::audit
