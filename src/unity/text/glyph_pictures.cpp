#include "unity/text/glyph_pictures.hpp"

#include "text/glyph_atlas.hpp"

#include <charconv>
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
        }
        return entry->second;
    }

private:
    mutable std::mutex mutex_;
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
