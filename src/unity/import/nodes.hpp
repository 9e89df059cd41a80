#pragma once

#include "core/tree.hpp"
#include "unity/files/hierarchy.hpp"

namespace gesso::unity {

/// The tree's root stands for the screen, and each object follows in the hierarchy's order.
constexpr NodeIndex node_of(uint32_t object) {
    return object + 1;
}
constexpr uint32_t object_of(NodeIndex node) {
    return node - 1;
}
static_assert(node_of(no_object) == Tree::root);

} // namespace gesso::unity
