#include "unity/import/roles.hpp"

#include "unity/import/fields.hpp"
#include "unity/import/script_hints.hpp"

#include <fmt/core.h>

namespace gesso::unity {

namespace {

/// Two fields that, together, only one uGUI class and its subclasses have.
struct Signature {
    std::string_view first;
    std::string_view second;
    Script script;
};

// Subclasses come before their bases.
constexpr Signature signatures[] = {
    {"m_Sprite", "m_Type", Script::Image},
    {"m_UVRect", "m_Texture", Script::RawImage},
    {"m_FontData", "m_Text", Script::Text},
    {"m_fontAsset", "m_text", Script::TextMeshProUGUI},
    {"m_ShowMaskGraphic", "m_Enabled", Script::Mask},
    {"m_Softness", "m_Padding", Script::RectMask2D},
    {"m_EffectColor", "m_EffectDistance", Script::Shadow},
    {"m_CellSize", "m_StartCorner", Script::GridLayoutGroup},
    {"m_ChildForceExpandWidth", "m_Spacing", Script::HorizontalLayoutGroup},
    {"m_IgnoreLayout", "m_FlexibleWidth", Script::LayoutElement},
    {"m_HorizontalFit", "m_VerticalFit", Script::ContentSizeFitter},
    {"m_AspectMode", "m_AspectRatio", Script::AspectRatioFitter},
    {"m_UiScaleMode", "m_ReferenceResolution", Script::CanvasScaler},
    {"m_MovementType", "m_Content", Script::ScrollRect},
    {"m_FillRect", "m_Value", Script::Slider},
    {"m_HandleRect", "m_NumberOfSteps", Script::Scrollbar},
    {"m_IsOn", "toggleTransition", Script::Toggle},
    {"m_TextViewport", "m_TextComponent", Script::TmpInputField},
    {"m_Placeholder", "m_TextComponent", Script::InputField},
    {"m_CaptionText", "m_Template", Script::Dropdown},
    {"m_TargetGraphic", "m_Transition", Script::Selectable},
};

Script find_role(const Project& project, const Component& component) {
    if (component.script != Script::Other) {
        return component.script;
    }
    if (const ScriptRoles& stated = project.script_roles(); !stated.empty()) {
        if (const auto role = stated.find(hints_for(project, component).name); role != stated.end()) {
            return role->second;
        }
    }
    const auto* found = std::ranges::find_if(signatures, [&](const Signature& signature) {
        return component.fields[signature.first] && component.fields[signature.second];
    });
    if (found == std::end(signatures)) {
        return Script::Other;
    }
    // Each of these two shares its fields with another class.
    if (found->script == Script::Shadow) {
        return hints_for(project, component).is_outline ? Script::Outline : Script::Shadow;
    }
    if (found->script == Script::HorizontalLayoutGroup) {
        const ScriptHints& hints = hints_for(project, component);
        return hints.is_row ? found->script : hints.is_column ? Script::VerticalLayoutGroup : Script::Other;
    }
    return found->script;
}

/// Whether it uses the limits that uGUI 2.6 added.
bool has_maximum_size(const Value& fields, Script role) {
    constexpr int clamped = 3;
    if (role == Script::ContentSizeFitter) {
        return fields["m_HorizontalFit"].to_int() == clamped || fields["m_VerticalFit"].to_int() == clamped;
    }
    return role == Script::LayoutElement &&
           (number(fields["m_MaxWidth"], -1) >= 0 || number(fields["m_MaxHeight"], -1) >= 0);
}

} // namespace

Roles::Roles(const Project& project, const Hierarchy& hierarchy) : project_(project), hierarchy_(hierarchy) {
    roles_.reserve(hierarchy.components.size());
    for (const Component& component : hierarchy.components) {
        roles_.push_back(find_role(project, component));
    }
}

const Component* Roles::find_any(uint32_t object, std::initializer_list<Script> roles) const {
    for (const Component& component : components_of(object)) {
        if (std::ranges::find(roles, of(component)) != roles.end() && component.enabled()) {
            return &component;
        }
    }
    return nullptr;
}

const Component* Roles::find(uint32_t object, ClassId class_id) const {
    const std::span<const Component> components = components_of(object);
    const auto found = std::ranges::find(components, class_id, &Component::class_id);
    return found != components.end() ? &*found : nullptr;
}

void Roles::note_scripts(uint32_t object, UnknownList& unknown) const {
    for (const Component& component : components_of(object)) {
        const Value& fields = component.fields;
        const Script role = of(component);
        const auto note = [&](const std::string& message) { unknown.add(Unknown::Kind::Script, message, object); };
        if (role == Script::None || !component.enabled()) {
            continue;
        }
        if (role == Script::SafeArea) {
            note("a SafeArea depends on the device; its saved rectangle is used");
        } else if (has_maximum_size(fields, role)) {
            note("the maximum sizes of uGUI 2.6 are not applied");
        }
        if (component.script != Script::Other) {
            continue;
        }
        const ScriptHints& hints = hints_for(project_, component);
        if (project_.script_roles().contains(hints.name)) {
            continue;
        }
        if (role != Script::Other) {
            unknown.add(Unknown::Kind::Subclass,
                        fmt::format("script {} is treated as the {} whose fields it has", hints.name, class_name(role)),
                        object);
        } else if (fields["m_Color"] && fields["m_Material"]) {
            note(fmt::format("script {} is a Graphic; whatever it draws is left out", hints.name));
        } else if (fields["m_ChildAlignment"] && fields["m_Padding"]) {
            note(fmt::format("script {} is a layout group; its children are left as saved", hints.name));
        } else if (!hints.hook.empty()) {
            note(fmt::format("script {} may draw or lay out: its code has `{}`", hints.name, hints.hook));
        } else if (!hints.is_plain) {
            unknown.add_unread_script(hints.name, object);
        }
    }
}

} // namespace gesso::unity
