#include "unity/usage/usage.hpp"

#include "unity/import/pointer.hpp"
#include "unity/import/script_hints.hpp"

namespace gesso::unity {
namespace {

/// What a widget's field makes of the object that it names. 0 for any other field.
unsigned flags_of_part(std::string_view key) {
    constexpr std::pair<std::string_view, unsigned> parts[] = {{"m_TargetGraphic", Usage::WidgetPart},
                                                               {"graphic", Usage::WidgetPart},
                                                               {"m_Placeholder", Usage::WidgetPart},
                                                               {"m_CaptionText", Usage::WidgetPart},
                                                               {"m_CaptionImage", Usage::WidgetPart},
                                                               {"m_ItemText", Usage::WidgetPart},
                                                               {"m_ItemImage", Usage::WidgetPart},
                                                               {"m_HorizontalScrollbar", Usage::WidgetPart},
                                                               {"m_VerticalScrollbar", Usage::WidgetPart},
                                                               {"m_Template", Usage::WidgetPart | Usage::Moved},
                                                               {"m_TextComponent", Usage::WidgetPart | Usage::Moved},
                                                               {"m_FillRect", Usage::WidgetPart | Usage::Moved},
                                                               {"m_HandleRect", Usage::WidgetPart | Usage::Moved},
                                                               {"m_Content", Usage::WidgetPart | Usage::Moved},
                                                               {"m_Viewport", Usage::Viewport},
                                                               {"m_TextViewport", Usage::Viewport}};
    const auto* part = std::ranges::find(parts, key, &std::pair<std::string_view, unsigned>::first);
    return part != std::end(parts) ? part->second : 0;
}

} // namespace

Usage::Usage(const Roles& roles) : hierarchy_(roles.hierarchy()), objects_(hierarchy_.objects.size()) {
    for (const Component& component : hierarchy_.components) {
        read_component(roles, component);
    }
    read_animation(roles.project());
    spread_flags(roles);
}

bool Usage::has_between(uint32_t object, uint32_t top, unsigned flags) const {
    for (; object != top && object != no_object && has_at_or_above(object, flags);
         object = hierarchy_.objects[object].parent) {
        if (has(object, flags)) {
            return true;
        }
    }
    return false;
}

void Usage::read_component(const Roles& roles, const Component& component) {
    const Script role = roles.of(component);
    const bool is_widget = is_widget_or_trigger(role);
    const bool is_own_script = component.script == Script::Other && role != Script::None;
    uint16_t& flags = objects_[component.object].own;
    flags |= is_widget ? Handler : 0;
    flags |= role == Script::ScrollRect && !component.fields["m_Viewport"].to_reference() ? Viewport : 0;
    if (is_own_script) {
        const ScriptHints& hints = hints_for(roles.project(), component);
        flags |= Scripted | (hints.takes_input ? Handler : hints.is_plain ? 0 : MayHandle);
    }
    if (is_widget || component.script == Script::Other) {
        for (const Value& field : component.fields) {
            const std::string_view key = field.key();
            if (key != "m_GameObject" && key != "m_Script" && key != "m_Navigation" && !key.starts_with("m_Prefab")) {
                const unsigned part = is_widget ? flags_of_part(key) : 0;
                read_references(component, field, part != 0 ? part : unsigned{Referenced});
            }
        }
    }
}

void Usage::read_references(const Component& owner, const Value& value, unsigned flags) {
    if (value.is_scalar()) {
        return;
    }
    if (const Reference reference = value.to_reference()) {
        if (const uint32_t object = hierarchy_.resolve(owner, value).object; object != no_object) {
            objects_[object].own |= flags;
        } else if (reference.guid) {
            held_assets_.insert(reference);
        }
        return;
    }
    for (const Value& child : value) {
        if (child.key() == "m_MethodName" && child.text() == "SetActive" && value["m_CallState"].to_int(1) != 0) {
            if (const uint32_t object = hierarchy_.resolve(owner, value["m_Target"]).object; object != no_object) {
                switches_.push_back({object, &owner});
            }
        }
        read_references(owner, child, flags);
    }
}

void Usage::read_animation(const Project& project) {
    Motions motions = find_motions(project, hierarchy_);
    motions_ = std::move(motions.all);
    for (const Motion& motion : motions_) {
        const Curve::Property property = motion.curve->property;
        objects_[motion.object].own |= Animated | (property == Curve::Property::Place ? Moved : 0) |
                                       (property == Curve::Property::Color ? Recolored : 0);
    }
    uint32_t object = 0;
    std::ranges::sort(motions.unread);
    for (const uint32_t top : motions.unread) {
        for (object = std::max(object, top); object < hierarchy_.objects[top].subtree_end; ++object) {
            objects_[object].own |= Animated | Moved | Recolored;
        }
    }
}

void Usage::spread_flags(const Roles& roles) {
    for (uint32_t index = 0; index < objects_.size(); ++index) {
        const uint32_t parent = hierarchy_.objects[index].parent;
        const Object inherited = parent != no_object ? objects_[parent] : Object{.canvas = index};
        Object& object = objects_[index];
        object.above = object.own | inherited.above;
        object.receiver = has(index, Handler | MayHandle) ? index : inherited.receiver;
        object.canvas = roles.find(index, ClassId::Canvas) != nullptr ? index : inherited.canvas;
    }
    for (size_t index = objects_.size(); index-- > 0;) {
        objects_[index].below |= objects_[index].own;
        if (const uint32_t parent = hierarchy_.objects[index].parent; parent != no_object) {
            objects_[parent].below |= objects_[index].below;
        }
    }
}

} // namespace gesso::unity
