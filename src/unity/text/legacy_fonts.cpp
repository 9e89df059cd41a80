#include "unity/files/yaml_file.hpp"
#include "unity/text/font_assets.hpp"

#include <cmath>

namespace gesso::unity {
namespace {

constexpr Guid built_in_resources = Guid::parse("0000000000000000e000000000000000");

Rect read_rect(const Value& rect) {
    return {read_number(rect["x"]), read_number(rect["y"]), read_number(rect["width"]), read_number(rect["height"])};
}

/// A `.fontsettings` file: rectangles in an image, which its material names.
void read_bitmap_font(const Project& project, const Guid& file, const Value& fields, Font& font) {
    font.has_fixed_size = read_number(fields["m_FontSize"]) < 1;
    font.baked_size = font.texels_per_em = std::max(read_number(fields["m_FontSize"]), 1.0F);
    font.rounds_advances = false;
    font.padding_pixels = 0;
    font.pages_are_images = true;
    if (const Reference image = load_text_material(project, reference_in(file, fields["m_DefaultMaterial"])).texture) {
        font.pages = {image};
    }
    const float ems = 1 / font.baked_size;
    font.lines.ascent = read_number(fields["m_Ascent"]) * ems;
    font.lines.line_height = read_number(fields["m_LineSpacing"]) * ems;
    font.lines.descent = font.lines.line_height - font.lines.ascent;

    const float tracking = read_number(either(fields, "m_Tracking", "m_Kerning"), 1);
    const auto first_character = static_cast<char32_t>(fields["m_AsciiStartOffset"].to_int());
    for (const Value& glyph : fields["m_CharacterRects"]) {
        const Rect quad = read_rect(glyph["vert"]); // y up, so its height is usually negative.
        const Rect uv = read_rect(glyph["uv"]);
        const float top = std::max(quad.y, quad.y + quad.height);
        font.table_by_character.add(first_character + static_cast<char32_t>(glyph["index"].to_int()),
                                    static_cast<uint32_t>(font.table.size()));
        font.table.push_back(
            {.advance = read_number(either(glyph, "advance", "width")) * tracking * ems,
             .ink = Bounds::of({quad.x * ems, -top * ems, quad.width * ems, std::abs(quad.height) * ems}),
             .uv = quad.height < 0 ? Bounds::of({uv.x, 1 - uv.y - uv.height, uv.width, uv.height})
                                   : Bounds::of({uv.x, 1 - uv.y, uv.width, -uv.height})});
    }
}

void read_font_importer(const Value& importer, Font& font) {
    constexpr int dynamic = -2;
    font.default_size = std::max(read_number(importer["fontSize"], font.default_size), 1.0F);
    if (importer["forceTextureCase"].to_int(dynamic) != dynamic) {
        font.baked_size = font.default_size;
    }
    font.rounds_advances = importer["shouldRoundAdvanceValue"].to_bool(true);
    font.padding_pixels = read_number(importer["characterPadding"]);
    font.fallbacks = references_in({}, importer["fallbackFontReferences"]);
}

Font read_legacy_font(const Project& project, const Reference& reference) {
    Font font{.pages = {reference}, .slant = 0.21F};
    const Asset* asset = project.find(reference.guid);
    if (reference.guid == built_in_resources) {
        font.source = &stand_in_source(project, false);
        font.bold_source = &stand_in_source(project, true);
    } else {
        if (asset != nullptr && (asset->path.ends_with(".fontsettings") || asset->path.ends_with(".asset"))) {
            if (const Result<AssetObject> object = read_object(project, reference)) {
                read_bitmap_font(project, reference.guid, object->fields, font);
                return font;
            }
        }
        attach_source(project, reference.guid, font);
    }
    font.lines = lines_of_source(*font.source);
    font.lines.tab_width *= 4;
    if (asset != nullptr) {
        if (const auto meta = project.read_yaml(asset->path + ".meta")) {
            if (const Result<Value> fields = (*meta)->fields()) {
                read_font_importer((*fields)["TrueTypeFontImporter"], font);
            }
        }
    }
    return font;
}

} // namespace

const Font& load_legacy_font(const Project& project, const Reference& asset) {
    return project.load_once<Font>("legacy " + key_of(asset), [&] { return read_legacy_font(project, asset); });
}

} // namespace gesso::unity
