#pragma once

#include <cstdint>

namespace gesso {

/// Not premultiplied.
struct Color {
    uint8_t r = 255;
    uint8_t g = 255;
    uint8_t b = 255;
    uint8_t a = 255;

    friend constexpr bool operator==(Color, Color) = default;
};

} // namespace gesso
