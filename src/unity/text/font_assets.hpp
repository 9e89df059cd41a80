#pragma once

#include "gesso/graphics.hpp"
#include "unity/files/project.hpp"
#include "unity/text/font.hpp"

// The assets that text draws on. Each is read once a project, and what cannot be read gives a stand-in.
namespace gesso::unity {

struct TmpSettings {
    Reference default_font;
    Reference default_sprites;
    std::vector<Reference> fallbacks;
    std::string font_folder = "Fonts & Materials/"; ///< Under a `Resources` folder.
    std::string sprite_folder = "Sprite Assets/";
    char32_t missing_character = U'\u25A1';
    bool fallbacks_match_material = true;
    bool hangul_breaks_at_spaces = false;
};

/// What a text material does to glyphs. Lengths are shares of `gradient_scale`.
struct TextMaterial {
    float gradient_scale = 10; ///< How many texels the distance field reaches; 0 for a bitmap shader.
    float scale_ratio = 0.9F;
    float reach = 0; ///< Of dilation, outline, glow and underlay.
    float dilation = 0;
    Reference texture;

    Color face_color;
    float outline_width = 0; ///< On each side of the glyph's edge.
    Color outline_color = transparent;
    Vec2 underlay_offset;
    float underlay_dilation = 0;
    float underlay_softness = 0;
    Color underlay_color = transparent;
};

const TmpSettings& load_tmp_settings(const Project& project);
/// No reference gives the project's default font.
const Font& load_tmp_font(const Project& project, const Reference& asset);
const Font& load_tmp_sprites(const Project& project, const Reference& asset);
const Font& load_legacy_font(const Project& project, const Reference& asset);
const TextMaterial& load_text_material(const Project& project, const Reference& material);

/// The main object of `Resources/<path>`, as a tag names it; none if there is no such asset.
Reference find_resource(const Project& project, const std::string& path);

/// An object's fields, with the file that keeps them alive.
struct AssetObject {
    std::shared_ptr<const YamlFile> file;
    Value fields;
};
Result<AssetObject> read_object(const Project& project, const Reference& object);

/// A key for Project::load_once().
std::string key_of(const Reference& object);

/// A saved number, made finite and small enough that sums and products of a few stay so.
float read_number(const Value& value, float fallback = 0);
Color read_color(const Value& value);

} // namespace gesso::unity
