#include "assets/image.hpp"
#include "unity/text/font_assets.hpp"

#include <fmt/core.h>

namespace gesso::unity {
namespace {

constexpr Reference stock_tmp_font{main_script_id, Guid::parse("8f586378b4e144a9851e7b34d9b748ee")};
constexpr float stock_point_size = 86;

Bounds uv_of(const Rect& texels, Vec2 page_size) {
    const Vec2 scale{1 / std::max(page_size.x, 1.0F), 1 / std::max(page_size.y, 1.0F)};
    return {texels.position() * scale, (texels.position() + texels.size()) * scale};
}

/// Version 1.4 replaced `m_fontInfo` and `m_glyphInfoList`; a newer asset has both, and the old ones empty.
void read_tmp_lines(const Value& fields, Font& font) {
    const bool is_new = read_number(fields["m_FaceInfo"]["m_PointSize"]) > 0;
    const Value face = fields[is_new ? "m_FaceInfo" : "m_fontInfo"];
    const auto number = [&](std::string_view name, std::string_view old_name, float fallback = 0) {
        return read_number(face[is_new ? name : old_name], fallback);
    };
    const float scale = number("m_Scale", "Scale", 1);
    font.texels_per_em = std::max(number("m_PointSize", "PointSize"), 1.0F) / (scale > 1 / max_number ? scale : 1);
    const auto ems = [&](std::string_view name, std::string_view old_name) {
        return number(name, old_name) / font.texels_per_em;
    };
    font.lines = {.ascent = ems("m_AscentLine", "Ascender"),
                  .descent = -ems("m_DescentLine", "Descender"),
                  .line_height = ems("m_LineHeight", "LineHeight"),
                  .cap_height = ems("m_CapLine", "CapHeight"),
                  .baseline = ems("m_Baseline", "Baseline"),
                  .tab_width = ems("m_TabWidth", "TabWidth") * read_number(fields["tabSize"], 10),
                  .superscript_offset = ems("m_SuperscriptOffset", "SuperscriptOffset"),
                  .subscript_offset = ems("m_SubscriptOffset", "SubscriptOffset"),
                  .superscript_size = number("m_SuperscriptSize", "SubSize", 0.5F),
                  .subscript_size = number("m_SubscriptSize", "SubSize", 0.5F),
                  .underline_offset = ems("m_UnderlineOffset", "Underline"),
                  .underline_thickness = ems("m_UnderlineThickness", "UnderlineThickness"),
                  .strikethrough_offset = ems("m_StrikethroughOffset", "strikethrough")};
}

/// Reads the glyph tables of a font or sprite asset, in either format.
class TmpTableReader {
public:
    TmpTableReader(Font& font, Vec2 page_size) : font_(font), page_size_(page_size) {}

    void read_new(const Value& characters, const Value& glyphs) {
        std::unordered_map<int64_t, Value> by_index;
        for (const Value& glyph : glyphs) {
            by_index.emplace(glyph["m_Index"].to_int64(), glyph);
        }
        for (const Value& character : characters) {
            const int64_t index = character["m_GlyphIndex"].to_int64();
            const Value& glyph = by_index[index];
            const Value size = glyph["m_Metrics"];
            const Value place = glyph["m_GlyphRect"];
            const float height = read_number(place["m_Height"]);
            add({.character = character["m_Unicode"],
                 .name = character["m_Name"],
                 .index = static_cast<uint32_t>(index),
                 .page = static_cast<uint32_t>(glyph["m_AtlasIndex"].to_int()),
                 .scale = read_number(character["m_Scale"], 1) * read_number(glyph["m_Scale"], 1),
                 .advance = read_number(size["m_HorizontalAdvance"]),
                 .ink = {read_number(size["m_HorizontalBearingX"]), -read_number(size["m_HorizontalBearingY"]),
                         read_number(size["m_Width"]), read_number(size["m_Height"])},
                 .texels = {read_number(place["m_X"]), page_size_.y - read_number(place["m_Y"]) - height,
                            read_number(place["m_Width"]), height}});
        }
    }

    void read_old(const Value& glyphs, bool are_sprites) {
        for (const Value& glyph : glyphs) {
            const float width = read_number(glyph["width"]);
            const float height = read_number(glyph["height"]);
            const float y = read_number(glyph["y"]);
            add({.character = glyph[are_sprites ? "unicode" : "id"],
                 .name = glyph["name"],
                 .index = static_cast<uint32_t>(glyph["id"].to_int()),
                 .scale = read_number(glyph["scale"]) > 0 ? read_number(glyph["scale"]) : 1,
                 .advance = read_number(glyph["xAdvance"]),
                 .ink = {read_number(glyph["xOffset"]), -read_number(glyph["yOffset"]), width, height},
                 .texels = {read_number(glyph["x"]), are_sprites ? page_size_.y - y - height : y, width, height}});
        }
    }

private:
    /// In texels.
    struct Saved {
        Value character;
        Value name;
        uint32_t index = 0;
        uint32_t page = 0;
        float scale = 1;
        float advance = 0;
        Rect ink;
        Rect texels;
    };

