#pragma once

#include "gesso/graphics.hpp"

namespace gesso::raster {

/// A texture that someone else owns.
struct Texels {
    int width = 0;
    int height = 0;
    const Color* colors = nullptr; ///< Rows from the top.
    bool repeats = false;          ///< If not, it clamps at its edges.
    const uint8_t* reds = nullptr; ///< Instead of `colors`, for a texture of one channel.
};

/// The host's textures: those with ids below first_library_texture.
class Textures {
public:
    /// Asked once a picture for each texture that reaches a pixel, from several threads at once. The texels must last
    /// until the picture is done. Return none for a missing texture, which is then drawn in a stand-in colour.
    virtual Texels texels(TextureId texture) = 0;

protected:
    ~Textures() = default;
};

} // namespace gesso::raster
