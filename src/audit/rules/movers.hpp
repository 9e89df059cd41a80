#pragma once

#include "audit/rules/inspection.hpp"

namespace gesso::audit {

/// A scroll view or an Animator that changes Graphics from frame to frame.
struct Mover {
    const Component* component = nullptr;
    std::vector<uint32_t> graphics; ///< The objects that draw and that it changes, sorted.
    bool moves = false;             ///< It changes their place, not only their look.
};

/// Those on the fresh objects. A clip that does not loop is too brief to count.
std::vector<Mover> find_movers(const Inspection& in);

} // namespace gesso::audit
