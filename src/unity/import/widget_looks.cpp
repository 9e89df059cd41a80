#include "unity/import/widget_looks.hpp"

#include "unity/import/fields.hpp"
#include "unity/import/groups.hpp"
#include "unity/import/layout_components.hpp"

namespace gesso::unity {

namespace {

enum class Transition : uint8_t { None, ColorTint, SpriteSwap, Animation };

/// Which objects the CanvasGroups make uninteractable. Whatever fades a panel in is taken to unlock it too.
std::vector<bool> find_locked(const Roles& roles) {
    const std::vector<GameObject>& objects = roles.hierarchy().objects;
    std::vector<bool> locked(objects.size());
    for (uint32_t object = 0; object < objects.size(); ++object) {
        locked[object] = objects[object].parent != no_object && locked[objects[object].parent];
        if (const Component* group = roles.find(object, ClassId::CanvasGroup); group != nullptr && group->enabled()) {
            locked[object] = (locked[object] && !group->fields["m_IgnoreParentGroups"].to_bool()) ||
                             (!group->fields["m_Interactable"].to_bool(true) && !is_saved_faded(roles, object));
        }
    }
    return locked;
}

Color read_tint(const Value& colors, bool interactable) {
    const float multiplier = number(colors["m_ColorMultiplier"], 1);
    const auto byte = [&](float part) {
        return static_cast<uint8_t>(std::lround(std::clamp(finite_or(part * multiplier), 0.0F, 1.0F) * 255));
    };
    const auto [r, g, b, a] = colors[interactable ? "m_NormalColor" : "m_DisabledColor"].to_rgba();
    return {byte(r), byte(g), byte(b), byte(a)};
}

} // namespace

std::unordered_map<uint32_t, WidgetLook> read_widget_looks(const Roles& roles) {
    const Hierarchy& hierarchy = roles.hierarchy();
    const std::vector<bool> locked = find_locked(roles);
    // What refers to no object goes under no_object, where nothing looks.
    std::unordered_map<uint32_t, WidgetLook> looks;
    for (const Component& component : hierarchy.components) {
        const Script role = roles.of(component);
        if (!is_selectable(role) || !component.enabled()) {
            continue;
        }
        const Value& fields = component.fields;
        const auto look_at = [&](std::string_view key) -> WidgetLook& {
            return looks[hierarchy.resolve(component, fields[key]).object];
        };
        const bool interactable = fields["m_Interactable"].to_bool(true) && !locked[component.object];
        const Transition transition = choice(fields["m_Transition"], Transition::Animation);
        if (transition == Transition::ColorTint) {
            look_at("m_TargetGraphic").tint = read_tint(fields["m_Colors"], interactable);
        } else if (transition == Transition::SpriteSwap && !interactable) {
            look_at("m_TargetGraphic").sprite = fields["m_SpriteState"]["m_DisabledSprite"].to_reference();
        }
        if (role == Script::Toggle) {
            look_at("graphic").is_unchecked = !fields["m_IsOn"].to_bool();
        } else if (role == Script::Slider) {
            look_at("m_FillRect").fill_amount = read_slider(roles, component).fraction();
        }
    }
    return looks;
}

} // namespace gesso::unity
