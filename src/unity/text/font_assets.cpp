#include "unity/text/font_assets.hpp"

#include "assets/image.hpp"
#include "unity/files/yaml_file.hpp"

#include <fmt/core.h>

#include <cmath>

namespace gesso::unity {
namespace {

constexpr Guid built_in_resources = Guid::parse("0000000000000000e000000000000000");
/// Unlike the full shader, it draws an outline only if a keyword asks for one.
constexpr Guid mobile_shader = Guid::parse("fe393ace9b354375a9cb14cdbbc28be4");
constexpr int64_t main_script_id = 11'400'000;
constexpr int64_t main_material_id = 2'100'000;
constexpr Reference stock_tmp_font{main_script_id, Guid::parse("8f586378b4e144a9851e7b34d9b748ee")};
constexpr float stock_point_size = 86;
constexpr float max_number = 1e6F;

/// A reference written in the asset `file`, made good from anywhere.
Reference reference_in(const Guid& file, const Value& value) {
    const Reference reference = value.to_reference();
    return !reference ? Reference{} : Reference{reference.file_id, reference.guid ? reference.guid : file};
}

std::vector<Reference> references_in(const Guid& file, const Value& list) {
    std::vector<Reference> references;
    for (const Value& item : list) {
        if (const Reference reference = reference_in(file, item)) {
            references.push_back(reference);
        }
    }
    return references;
}

/// A field that was renamed between versions.
Value either(const Value& fields, std::string_view name, std::string_view other_name) {
    const Value value = fields[name];
    return value ? value : fields[other_name];
}

std::string describe(const Project& project, const Guid& guid) {
    const Asset* asset = project.find(guid);
    return asset != nullptr ? std::string(project.relative(asset->path)) : "with GUID " + guid.text();
}

Result<std::string> path_of(const Project& project, const Guid& guid) {
    const Asset* asset = project.find(guid);
    if (asset == nullptr || asset->kind != FileKind::File) {
        return Error{.message = "it is missing"};
    }
    return asset->path;
}

Result<AssetObject> object_in(const std::shared_ptr<const YamlFile>& file, int64_t id) {
    const YamlObject* found = file->find(id);
    if (found == nullptr) {
        return Error{.message = fmt::format("it has no object {}", id)};
    }
    const Result<Value> fields = file->fields(*found);
    if (!fields) {
        return fields.error();
    }
    return AssetObject{file, *fields};
}

const SourceFont& stand_in_source(const Project& project, bool bold) {
    return project.load_once<SourceFont>(bold ? "bold" : "regular",
                                         [&] { return SourceFont(assets::stand_in_font(bold)); });
}

/// Gives `font` a font file to take glyphs from, or the stand-in.
void attach_source(const Project& project, const Guid& file, Font& font) {
    font.source = &project.load_once<SourceFont>(file.text(), [&] {
        const Result<std::string> path = path_of(project, file);
        return SourceFont(path ? project.files().read(*path) : path);
    });
    if (font.source->face() == nullptr) {
        font.problem =
            fmt::format("font {} is measured as Liberation Sans: {}", describe(project, file), font.source->problem());
        font.source = &stand_in_source(project, false);
    }
}

FontLines lines_of_source(const SourceFont& source) {
    const assets::FaceMetrics& face = source.face()->metrics();
    const Glyph* space = source.find(' ');
    return {.ascent = face.ascent,
            .descent = face.descent,
            .line_height = face.line_height,
            .tab_width = space != nullptr ? space->advance : 0,
            .superscript_offset = face.ascent,
            .subscript_offset = -face.descent};
}

Bounds uv_of(const Rect& texels, Vec2 page_size) {
    const Vec2 scale{1 / std::max(page_size.x, 1.0F), 1 / std::max(page_size.y, 1.0F)};
    return {texels.position() * scale, (texels.position() + texels.size()) * scale};
}

// Materials -----------------------------------------------------------------------------------------------------------

/// An entry is `- _Name: value` or, in older files, has a `first` with a `name` and a `second`.
Value material_property(const Value& list, std::string_view name) {
    for (const Value& entry : list) {
        if (const Value value = entry["first"]["name"].text() == name ? entry["second"] : entry[name]) {
            return value;
        }
    }
    return {};
}

TextMaterial read_text_material(const Result<AssetObject>& object, const Reference& reference) {
    if (!object || !object->fields["m_SavedProperties"]) {
        return {};
    }
    const Value properties = object->fields["m_SavedProperties"];
    const auto number = [&](std::string_view name) {
        return read_number(material_property(properties["m_Floats"], name));
    };
    const auto color = [&](std::string_view name) {
        return read_color(material_property(properties["m_Colors"], name));
    };
    const auto has_keyword = [&](std::string_view keyword) {
        return either(object->fields, "m_ValidKeywords", "m_ShaderKeywords").text().find(keyword) !=
               std::string_view::npos;
    };

    TextMaterial material{
        .gradient_scale = std::max(number("_GradientScale"), 0.0F),
        .scale_ratio = number("_ScaleRatioA"),
        .texture = reference_in(reference.guid, material_property(properties["m_TexEnvs"], "_MainTex")["m_Texture"])};
    material.dilation = number("_FaceDilate") * material.scale_ratio;
    float beyond = (number("_OutlineWidth") + number("_OutlineSoftness")) * material.scale_ratio;
    if (has_keyword("GLOW_ON")) {
        beyond = std::max(beyond, (number("_GlowOffset") + number("_GlowOuter")) * number("_ScaleRatioB"));
    }
    material.face_color = color("_FaceColor");
    if (has_keyword("OUTLINE_ON") || object->fields["m_Shader"].to_reference().guid != mobile_shader) {
        material.outline_width = number("_OutlineWidth") * material.scale_ratio;
        material.outline_color = color("_OutlineColor");
    }
    if (has_keyword("UNDERLAY_ON")) {
        const float ratio = number("_ScaleRatioC");
        const Vec2 offset = Vec2{number("_UnderlayOffsetX"), -number("_UnderlayOffsetY")} * ratio;
        material.underlay_offset = offset;
        material.underlay_dilation = number("_UnderlayDilate") * ratio;
        material.underlay_softness = number("_UnderlaySoftness") * ratio;
        material.underlay_color = color("_UnderlayColor");
        beyond = std::max(beyond, std::max(std::abs(offset.x), std::abs(offset.y)) + material.underlay_dilation +
                                      material.underlay_softness);
    }
    material.reach = std::clamp(material.dilation + beyond, 0.0F, 1.0F);
    return material;
}

// TextMeshPro ---------------------------------------------------------------------------------------------------------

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
        project.load_once<TextMaterial>(key_of(font.material), [&] {
            return read_text_material(object_in(object->file, font.material.file_id), font.material);
        });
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

// Legacy fonts --------------------------------------------------------------------------------------------------------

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

/// One kind of font; the key tells the kinds apart.
const Font& load_font(const Project& project, char kind, const Reference& asset,
                      Font (*read)(const Project&, const Reference&)) {
    return project.load_once<Font>(kind + key_of(asset), [&] { return read(project, asset); });
}

} // namespace

const TmpSettings& load_tmp_settings(const Project& project) {
    return project.load_once<TmpSettings>("", [&] { return read_tmp_settings(project); });
}

const Font& load_tmp_font(const Project& project, const Reference& asset) {
    return load_font(project, 'f', asset ? asset : load_tmp_settings(project).default_font, read_tmp_font);
}

const Font& load_tmp_sprites(const Project& project, const Reference& asset) {
    return load_font(project, 's', asset, read_tmp_sprites);
}

const Font& load_legacy_font(const Project& project, const Reference& asset) {
    return load_font(project, 'l', asset, read_legacy_font);
}

const TextMaterial& load_text_material(const Project& project, const Reference& material) {
    return project.load_once<TextMaterial>(
        key_of(material), [&] { return read_text_material(read_object(project, material), material); });
}

Reference find_resource(const Project& project, const std::string& path) {
    struct Resource {
        Reference object;
    };
    const auto find = [&] {
        const std::string ending = "/Resources/" + path;
        for (const Asset& asset : project.assets()) {
            if (asset.kind == FileKind::File && asset.path.ends_with(ending)) {
                return Resource{{path.ends_with(".mat") ? main_material_id : main_script_id, asset.guid}};
            }
        }
        return Resource{};
    };
    return project.load_once<Resource>(path, find).object;
}

Result<AssetObject> read_object(const Project& project, const Reference& object) {
    const Result<std::string> path = path_of(project, object.guid);
    if (!path) {
        return path.error();
    }
    const Result<std::shared_ptr<const YamlFile>> file = project.read_yaml(*path);
    if (!file) {
        return file.error();
    }
    return object_in(*file, object.file_id);
}

std::string key_of(const Reference& object) {
    static_assert(std::has_unique_object_representations_v<Reference>);
    return {reinterpret_cast<const char*>(&object), sizeof object};
}

float read_number(const Value& value, float fallback) {
    const float number = value.to_float(fallback);
    return std::isnan(number) ? fallback : std::clamp(number, -max_number, max_number);
}

Color read_color(const Value& value) {
    const auto byte = [](float part) {
        return static_cast<uint8_t>(part > 0 ? std::lround(std::min(part, 1.0F) * 255) : 0);
    };
    const std::array<float, 4> rgba = value.to_rgba();
    return {byte(rgba[0]), byte(rgba[1]), byte(rgba[2]), byte(rgba[3])};
}

} // namespace gesso::unity
