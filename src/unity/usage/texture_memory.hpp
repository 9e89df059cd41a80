#pragma once

#include "unity/import/atlases.hpp"

namespace gesso::unity {

/// The import settings that decide how much memory an image or an atlas takes. Each Value is the setting's line.
struct TextureMemory {
    /// A format chosen by hand for Android or iOS.
    struct Override {
        std::string platform;
        std::string_view format; ///< Such as "ETC2".
        float bytes_per_texel = 0;
        Value saved;
    };

    Value max_size;
    Value mipmaps;                ///< Missing if off, as are the next two.
    Value readable;               ///< It keeps a second copy for scripts.
    Value uncompressed;           ///< On platforms that do not override it.
    std::vector<Override> mobile; ///< Those that are not ASTC.
    std::vector<std::shared_ptr<const YamlFile>> files;

    /// For the default platform, with no mipmaps: the block formats take half a byte without alpha and one with it.
    float bytes_per_texel(bool has_alpha) const { return uncompressed ? (has_alpha ? 4 : 3) : has_alpha ? 1 : 0.5F; }
    /// With its mipmaps and its readable copy.
    float bytes(float texels, bool has_alpha) const {
        return texels * bytes_per_texel(has_alpha) * (mipmaps ? 4.0F / 3 : 1) * (readable ? 2 : 1);
    }
};

/// Blocks of 6 by 6 texels in 16 bytes, which is what Unity picks at normal quality.
inline constexpr float astc_bytes_per_texel = 16.0F / 36;

// Each is read once for each project.
const TextureMemory& memory_of(const Project& project, const TextureFile& texture);
const TextureMemory& memory_of(const Project& project, const Atlas& atlas);

/// Calls `visit(texture, sprite)` for each sprite that the atlas holds.
template <class Visit>
void for_each_sprite(const Project& project, const Atlas& atlas, const Visit& visit) {
    for (const Asset* asset : atlas.textures) {
        const TextureFile& texture = load_texture(project, *asset);
        for (const SpriteCut& sprite : texture.sprites) {
            if (atlas.holds(*asset, sprite.file_id)) {
                visit(texture, sprite);
            }
        }
    }
}

/// After maxTextureSize has shrunk it. Zero if the image cannot be read.
float texels_of(const TextureFile& texture, const SpriteCut* sprite = nullptr);
/// Of its sprites, without padding or unused room.
float texels_of(const Project& project, const Atlas& atlas);

} // namespace gesso::unity
