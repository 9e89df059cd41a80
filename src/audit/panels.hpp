#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace gesso::audit {

/// An object that is switched off, and the graphics that its own switch would show.
struct HiddenPanel {
    uint32_t object = 0;
    uint32_t graphics = 0;
};

/// Those with at least `least_graphics`, the largest first. In `objects` each comes after its `parent`, and a root's
/// parent is past the end. `is_off` and `has_graphic` take an object's index.
template <class Objects, class IsOff, class HasGraphic>
std::vector<HiddenPanel> find_panels(const Objects& objects, uint32_t least_graphics, const IsOff& is_off,
                                     const HasGraphic& has_graphic) {
    std::vector<uint32_t> graphics(objects.size());
    std::vector<HiddenPanel> found;
    for (auto object = static_cast<uint32_t>(objects.size()); object-- > 0;) {
        graphics[object] += has_graphic(object) ? 1 : 0;
        if (!is_off(object)) {
            if (objects[object].parent < objects.size()) {
                graphics[objects[object].parent] += graphics[object];
            }
        } else if (graphics[object] >= least_graphics) {
            found.push_back({object, graphics[object]});
        }
    }
    std::ranges::sort(found, {}, [](const HiddenPanel& panel) { return std::pair(~panel.graphics, panel.object); });
    return found;
}

} // namespace gesso::audit