    void add(const Saved& saved) {
        const auto place = static_cast<uint32_t>(font_.table.size());
        font_.table_by_character.add(static_cast<char32_t>(saved.character.to_int64()), place);
        if (saved.name) {
            font_.table_by_name.emplace(saved.name.to_string(), place);
        }
        const float ems = saved.scale / (font_.scales_to_text ? std::max(saved.ink.height, 1.0F) : font_.texels_per_em);
        const Bounds ink = Bounds::of(saved.ink);
        font_.table.push_back({.index = saved.index,
                               .advance = saved.advance * ems,
                               .ink = {ink.min * ems, ink.max * ems},
                               .uv = uv_of(saved.texels, page_size_),
                               .page = saved.page < font_.pages.size() ? saved.page : 0,
                               .scale = font_.scales_to_text ? 1 : saved.scale});
    }

    Font& font_;
    Vec2 page_size_;
};

void read_tmp_kerning(const Value& fields, Font& font) {
    const auto ems = [&](const Value& value) { return read_number(value) / font.texels_per_em; };
    const auto add = [&](const Value& first, const Value& second, const KerningPair& pair) {
        font.kerning.emplace(pair_key(static_cast<uint32_t>(first.to_int()), static_cast<uint32_t>(second.to_int())),
                             pair);
    };
    for (const Value& record : fields["m_FontFeatureTable"]["m_GlyphPairAdjustmentRecords"]) {
        const Value first = record["m_FirstAdjustmentRecord"];
        const Value second = record["m_SecondAdjustmentRecord"];
        const Value a = first["m_GlyphValueRecord"];
        const Value b = second["m_GlyphValueRecord"];
        add(first["m_GlyphIndex"], second["m_GlyphIndex"],
            {ems(a["m_XAdvance"]),
             ems(b["m_XAdvance"]),
             {ems(a["m_XPlacement"]), -ems(a["m_YPlacement"])},
             {ems(b["m_XPlacement"]), -ems(b["m_YPlacement"])}});
    }
    if (fields["m_CharacterTable"].size() == 0) {
        for (const Value& pair : either(fields, "m_kerningInfo", "m_KerningTable")["kerningPairs"]) {
            add(either(pair, "m_FirstGlyph", "AscII_Left"), either(pair, "m_SecondGlyph", "AscII_Right"),
                {.first_advance = ems(either(pair, "xOffset", "XadvanceOffset")) +
                                  ems(pair["m_FirstGlyphAdjustments"]["xAdvance"])});
        }
    }
}

Font read_tmp_font(const Project& project, const Reference& asset) {
    Font font;
    const Result<AssetObject> object = read_object(project, asset);
    if (!object || (!object->fields["m_FaceInfo"] && !object->fields["m_fontInfo"])) {
        font.source = &stand_in_source(project, false);
        font.lines = lines_of_source(*font.source);
        font.lines.tab_width *= 10;
        font.texels_per_em = stock_point_size;
        font.material = asset;
        font.pages = {asset};
        font.problem = fmt::format("font asset {} is measured as Liberation Sans: {}", describe(project, asset.guid),
                                   object ? "it is not a TextMeshPro font" : object.error().message);
        return font;
    }

    const Value& fields = object->fields;
    read_tmp_lines(fields, font);
    font.material = reference_in(asset.guid, either(fields, "m_Material", "material"));
    if (font.material.guid == asset.guid) {
        // The atlas makes this file megabytes long, so its material is read while it is open.
        load_text_material(project, font.material, object->file);
    }
    font.pages = references_in(asset.guid, fields["m_AtlasTextures"]);
    if (font.pages.empty()) {
        const Reference atlas = reference_in(asset.guid, fields["atlas"]);
        font.pages = {atlas ? atlas : asset};
    }
    font.fallbacks = references_in(asset.guid, either(fields, "m_FallbackFontAssetTable", "fallbackFontAssets"));
    const Value typefaces = either(fields, "m_FontWeightTable", "fontWeights");
    for (size_t weight = 0; weight < font.typefaces.size(); ++weight) {
        font.typefaces[weight] = {reference_in(asset.guid, typefaces.at(weight)["regularTypeface"]),
                                  reference_in(asset.guid, typefaces.at(weight)["italicTypeface"])};
    }
    font.spacing = read_number(fields["normalSpacingOffset"]) / 100;
    font.bold_spacing = read_number(fields["boldSpacing"], 7) / 100;
    font.weight = read_number(fields["normalStyle"]);
    font.bold_weight = read_number(fields["boldStyle"], font.bold_weight);
    font.slant = read_number(fields["italicStyle"], 35) / 100;

    if (fields["m_CharacterTable"].size() > 0) {
        TmpTableReader(font, {read_number(fields["m_AtlasWidth"]), read_number(fields["m_AtlasHeight"])})
            .read_new(fields["m_CharacterTable"], fields["m_GlyphTable"]);
    } else {
        const Value info = fields["m_fontInfo"];
        TmpTableReader(font, {read_number(info["AtlasWidth"]), read_number(info["AtlasHeight"])})
            .read_old(fields["m_glyphInfoList"], false);
    }
    read_tmp_kerning(fields, font);
    if (fields["m_AtlasPopulationMode"].to_int() != 0) {
        const Guid file = fields["m_SourceFontFile"].to_reference().guid;
        attach_source(project, file ? file : fields["m_SourceFontFileGUID"].to_guid(), font);
        // Assets without this field come from versions that, as their saved tables show, find no pairs in most fonts.
        font.kerns_from_source = fields["m_GetFontFeatures"].to_bool();
    }
    return font;
}

Vec2 size_of_image(const Project& project, const Guid& image) {
    const Result<std::string> path = path_of(project, image);
    const Result<std::string> bytes = path ? project.files().read(*path, assets::image_header_bytes) : path;
    const Result<assets::ImageInfo> info = assets::read_image_info(bytes ? *bytes : std::string_view());
    return info ? Vec2{static_cast<float>(info->width), static_cast<float>(info->height)} : Vec2{};
}

Font read_tmp_sprites(const Project& project, const Reference& asset) {
    Font font{.material = asset, .pages = {asset}, .pages_are_images = true, .scales_to_text = true};
    const Result<AssetObject> object = read_object(project, asset);
    if (!object) {
        font.problem = fmt::format("sprites of sprite asset {} are measured as squares: {}",
                                   describe(project, asset.guid), object.error().message);
        return font;
    }
    const Value& fields = object->fields;
    font.scales_to_text = read_number(fields["m_FaceInfo"]["m_PointSize"]) <= 0;
    read_tmp_lines(fields, font);
    font.material = reference_in(asset.guid, either(fields, "m_Material", "material"));
    font.pages = {reference_in(asset.guid, fields["spriteSheet"])};
    font.fallbacks = references_in(asset.guid, fields["fallbackSpriteAssets"]);
    TmpTableReader table(font, size_of_image(project, font.pages[0].guid));
    table.read_new(fields["m_SpriteCharacterTable"], either(fields, "m_GlyphTable", "m_SpriteGlyphTable"));
    if (font.table.empty()) {
        table.read_old(fields["spriteInfoList"], true);
    }
    return font;
}

TmpSettings read_tmp_settings(const Project& project) {
    TmpSettings settings{.default_font = stock_tmp_font};
    const Reference asset = find_resource(project, "TMP Settings.asset");
    const Result<AssetObject> object = read_object(project, asset);
    if (!object) {
        return settings;
    }
    const Value& fields = object->fields;
    if (const Reference font = fields["m_defaultFontAsset"].to_reference()) {
        settings.default_font = font;
    }
    settings.default_sprites = fields["m_defaultSpriteAsset"].to_reference();
    settings.fallbacks = references_in(asset.guid, fields["m_fallbackFontAssets"]);
    settings.font_folder = fields["m_defaultFontAssetPath"].to_string();
    settings.sprite_folder = fields["m_defaultSpriteAssetPath"].to_string();
    if (const int missing = fields["m_missingGlyphCharacter"].to_int(); missing > 0) {
        settings.missing_character = static_cast<char32_t>(missing);
    }
    settings.fallbacks_match_material = fields["m_matchMaterialPreset"].to_bool(true);
    settings.hangul_breaks_at_spaces = fields["m_UseModernHangulLineBreakingRules"].to_bool();
    return settings;
}

} // namespace

const TmpSettings& load_tmp_settings(const Project& project) {
    return project.load_once<TmpSettings>("", [&] { return read_tmp_settings(project); });
}

const Font& load_tmp_font(const Project& project, const Reference& asset) {
    const Reference& font = asset ? asset : load_tmp_settings(project).default_font;
    return project.load_once<Font>("font " + key_of(font), [&] { return read_tmp_font(project, font); });
}

const Font& load_tmp_sprites(const Project& project, const Reference& asset) {
    return project.load_once<Font>("sprites " + key_of(asset), [&] { return read_tmp_sprites(project, asset); });
}

} // namespace gesso::unity
