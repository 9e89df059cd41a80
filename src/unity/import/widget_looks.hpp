#pragma once

#include "gesso/color.hpp"
#include "unity/import/roles.hpp"

#include <optional>

namespace gesso::unity {

/// What buttons, toggles and sliders do to a Graphic as they start, which no file records.
struct WidgetLook {
    Color tint; ///< The CanvasRenderer's colour.
    bool is_unchecked = false;
    Reference sprite; ///< In place of the Image's own.
    std::optional<float> fill_amount;
};

/// By the Graphic's object.
std::unordered_map<uint32_t, WidgetLook> read_widget_looks(const Roles& roles);

} // namespace gesso::unity
