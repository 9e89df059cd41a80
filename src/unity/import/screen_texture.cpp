#include "unity/import/screen_texture.hpp"

#include "unity/files/paths.hpp"
#include "unity/import/atlases.hpp"
#include "unity/import/built_in_sprites.hpp"
#include "unity/text/font_assets.hpp"
#include "unity/text/text_block.hpp"

#include <fmt/core.h>

namespace gesso::unity {

namespace {

using Kind = ScreenTexture::Kind;

Color pale_color(const Guid& guid) {
    const auto part = [&](int shift) { return static_cast<uint8_t>(191 + ((guid.high ^ guid.low) >> shift & 63)); };
    return {part(0), part(8), part(16), 255};
}

assets::Image load_pixels(const Project& project, const ScreenTexture& texture) {
    if (const BuiltInSprite* built_in = find_built_in_sprite(texture.asset)) {
        return draw_likeness(*built_in);
    }
    if (texture.kind == Kind::File) {
        if (const Result<std::string> bytes = project.files().read(texture.file->asset->path)) {
            if (Result<assets::Image> image = assets::decode_image(*bytes)) {
                return std::move(*image);
            }
        }
    }
    return {1, 1, {texture.asset.guid ? pale_color(texture.asset.guid) : Color{}}};
}

} // namespace

std::string name_of(const Project& project, const Reference& asset) {
    if (const Asset* found = project.find(asset.guid)) {
        return std::string(file_name(found->path));
    }
    const bool is_built_in = asset.guid.high == 0 && asset.guid.low << 4 == 0;
    return !is_built_in ? asset.guid.text() : fmt::format("{} {}", asset.guid ? "built-in" : "object", asset.file_id);
}

std::string name_of(const Project& project, const ScreenTexture& texture) {
    constexpr Reference built_in_font{10102, Guid::parse("0000000000000000e000000000000000")};
    switch (texture.kind) {
    case Kind::White:
        return "white";
    case Kind::BuiltIn:
        return fmt::format("built-in {}", find_built_in_sprite(texture.asset)->name);
    case Kind::AtlasPage:
        return texture.page == 0 ? texture.atlas->name
                                 : fmt::format("{}, page {}", texture.atlas->name, texture.page + 1);
    case Kind::Glyphs:
        return "glyphs";
    default:
        return texture.asset == built_in_font ? "built-in font" : name_of(project, texture.asset);
    }
}

TexturePixels pixels_of(const Project& project, const ScreenTexture& texture) {
    if (const GlyphTexture* glyphs = texture.glyphs) {
        return {TexelFormat::R8, static_cast<uint32_t>(glyphs->width), static_cast<uint32_t>(glyphs->height),
                glyphs->texels};
    }
    const auto& image =
        project.load_once<assets::Image>(key_of(texture.asset), [&] { return load_pixels(project, texture); });
    return {TexelFormat::Rgba8, static_cast<uint32_t>(image.width), static_cast<uint32_t>(image.height),
            reinterpret_cast<const uint8_t*>(image.pixels.data()), texture.file != nullptr && texture.file->repeats};
}

} // namespace gesso::unity
