#pragma once

#include "unity/import/screen_texture.hpp"
#include "unity/import/unknown.hpp"

#include <optional>

namespace gesso::unity {

/// A sprite, or a whole texture, as a build would have it.
struct SpriteAsset {
    Sprite sprite; ///< With no texture id, for those are a screen's. Its size is zero if that cannot be known.
    float pixels_per_unit = 100;
    ScreenTexture texture;
    std::optional<ScreenTexture> page; ///< Where it is packed.
    std::vector<Unknown> notes;
};

// Each is read once for each project. What is missing gets a texture of its own, and a note.
const SpriteAsset& load_sprite(const Project& project, const Reference& sprite);
const SpriteAsset& load_whole_texture(const Project& project, const Reference& texture);

} // namespace gesso::unity
