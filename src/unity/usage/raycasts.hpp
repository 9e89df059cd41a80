#pragma once

#include "unity/import/screen.hpp"
#include "unity/usage/usage.hpp"

namespace gesso::unity {

struct RaycastTarget {
    enum class Need : uint8_t {
        Needed,  ///< Or nothing shows that it is not.
        Idle,    ///< No handler lies above it in the hierarchy or beneath it on the screen, and it is no backdrop.
        Covered, ///< `cover` lies beneath all of it and sends its events to the same place.
    };

    uint32_t object = no_object;
    const Component* graphic = nullptr;
    Bounds box; ///< In pixels, with its padding.
    Need need = Need::Needed;
    uint32_t cover = no_object;
};

/// The targets that a GraphicRaycaster tests among `objects`, which are shown in the last frame and in hierarchy order.
/// The verdicts are for this state of this screen, and hold together: all that are not needed can go at once.
std::vector<RaycastTarget> find_raycast_targets(Screen& screen, const Usage& usage, std::span<const uint32_t> objects);

} // namespace gesso::unity
