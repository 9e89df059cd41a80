#include "unity/text/glyph_pictures.hpp"

#include "text/glyph_atlas.hpp"

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <deque>
#include <map>

namespace gesso::unity {
namespace {

/// A Texture2D saved inside a font asset.
struct SavedAtlas {
    std::vector<uint8_t> texels;
    GlyphTexture texture;
};

SavedAtlas read_saved_atlas(const Project& project, const Reference& page) {
    constexpr int alpha8 = 1;
    constexpr int red8 = 63;
    const Result<AssetObject> object = read_object(project, page);
    const Value fields = object ? object->fields : Value();
    const int width = fields["m_Width"].to_int();
    const int height = fields["m_Height"].to_int();
    const int format = fields["m_TextureFormat"].to_int();
    const std::string_view hex = fields["_typelessdata"].text();
    SavedAtlas atlas;
    if (width <= 0 || height <= 0 || (format != alpha8 && format != red8) ||
        hex.size() / 2 < uint64_t{1} * width * height) {
        return atlas;
    }
    atlas.texels.resize(static_cast<size_t>(width) * height);
    const char* digits = hex.data();
    for (size_t row = height; row-- > 0;) { // Unity's rows start at the bottom.
        for (uint8_t& texel : std::span(atlas.texels).subspan(row * width, width)) {
            std::from_chars(digits, digits + 2, texel, 16);
            digits += 2;
        }
    }
    atlas.texture = {width, height, atlas.texels.data()};
    return atlas;
}

/// The glyphs of all of a project's font files, in one atlas.
class DrawnGlyphs {
public:
    GlyphPicture find(const assets::FontFace& face, uint32_t glyph) const {
        const std::lock_guard lock(mutex_);
        const auto [entry, is_new] = pictures_.try_emplace({&face, glyph});
        const GlyphQuad quad = is_new ? atlas_.add(face, glyph) : GlyphQuad{};
        if (quad.box.has_area()) {
            if (quad.texture == pages_.size()) {
                pages_.push_back({atlas_.page_size(), atlas_.page_size(), atlas_.texels(quad.texture)});
            }
            entry->second = {&pages_[quad.texture],
                             quad.uv,
                             {atlas_.uv_per_em(), atlas_.uv_per_em()},
                             text::GlyphAtlas::spread_ems,
                             1.5F * text::GlyphAtlas::spread_ems};
            move_to_own_cell(face, glyph, quad.box.size() * text::GlyphAtlas::texels_per_em, entry->second);
        }
        return entry->second;
    }

private:
    static constexpr int cell_side = 128;
    static constexpr int strip_cells = 128;

    /// A column of cells. Those that are never written take no memory.
    struct Strip {
        std::unique_ptr<uint8_t, void (*)(void*)> texels{
            static_cast<uint8_t*>(std::calloc(size_t{cell_side} * cell_side, strip_cells)), std::free};
        GlyphTexture texture{cell_side, cell_side* strip_cells, texels.get()};
    };

    /// Where a glyph lies decides how its uvs round. A place that follows from the glyph alone keeps a picture the same
    /// to the last bit, whichever text is drawn first.
    void move_to_own_cell(const assets::FontFace& face, uint32_t glyph, Vec2 ink, GlyphPicture& picture) const {
        const Vec2 margin{text::GlyphAtlas::spread_texels, text::GlyphAtlas::spread_texels};
        const Vec2 size = ink + margin * 2;
        Strip& strip = strips_[{&face, glyph / strip_cells}];
        if (std::max(size.x, size.y) > cell_side || strip.texels == nullptr) {
            return;
        }
        const auto stride = static_cast<size_t>(picture.texture->width);
        const Vec2 corner = picture.uv.min * static_cast<float>(stride) - margin;
        const uint8_t* from =
            picture.texture->texels + static_cast<size_t>(corner.y) * stride + static_cast<size_t>(corner.x);
        const size_t top = size_t{glyph % strip_cells} * cell_side;
        const auto whole = [](float length) { return static_cast<size_t>(std::ceil(length - 0.001F)); };
        for (size_t row = 0; row < whole(size.y); ++row) {
            std::copy_n(from + row * stride, whole(size.x), strip.texels.get() + (top + row) * cell_side);
        }
        const Vec2 per_texel{1.0F / cell_side, 1.0F / (cell_side * strip_cells)};
        const Vec2 start = margin + Vec2{0, static_cast<float>(top)};
        picture.texture = &strip.texture;
        picture.uv = {start * per_texel, (start + ink) * per_texel};
        picture.uv_per_em = per_texel * text::GlyphAtlas::texels_per_em;
    }

    mutable std::mutex mutex_;
    mutable std::map<std::pair<const assets::FontFace*, uint32_t>, Strip> strips_;
    mutable text::GlyphAtlas atlas_{std::pmr::get_default_resource(), 0, 2048};
    mutable std::deque<GlyphTexture> pages_;
    mutable std::map<std::pair<const assets::FontFace*, uint32_t>, GlyphPicture> pictures_;
};

} // namespace

GlyphPicture find_glyph_picture(const Project& project, const Font& font, const Glyph& glyph, bool bold,
                                float gradient_scale) {
    const bool has_own_file = font.source != nullptr && font.problem.empty();
    if (glyph.origin == Glyph::Origin::Source || (glyph.origin == Glyph::Origin::Table && has_own_file)) {
        return project.load_once<DrawnGlyphs>("", [] { return DrawnGlyphs(); })
            .find(*font.source_for(bold).face(), glyph.index);
    }
    if (glyph.origin == Glyph::Origin::Guess) {
        return {};
    }
    const Reference& page = font.pages[glyph.page];
    const auto& atlas = project.load_once<SavedAtlas>(key_of(page), [&] { return read_saved_atlas(project, page); });
    if (atlas.texels.empty()) {
        return {};
    }
    const float texels_per_em = font.texels_per_em / glyph.scale;
    return {&atlas.texture,
            glyph.uv,
            {texels_per_em / static_cast<float>(atlas.texture.width),
             texels_per_em / static_cast<float>(atlas.texture.height)},
            gradient_scale / texels_per_em};
}

} // namespace gesso::unity
