#pragma once

#include "unity/import/roles.hpp"
#include "unity/usage/animation.hpp"

#include <set>

namespace gesso::unity {

/// What the files give reason to think happens to each object at run time.
class Usage {
public:
    enum Flag : uint16_t {
        Scripted = 1,    ///< It has a script that is not uGUI's.
        Referenced = 2,  ///< Such a script's field, or an event, names it or one of its components.
        WidgetPart = 4,  ///< A widget's target graphic, checkmark, fill, handle, text, template or content.
        Viewport = 8,    ///< A scroll view or an input field moves content behind it.
        Animated = 16,   ///< A clip writes to it, or one that cannot be read may.
        Moved = 32,      ///< A clip or a widget moves, sizes or turns it.
        Recolored = 64,  ///< A clip writes its Graphic's colour.
        Handler = 128,   ///< It has a widget, an EventTrigger or a script known to take pointer events.
        MayHandle = 256, ///< It has a script whose code cannot be read or has an unknown base.
        Changeable = Scripted | Referenced | WidgetPart | Animated | Moved,
    };

    /// An event that calls SetActive.
    struct Switch {
        uint32_t object = no_object;
        const Component* caller = nullptr;
    };

    explicit Usage(const Roles& roles);

    // Each says whether any of the flags holds.
    bool has(uint32_t object, unsigned flags) const { return (objects_[object].own & flags) != 0; }
    bool has_at_or_above(uint32_t object, unsigned flags) const { return (objects_[object].above & flags) != 0; }
    bool has_at_or_below(uint32_t object, unsigned flags) const { return (objects_[object].below & flags) != 0; }
    /// For `object` and its ancestors below `top`.
    bool has_between(uint32_t object, uint32_t top, unsigned flags) const;

    /// The nearest object at or above this one that is a Handler or MayHandle, or no_object.
    uint32_t receiver_of(uint32_t object) const { return objects_[object].receiver; }
    /// The nearest object at or above this one with a Canvas, or else its topmost ancestor.
    uint32_t canvas_of(uint32_t object) const { return objects_[object].canvas; }

    std::span<const Motion> motions() const { return motions_; }
    std::span<const Switch> switches() const { return switches_; }
    /// The assets that scripts and widgets name, such as a pressed sprite.
    const std::set<Reference>& held_assets() const { return held_assets_; }

private:
    struct Object {
        uint16_t own = 0;
        uint16_t above = 0;
        uint16_t below = 0;
        uint32_t receiver = no_object;
        uint32_t canvas = no_object;
    };

    void read_component(const Roles& roles, const Component& component);
    void read_references(const Component& owner, const Value& value, unsigned flags);
    void read_animation(const Project& project);
    void spread_flags(const Roles& roles);

    const Hierarchy& hierarchy_;
    std::vector<Object> objects_;
    std::vector<Motion> motions_;
    std::vector<Switch> switches_;
    std::set<Reference> held_assets_;
};

} // namespace gesso::unity
