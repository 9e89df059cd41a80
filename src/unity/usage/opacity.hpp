#pragma once

#include "unity/import/textures.hpp"

namespace gesso::unity {

/// What a sprite's pixels hide. The default is what holds for one that cannot be read: nothing is known.
struct Opacity {
    bool is_opaque = false;
    bool has_clear_centre = false; ///< Inside its border, if it has one.
    float clear_share = 0;         ///< Of its rectangle: 1 if it is wholly transparent.
};

/// Larger images are not decoded.
inline constexpr float max_judged_pixels = 4096 * 2048;

/// Of one sprite, or of the whole image if `sprite` is null. An image with alpha is decoded, once for each project.
Opacity opacity_of(const Project& project, const TextureFile& texture, const SpriteCut* sprite);

} // namespace gesso::unity
