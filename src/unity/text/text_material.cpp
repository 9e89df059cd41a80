#include "unity/text/font_assets.hpp"

#include <cmath>

namespace gesso::unity {
namespace {

/// Unlike the full shader, it draws an outline only if a keyword asks for one.
constexpr Guid mobile_shader = Guid::parse("fe393ace9b354375a9cb14cdbbc28be4");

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

} // namespace

const TextMaterial& load_text_material(const Project& project, const Reference& material) {
    return project.load_once<TextMaterial>(
        key_of(material), [&] { return read_text_material(read_object(project, material), material); });
}

const TextMaterial& load_text_material(const Project& project, const Reference& material,
                                       const std::shared_ptr<const YamlFile>& file) {
    return project.load_once<TextMaterial>(
        key_of(material), [&] { return read_text_material(object_in(file, material.file_id), material); });
}

} // namespace gesso::unity
