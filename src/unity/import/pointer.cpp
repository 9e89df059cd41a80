#include "unity/import/pointer.hpp"

#include "unity/import/fields.hpp"

namespace gesso::unity {

const Component* any_graphic_of(const Roles& roles, uint32_t object) {
    if (const Component* known = roles.graphic_of(object)) {
        return known;
    }
    for (const Component& component : roles.components_of(object)) {
        const Script role = roles.of(component);
        const bool is_graphic =
            role == Script::RaycastReceiver || role == Script::TmpSubMeshUI ||
            (role == Script::Other && component.fields["m_Color"] && component.fields["m_Material"]);
        if (is_graphic && component.enabled()) {
            return &component;
        }
    }
    return nullptr;
}

std::optional<HitArea> read_hit_area(const Roles& roles, uint32_t object) {
    const Component* graphic = any_graphic_of(roles, object);
    // Before Unity 5.2 there was no such field, and every Graphic was a target.
    if (graphic == nullptr || !graphic->fields["m_RaycastTarget"].to_bool(true)) {
        return std::nullopt;
    }
    return HitArea{sides(graphic->fields["m_RaycastPadding"])};
}

bool is_widget_or_trigger(Script role) {
    return is_selectable(role) || role == Script::ScrollRect || role == Script::EventTrigger;
}

bool may_handle_pointer(const Roles& roles, const Component& component) {
    return component.script == Script::Other || is_widget_or_trigger(roles.of(component));
}

std::vector<uint32_t> find_handlers(const Roles& roles) {
    const std::vector<GameObject>& objects = roles.hierarchy().objects;
    std::vector<uint32_t> handlers(objects.size(), no_object);
    for (uint32_t object = 0; object < objects.size(); ++object) {
        // A disabled one counts too, since a script may enable it.
        if (std::ranges::any_of(roles.components_of(object),
                                [&](const Component& component) { return may_handle_pointer(roles, component); })) {
            handlers[object] = object;
        } else if (objects[object].parent != no_object) {
            handlers[object] = handlers[objects[object].parent];
        }
    }
    return handlers;
}

} // namespace gesso::unity
