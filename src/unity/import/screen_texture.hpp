#pragma once

#include "gesso/draw_list.hpp"
#include "unity/files/project.hpp"

namespace gesso::unity {

struct Atlas;
struct GlyphTexture;
struct TextureFile;

/// What a TextureId of a screen stands for.
struct ScreenTexture {
    enum class Kind : uint8_t {
        White,
        File,      ///< An image of the project.
        BuiltIn,   ///< One of Unity's own sprites.
        Unseen,    ///< Not in the project, or not an image, such as a RenderTexture.
        AtlasPage, ///< Only ever a batch key: its sprites are sampled from their own files.
        Font,      ///< Likewise.
        Glyphs,    ///< Only ever sampled, for pictures of text.
    };

    Kind kind = Kind::White;
    uint32_t page = 0;
    Reference asset;                   ///< For File, BuiltIn, Unseen and Font.
    const TextureFile* file = nullptr; ///< Its header and import settings; see textures.hpp.
    const Atlas* atlas = nullptr;      ///< See atlases.hpp.
    const GlyphTexture* glyphs = nullptr;

    // NOLINTNEXTLINE(modernize-use-nullptr): it misreads a defaulted comparison.
    friend auto operator<=>(const ScreenTexture&, const ScreenTexture&) = default;
};

/// Rows from the top, with no padding, not premultiplied. They live as long as the project.
struct TexturePixels {
    TexelFormat format = TexelFormat::Rgba8;
    uint32_t width = 0;
    uint32_t height = 0;
    const uint8_t* texels = nullptr;
    bool repeats = false;
};

/// Its file's name, or else its GUID.
std::string name_of(const Project& project, const Reference& asset);
/// Such as "Icons.spriteatlas", "coin.png" or "built-in UISprite".
std::string name_of(const Project& project, const ScreenTexture& texture);

/// Decoded on first use, once a project. Never empty: what cannot be read is one texel in a pale colour of its own.
TexturePixels pixels_of(const Project& project, const ScreenTexture& texture);

} // namespace gesso::unity
