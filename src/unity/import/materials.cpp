#include "unity/import/materials.hpp"

#include "unity/import/built_in_sprites.hpp"
#include "unity/import/screen_texture.hpp"
#include "unity/text/font_assets.hpp"

namespace gesso::unity {

namespace {

constexpr Reference default_ui_shader{10770, built_in_guid};
constexpr Reference default_sprite_material{10754, built_in_guid};

/// An entry is `name: value`, or in old files a pair of `first` and `second`, perhaps under `data`.
Value find_property(const Value& list, std::string_view name) {
    for (const Value& entry : list) {
        if (entry[name]) {
            return entry[name];
        }
        const Value old = entry["data"] ? entry["data"] : entry;
        if (old["first"]["name"].text() == name) {
            return old["second"];
        }
    }
    return {};
}

Material read_material(const Project& project, const Reference& reference) {
    if (reference == default_sprite_material) {
        return {.name = "built-in Sprites-Default", .has_stencil = false, .has_default_shader = true};
    }
    Material material{.name = name_of(project, reference)};
    const Result<AssetObject> object = read_object(project, reference);
    if (!object) {
        material.is_readable = false;
        return material;
    }
    const Value saved = object->fields["m_SavedProperties"];
    material.has_default_shader = object->fields["m_Shader"].to_reference() == default_ui_shader;
    material.has_stencil = material.has_default_shader || !saved || find_property(saved["m_Floats"], "_Stencil") ||
                           find_property(saved["m_Ints"], "_Stencil");
    material.main_texture = find_property(saved["m_TexEnvs"], "_MainTex")["m_Texture"].to_reference();
    if (material.main_texture && !material.main_texture.guid) {
        material.main_texture.guid = reference.guid;
    }
    return material;
}

} // namespace

const Material& load_material(const Project& project, const Reference& material) {
    return project.load_once<Material>(key_of(material), [&] { return read_material(project, material); });
}

} // namespace gesso::unity
