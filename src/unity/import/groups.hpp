#pragma once

#include "unity/import/roots.hpp"

namespace gesso::unity {

/// Whether the object's own Canvas is disabled or its own CanvasGroup is clear.
bool is_saved_faded(const Roles& roles, uint32_t object);

/// What an object does to all below it: its transform, canvas, opacity, mask and clip. `faded_in` overrides what
/// is_saved_faded() finds.
canvas::Group read_group(const Roles& roles, const Roots& roots, uint32_t object, Vec2 pivot, bool faded_in);

} // namespace gesso::unity
