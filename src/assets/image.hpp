#pragma once

#include "gesso/color.hpp"
#include "gesso/result.hpp"

#include <cstddef>
#include <string_view>
#include <vector>

// PNG, JPEG, PSD, TGA, BMP, GIF and HDR. Errors leave `file` for the caller to fill in.
namespace gesso::assets {

/// Enough for the header of nearly every image. A JPEG or a PNG with a palette can hide its header behind a
/// thumbnail or a colour profile, so try the whole file when these bytes give an error.
inline constexpr size_t image_header_bytes = 4096;
/// 8,192 by 8,192, which decode to 256 MB.
inline constexpr size_t max_decoded_pixels = size_t{1} << 26;

struct ImageInfo {
    int width = 0;
    int height = 0;
    bool has_alpha = false; ///< The file has an alpha channel; every pixel may still be opaque.
};

struct Image {
    int width = 0;
    int height = 0;
    std::vector<Color> pixels; ///< Rows from the top.
};

/// Decodes no pixel.
Result<ImageInfo> read_image_info(std::string_view first_bytes);

/// Refuses an image of more than `max_decoded_pixels` before allocating for it.
Result<Image> decode_image(std::string_view bytes);

} // namespace gesso::assets
