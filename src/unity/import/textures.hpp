#pragma once

#include "unity/files/project.hpp"

namespace gesso::unity {

/// The id of the texture in an image file.
inline constexpr int64_t texture_file_id = 2800000;

/// One sprite of a texture, in the image file's pixels. Unity scales a sprite's pixels per unit along with a texture
/// that maxTextureSize shrinks, so its size on screen does not depend on that setting.
struct SpriteCut {
    int64_t file_id = 0;
    Rect rect; ///< From the image's bottom left.
    Edges border;
};

/// What an image file's header and its meta say.
struct TextureFile {
    enum class Pixels : uint8_t { Readable, LfsPointer, Unreadable };

    const Asset* asset = nullptr;
    Pixels pixels = Pixels::Unreadable;
    Vec2 size; ///< Zero unless the pixels are readable.
    bool has_alpha = true;
    bool repeats = false;
    bool is_tight = false;
    float pixels_per_unit = 100;
    float max_size = 2048;
    int compression = 0;
    std::string packing_tag;
    std::vector<SpriteCut> sprites; ///< Sorted by id. Empty unless it is imported as sprites.

    const SpriteCut* find(int64_t file_id) const;
    /// The factor by which maxTextureSize shrinks it.
    float import_scale() const;
};

/// By its extension.
bool is_image(const Asset& asset);

/// Read once for each project.
const TextureFile& load_texture(const Project& project, const Asset& asset);

/// Trimming has to decode the image, so larger ones keep their margins.
inline constexpr float max_trimmed_pixels = 512 * 512;

/// Whether Unity would cut the sprite's transparent margins away.
bool is_trimmed(const TextureFile& texture, const SpriteCut& sprite);
/// Those margins, or none if the image is unreadable or larger than max_trimmed_pixels.
Edges trimmed_margins(const Project& project, const TextureFile& texture, const SpriteCut& sprite);

} // namespace gesso::unity
