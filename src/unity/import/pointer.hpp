#pragma once

#include "gesso/graphics.hpp"
#include "unity/import/roles.hpp"

#include <optional>

// What takes a pointer's events, and what they then reach.
namespace gesso::unity {

/// The object's enabled Graphic of any class, a script's own and those without a mesh included, or null.
const Component* any_graphic_of(const Roles& roles, uint32_t object);

/// Of an object whose Graphic is a raycast target. Clips and masks above it narrow it further.
std::optional<HitArea> read_hit_area(const Roles& roles, uint32_t object);

/// Whether it is one of uGUI's classes that take a pointer's events.
bool is_widget_or_trigger(Script role);
/// Whether it is a widget, an EventTrigger, or a script of the project's, whose interfaces Gesso cannot see.
bool may_handle_pointer(const Roles& roles, const Component& component);

/// For each object, the nearest one at or above it that may handle a pointer's events, or no_object. Two hits with
/// the same answer send every event to the same place. A hit with no handler still blocks what lies beneath.
std::vector<uint32_t> find_handlers(const Roles& roles);

} // namespace gesso::unity
