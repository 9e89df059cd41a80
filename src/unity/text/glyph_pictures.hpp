#pragma once

#include "unity/text/font_assets.hpp"
#include "unity/text/text_block.hpp"

namespace gesso::unity {

/// Where a glyph's pixels are. Only pictures need them, so nothing else reads an atlas.
struct GlyphPicture {
    const GlyphTexture* texture = nullptr; ///< Null if there are none.
    Bounds uv;                             ///< Of the glyph's ink.
    Vec2 uv_per_em;
    float spread_ems = 0;        ///< How far the distance field reaches; 0 for plain coverage.
    float clear_ems = unbounded; ///< Further than this from the ink lie other glyphs.
};

/// From the font asset's own atlas if it is static, else drawn from the font file. `gradient_scale` is its material's.
GlyphPicture find_glyph_picture(const Project& project, const Font& font, const Glyph& glyph, bool bold,
                                float gradient_scale);

} // namespace gesso::unity
