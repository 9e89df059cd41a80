#pragma once

#include <cstdint>

namespace gesso {

/// Names a node. It stays valid while the node moves in the tree and goes stale, for good, when the node is
/// removed. All zeroes means no node.
struct NodeId {
    uint32_t index = 0;      ///< Small and reused, so it suits indexing a host's own tables.
    uint32_t generation = 0; ///< Tells a node from earlier ones with the same index.

    explicit constexpr operator bool() const { return generation != 0; }
    friend constexpr bool operator==(NodeId, NodeId) = default;
};

} // namespace gesso
