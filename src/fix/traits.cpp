#include "fix/traits.hpp"

#include "fix/hash.hpp"
#include "unity/edit/splice.hpp"
#include "unity/import/materials.hpp"
#include "unity/import/pointer.hpp"
#include "unity/import/roots.hpp"

namespace gesso::fix {
namespace {

using unity::ClassId;
using unity::Component;
using unity::Roles;
using unity::Script;
using unity::Usage;
using Motion = Traits::Motion;

const Component* find_graphic(const Roles& roles, uint32_t object) {
    if (const Component* enabled = unity::any_graphic_of(roles, object)) {
        return enabled;
    }
    const std::span<const Component> components = roles.components_of(object);
    const auto found = std::ranges::find_if(components, [](const Component& component) {
        return component.fields["m_Color"] && component.fields["m_Material"];
    });
    return found != components.end() ? &*found : nullptr;
}

bool may_overflow(const unity::Value& text) {
    constexpr int overflow = 0;
    constexpr int masking = 2;
    constexpr int scroll = 4;
    if (const unity::Value legacy = text["m_FontData"]) {
        return legacy["m_HorizontalOverflow"].to_bool() || legacy["m_VerticalOverflow"].to_bool();
    }
    const int mode = text["m_overflowMode"].to_int();
    return mode == overflow || mode == masking || mode == scroll;
}

void read_graphic(const Roles& roles, uint32_t object, Traits& traits) {
    const Component* graphic = traits.graphic = find_graphic(roles, object);
    if (graphic == nullptr) {
        return;
    }
    const unity::Reference material = graphic->fields["m_Material"].to_reference();
    traits.is_text = graphic->script == Script::Text || graphic->script == Script::TextMeshProUGUI;
    traits.has_own_shading = graphic->script == Script::Other || roles.find(object, Script::PositionAsUV1) != nullptr ||
                             (material && !unity::load_material(roles.project(), material).has_default_shader);
    traits.is_plain_image = graphic->script == Script::Image && !material && !traits.has_own_shading;
    traits.may_grow = traits.is_text && may_overflow(graphic->fields);
}

bool is_in_perspective(const Roles& roles, const unity::Root* root) {
    const Component* canvas = root != nullptr ? roles.find(root->object, ClassId::Canvas) : nullptr;
    if (canvas == nullptr || canvas->fields["m_RenderMode"].to_int() == 0) {
        return false;
    }
    const Component* camera = roles.hierarchy().resolve(*canvas, canvas->fields["m_Camera"]).component;
    return root->kind != unity::Root::Kind::Camera || camera == nullptr || !camera->fields["orthographic"].to_bool();
}

void read_own(const Roles& roles, const Usage& usage, uint32_t object, Traits& traits) {
    const unity::Value& fields = roles.hierarchy().objects[object].fields;
    traits.origin =
        mix(static_cast<uint64_t>(unity::id_around(fields)), roles.project().relative(fields.file()->path()));
    traits.key = mix(traits.origin, roles.components_of(object).front().scope);
    read_graphic(roles, object, traits);
    const Component* mask = roles.find(object, Script::Mask);
    const Component* clip = roles.find(object, Script::RectMask2D);
    traits.cutter = mask != nullptr ? mask : clip;
    // No fix knows what to make of both at once, or of a subclass of either.
    traits.has_own_shading |= traits.cutter != nullptr && ((mask && clip) || traits.cutter->script == Script::Other);
    traits.may_grow |= roles.find(object, Script::ContentSizeFitter) != nullptr;
    traits.is_scripted = usage.has(object, Usage::Scripted | Usage::Referenced);
    traits.is_under_script = usage.has_at_or_above(object, Usage::Scripted | Usage::Referenced);
    traits.may_be_animated = usage.has(object, Usage::Animated);
    traits.is_under_animator = roles.find(object, ClassId::Animator) || roles.find(object, ClassId::Animation);
}

void read_widgets(const Roles& roles, std::vector<Traits>& traits) {
    constexpr int sprite_swap = 2;
    const unity::Hierarchy& hierarchy = roles.hierarchy();
    for (const Component& component : hierarchy.components) {
        if (component.script == Script::None || !unity::may_handle_pointer(roles, component)) {
            continue;
        }
        Traits unused;
        const auto named = [&](std::string_view key) -> Traits& {
            const uint32_t object = hierarchy.resolve(component, component.fields[key]).object;
            return object != no_object && hierarchy.objects[object].parent != no_object ? traits[object] : unused;
        };
        for (const std::string_view key : {"m_FillRect", "m_HandleRect"}) {
            named(key).motion = std::max(named(key).motion, Motion::InTrack);
        }
        for (const std::string_view key : {"m_Content", "m_Template"}) {
            named(key).motion = Motion::Anywhere;
        }
        if (roles.of(component) == Script::TmpInputField) {
            named("m_TextComponent").motion = Motion::Anywhere;
        }
        named("m_FillRect").swaps_sprite = true;
        named("m_CaptionImage").swaps_sprite = true;
        named("m_ItemImage").swaps_sprite = true;
        const uint32_t target = hierarchy.resolve(component, component.fields["m_TargetGraphic"]).object;
        if (target != no_object && component.fields["m_Transition"].to_int() == sprite_swap) {
            traits[target].swaps_sprite = true;
        }
    }
}

void read_clips(const Usage& usage, std::vector<Traits>& traits) {
    using Property = unity::Curve::Property;
    for (const unity::Motion& motion : usage.motions()) {
        Traits& own = traits[motion.object];
        const unity::Curve& curve = *motion.curve;
        own.is_animated |= curve.property == Property::Color || curve.property == Property::Other;
        if (curve.property == Property::Place) {
            own.motion = Motion::Anywhere;
            own.is_placed_by_clip = true;
            own.may_turn |= curve.attribute.empty() || curve.attribute.find("Euler") != std::string::npos ||
                            curve.attribute.find("Rotation") != std::string::npos;
        }
    }
}

void inherit(const Roles& roles, uint32_t object, const Traits& parent, Traits& own) {
    const Component* canvas = roles.find(object, ClassId::Canvas);
    const bool has_group = roles.find(object, ClassId::CanvasGroup) != nullptr;
    const bool sorts = canvas != nullptr && canvas->fields["m_OverrideSorting"].to_bool();
    own.canvas = canvas != nullptr ? object : parent.canvas;
    own.sorter = sorts ? object : parent.sorter;
    own.filter = canvas != nullptr || has_group ? object : parent.filter;
    own.mover = own.motion != Motion::Still ? object : parent.mover;
    own.may_fade = has_group || parent.may_fade;
    own.may_turn |= parent.may_turn;
    own.is_under_animator |= parent.is_under_animator;
}

} // namespace

std::vector<Traits> read_traits(const Roles& roles, const Usage& usage) {
    const unity::Hierarchy& hierarchy = roles.hierarchy();
    const unity::Roots roots(roles, {1, 1});
    const std::vector<uint32_t> handlers = unity::find_handlers(roles);
    std::vector<Traits> traits(hierarchy.objects.size());
    read_widgets(roles, traits);
    read_clips(usage, traits);
    for (uint32_t object = 0; object < traits.size(); ++object) {
        Traits& own = traits[object];
        const uint32_t parent = hierarchy.objects[object].parent;
        read_own(roles, usage, object, own);
        inherit(roles, object, parent != no_object ? traits[parent] : Traits(), own);
        own.handler = handlers[object];
        own.is_in_perspective = is_in_perspective(roles, roots.above(object));
    }
    for (const unity::MissingPrefab& missing : hierarchy.missing_prefabs) {
        for (uint32_t above = missing.parent; above != no_object && !traits[above].holds_missing;
             above = hierarchy.objects[above].parent) {
            traits[above].holds_missing = true;
        }
    }
    return traits;
}

std::vector<uint32_t> children_of(const unity::Hierarchy& hierarchy, uint32_t object) {
    std::vector<uint32_t> children;
    for (uint32_t child = object + 1; child < hierarchy.objects[object].subtree_end;
         child = hierarchy.objects[child].subtree_end) {
        children.push_back(child);
    }
    return children;
}

} // namespace gesso::fix
