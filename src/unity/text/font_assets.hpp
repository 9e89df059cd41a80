#pragma once

#include "gesso/graphics.hpp"
#include "unity/text/asset_reading.hpp"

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
/// For a material in a file that is already open.
const TextMaterial& load_text_material(const Project& project, const Reference& material,
                                       const std::shared_ptr<const YamlFile>& file);

} // namespace gesso::unity
