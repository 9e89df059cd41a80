#include "ugui/scaler.hpp"

#include <cmath>

namespace gesso::ugui {

namespace {

float factor_for_screen(const CanvasScaler& scaler, Vec2 screen) {
    const float by_width = screen.x / scaler.reference_resolution.x;
    const float by_height = screen.y / scaler.reference_resolution.y;
    if (scaler.match == ScreenMatch::Expand) {
        return std::min(by_width, by_height);
    }
    if (scaler.match == ScreenMatch::Shrink) {
        return std::max(by_width, by_height);
    }
    // A geometric mean, so that twice the width and half the height cancel.
    const double weight = std::clamp(scaler.match_height, 0.0F, 1.0F);
    return static_cast<float>(std::pow(by_width, 1 - weight) * std::pow(by_height, weight));
}

float units_per_inch(PhysicalUnit unit) {
    constexpr float by_unit[] = {2.54F, 25.4F, 1, 72, 6};
    return by_unit[static_cast<int>(unit)];
}

} // namespace

CanvasScale scale_canvas(const CanvasScaler& scaler, Vec2 screen, float dpi, bool in_world) {
    CanvasScale scale{scaler.scale_factor, scaler.reference_pixels_per_unit};
    if (in_world) {
        scale.factor = scaler.dynamic_pixels_per_unit;
    } else if (scaler.mode == ScaleMode::ScaleWithScreenSize) {
        scale.factor = factor_for_screen(scaler, screen);
    } else if (scaler.mode == ScaleMode::ConstantPhysicalSize) {
        scale.factor = (dpi == 0 ? scaler.fallback_dpi : dpi) / units_per_inch(scaler.unit);
        scale.reference_pixels_per_unit *= units_per_inch(scaler.unit) / scaler.sprite_dpi;
    }
    for (float* value : {&scale.factor, &scale.reference_pixels_per_unit}) {
        if (!std::isnormal(*value) || *value < 0) {
            *value = 1;
        }
    }
    return scale;
}

} // namespace gesso::ugui
