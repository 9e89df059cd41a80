#include "raster/picture.hpp"

#include <png.h>

#include <cstdlib>
#include <cstring>
#include <memory>

namespace gesso::raster {
namespace {

Color unpremultiplied(Color color) {
    if (color.a == 0 || color.a == 255) {
        return color;
    }
    const auto channel = [&](int value) {
        return static_cast<uint8_t>(std::min(255, (value * 255 + color.a / 2) / color.a));
    };
    return {channel(color.r), channel(color.g), channel(color.b), color.a};
}

} // namespace

Difference compare(const Picture& first, const Picture& second, int tolerance) {
    if (first.width != second.width || first.height != second.height) {
        const PixelBox all{0, 0, std::max(first.width, second.width), std::max(first.height, second.height)};
        return {all.area(), all, 255};
    }
    Difference difference;
    for (int y = 0; y < first.height && first.width > 0; ++y) {
        const size_t row = static_cast<size_t>(y) * first.width;
        if (std::memcmp(&first.pixels[row], &second.pixels[row], first.width * sizeof(Color)) == 0) {
            continue;
        }
        for (int x = 0; x < first.width; ++x) {
            const Color a = first.at(x, y);
            const Color b = second.at(x, y);
            const int apart =
                std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
            difference.largest = std::max(difference.largest, apart);
            if (apart > tolerance) {
                ++difference.pixels;
                difference.box = difference.box.united({x, y, x + 1, y + 1});
            }
        }
    }
    return difference;
}

Result<std::string> encode_png(const Picture& picture, Packing packing) {
    std::vector<Color> straight(picture.pixels.size());
    std::transform(picture.pixels.begin(), picture.pixels.end(), straight.begin(), unpremultiplied);

    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(picture.width),
                    .height = static_cast<png_uint_32>(picture.height),
                    .format = PNG_FORMAT_RGBA,
                    .flags = packing == Packing::Fast ? PNG_IMAGE_FLAG_FAST : 0U};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    const auto bytes = std::make_unique_for_overwrite<char[]>(size);
    if (png_image_write_to_memory(&image, bytes.get(), &size, 0, straight.data(), 0, nullptr) == 0) {
        return Error{.message = std::string("the picture could not be encoded: ") + image.message};
    }
    return std::string(bytes.get(), size);
}

} // namespace gesso::raster
