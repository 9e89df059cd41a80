#include "raster/views.hpp"

#include "raster/patches.hpp"

#include <cmath>

namespace gesso::raster {
namespace {

/// Sides that lie off the picture are left out.
void outline(Picture& picture, const PixelBox& box, Color color) {
    const PixelBox shown = box.intersected({0, 0, picture.width, picture.height});
    for (const PixelBox side : {PixelBox{box.left, box.top, box.right, box.top + 1},
                                PixelBox{box.left, box.bottom - 1, box.right, box.bottom},
                                PixelBox{box.left, box.top, box.left + 1, box.bottom},
                                PixelBox{box.right - 1, box.top, box.right, box.bottom}}) {
        const PixelBox line = side.intersected(shown);
        for (int y = line.top; y < line.bottom; ++y) {
            for (int x = line.left; x < line.right; ++x) {
                picture.at(x, y) = color;
            }
        }
    }
}

} // namespace

Color batch_color(uint32_t batch) {
    // Steps of the golden angle never return to a hue.
    const double hue = std::fmod(0.58 + batch * 0.381966, 1.0);
    const auto channel = [&](double shift) {
        const double pure = std::clamp(std::abs(std::fmod(hue + shift, 1.0) * 6 - 3) - 1, 0.0, 1.0);
        return static_cast<uint8_t>(70 + 185 * pure);
    };
    return {channel(0), channel(2.0 / 3), channel(1.0 / 3), 255};
}

Color heat_color(uint32_t fragments) {
    static constexpr std::array scale{rgb(0x000000), rgb(0x14286E), rgb(0x1470B4), rgb(0x1EAA78), rgb(0x96C832),
                                      rgb(0xF0DC28), rgb(0xF5A01E), rgb(0xF06419), rgb(0xDC1E1E), rgb(0xE6467D),
                                      rgb(0xF082BE), rgb(0xFAC3E6), rgb(0xFFFFFF)};
    return scale[std::min<size_t>(fragments, scale.size() - 1)];
}

void draw_outlines(Picture& picture, const DrawList& list, std::span<const Bounds> boxes) {
    const auto dimmed = [](uint8_t channel) { return static_cast<uint8_t>(channel / 3); };
    for (Color& pixel : picture.pixels) {
        pixel = {dimmed(pixel.r), dimmed(pixel.g), dimmed(pixel.b), 255};
    }
    const PixelBox around{-1, -1, picture.width + 1, picture.height + 1};
    for (const Bounds& box : boxes) {
        outline(picture, pixels_in(box, around), rgb(0x9AA0A8));
    }
    PatchReader reader(list, around);
    for (const Draw& draw : list.draws) {
        for (reader.start(draw); reader.next();) {
            outline(picture, reader.box(), batch_color(draw.batch));
        }
    }
}

} // namespace gesso::raster
