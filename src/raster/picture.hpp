#pragma once

#include "gesso/color.hpp"
#include "gesso/result.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace gesso::raster {

/// Whole pixels. `right` and `bottom` are the first that it does not hold.
struct PixelBox {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    constexpr bool empty() const { return left >= right || top >= bottom; }
    constexpr uint64_t area() const { return empty() ? 0 : uint64_t{1} * (right - left) * (bottom - top); }
    constexpr PixelBox intersected(const PixelBox& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
    constexpr PixelBox united(const PixelBox& other) const {
        if (empty() || other.empty()) {
            return empty() ? other : *this;
        }
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }
    friend constexpr bool operator==(const PixelBox&, const PixelBox&) = default;
};

struct Picture {
    int width = 0;
    int height = 0;
    std::vector<Color> pixels; ///< Rows from the top. Unlike other Colors, these are premultiplied.

    Color& at(int x, int y) { return pixels[static_cast<size_t>(y) * width + x]; }
    Color at(int x, int y) const { return pixels[static_cast<size_t>(y) * width + x]; }
};

struct Difference {
    uint64_t pixels = 0; ///< Those in which a channel differs by more than the tolerance.
    PixelBox box;        ///< Around them.
    int largest = 0;     ///< In any channel of any pixel, from 0 to 255.
};

/// Pictures of different sizes differ everywhere.
Difference compare(const Picture& first, const Picture& second, int tolerance = 0);

enum class Packing : uint8_t { Fast, Small };

/// The bytes of a PNG file.
Result<std::string> encode_png(const Picture& picture, Packing packing = Packing::Fast);

} // namespace gesso::raster
