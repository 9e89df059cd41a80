#include "assets/image.hpp"

#include "assets/lfs.hpp"

#include <fmt/core.h>
#include <stb/stb_image.h>

#include <algorithm>
#include <climits>
#include <cstring>
#include <memory>

namespace gesso::assets {
namespace {

const stbi_uc* data_of(std::string_view bytes) {
    return reinterpret_cast<const stbi_uc*>(bytes.data());
}

int length_of(std::string_view bytes) {
    return static_cast<int>(std::min<size_t>(bytes.size(), INT_MAX));
}

} // namespace

Result<ImageInfo> read_image_info(std::string_view first_bytes) {
    if (is_lfs_pointer(first_bytes)) {
        return Error{.message = lfs_pointer_message};
    }
    ImageInfo info;
    int channels = 0;
    if (stbi_info_from_memory(data_of(first_bytes), length_of(first_bytes), &info.width, &info.height, &channels) ==
            0 ||
        info.width <= 0 || info.height <= 0) {
        return Error{.message = "this is not a PNG, JPEG, RGB PSD, TGA, BMP, GIF or HDR image; save it as one"};
    }
    info.has_alpha = channels == 2 || channels == 4;

    // stb says that every PSD has four channels.
    constexpr size_t psd_channel_count_byte = 13;
    if (first_bytes.starts_with("8BPS") && first_bytes.size() > psd_channel_count_byte) {
        info.has_alpha = first_bytes[psd_channel_count_byte] > 3;
    }
    return info;
}

Result<Image> decode_image(std::string_view bytes) {
    const Result<ImageInfo> info = read_image_info(bytes);
    if (!info) {
        return info.error();
    }
    if (uint64_t{1} * info->width * info->height > max_decoded_pixels) {
        return Error{.message = fmt::format("the image is {} by {}, over the limit of {} pixels; scale it down",
                                            info->width, info->height, max_decoded_pixels)};
    }

    Image image;
    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
        stbi_load_from_memory(data_of(bytes), length_of(bytes), &image.width, &image.height, nullptr, sizeof(Color)),
        stbi_image_free);
    if (!decoded) {
        const char* reason = stbi_failure_reason();
        return Error{.message = fmt::format("the image is damaged ({}); export it again",
                                            reason != nullptr ? reason : "no reason given")};
    }
    image.pixels.resize(static_cast<size_t>(image.width) * static_cast<size_t>(image.height));
    std::memcpy(static_cast<void*>(image.pixels.data()), decoded.get(), image.pixels.size() * sizeof(Color));
    return image;
}

} // namespace gesso::assets
