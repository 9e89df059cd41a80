#pragma once

#include "ugui/scaler.hpp"
#include "ugui/solver.hpp"
#include "unity/import/roles.hpp"

namespace gesso::unity {

ugui::LayoutElement read_layout_element(const Component& component);
ugui::LayoutGroup read_layout_group(const Value& fields, ugui::Arrangement arrangement);
ugui::Anchoring read_anchoring(const Value& rect_transform);
ugui::CanvasScaler read_scaler(const Value& fields);
ugui::Slider read_slider(const Roles& roles, const Component& component);

/// Gives the solver a component, if it has a part in layout.
void add_to_layout(const Roles& roles, const Component& component, ugui::Solver& solver);

} // namespace gesso::unity
