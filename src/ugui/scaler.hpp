#pragma once

#include "gesso/geometry.hpp"

#include <cstdint>

namespace gesso::ugui {

enum class ScaleMode : uint8_t { ConstantPixelSize, ScaleWithScreenSize, ConstantPhysicalSize };
enum class ScreenMatch : uint8_t { WidthOrHeight, Expand, Shrink };
enum class PhysicalUnit : uint8_t { Centimeters, Millimeters, Inches, Points, Picas };

struct CanvasScaler {
    ScaleMode mode = ScaleMode::ConstantPixelSize;
    float reference_pixels_per_unit = 100;
    float scale_factor = 1;
    Vec2 reference_resolution{800, 600};
    ScreenMatch match = ScreenMatch::WidthOrHeight;
    float match_height = 0; ///< 0 follows the width alone, 1 the height alone.
    PhysicalUnit unit = PhysicalUnit::Points;
    float fallback_dpi = 96;
    float sprite_dpi = 96;
    float dynamic_pixels_per_unit = 1;
};

struct CanvasScale {
    float factor = 1; ///< Screen pixels to a canvas unit. Always positive and finite.
    float reference_pixels_per_unit = 100;
};

/// What a scaler does to its root canvas. A `dpi` of 0 means unknown.
CanvasScale scale_canvas(const CanvasScaler& scaler, Vec2 screen, float dpi, bool in_world);

} // namespace gesso::ugui
