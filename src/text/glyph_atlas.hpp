#pragma once

#include "assets/font_face.hpp"
#include "gesso/text.hpp"
#include "text/distance_field.hpp"

#include <vector>

namespace gesso::text {

/// Distance fields of glyphs, on pages that are added as they fill. A glyph never moves, so meshes may keep its uvs.
class GlyphAtlas {
public:
    static constexpr float texels_per_em = 56;
    static constexpr float spread_texels = 12;
    /// How far beyond a glyph's ink its field reaches.
    static constexpr float spread_ems = spread_texels / texels_per_em;

    GlyphAtlas(std::pmr::memory_resource* memory, uint32_t first_texture, int page_size);

    /// Draws a glyph, and gives the quad round its ink, in ems from the pen. The box has no area if the glyph is blank
    /// or larger than a page. Each call takes new room, so keep the result.
    GlyphQuad add(const assets::FontFace& face, uint32_t glyph);

    float uv_per_em() const { return texels_per_em / static_cast<float>(page_size_); }
    int page_size() const { return page_size_; }
    /// Null if `texture` is no page of this atlas.
    const uint8_t* texels(uint32_t texture) const;

    std::span<const GlyphUpload> take_uploads();

private:
    struct Page {
        Array<uint8_t> texels;
        int used_rows = 0;
        int first_changed_row = 0;
        int end_changed_row = 0;
    };
    /// A band of a page, filled from the left with glyphs of about its height.
    struct Shelf {
        uint32_t page = 0;
        int top = 0;
        int height = 0;
        int used_width = 0;
    };

    Shelf& shelf_for(int width, int height);

    std::pmr::memory_resource* memory_;
    uint32_t first_texture_;
    int page_size_;
    std::pmr::vector<Page> pages_;
    Array<Shelf> shelves_;
    Array<GlyphUpload> uploads_;
    Array<assets::Segment> outline_;
    DistanceField field_;
};

} // namespace gesso::text
