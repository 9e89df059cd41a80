#include "unity/import/groups.hpp"

#include "unity/import/fields.hpp"

namespace gesso::unity {

namespace {

struct SortingLayers {
    std::vector<uint32_t> ids; ///< From back to front.
};

SortingLayers read_sorting_layers(const Project& project) {
    SortingLayers layers;
    const FileFields settings(project, project.root() + "/ProjectSettings/TagManager.asset");
    for (const Value& layer : settings["m_SortingLayers"]) {
        layers.ids.push_back(static_cast<uint32_t>(layer["uniqueID"].to_int64()));
    }
    return layers;
}

/// Overlays have layer 0, and all that a camera draws lies below them.
SortOrder read_sort_order(const Project& project, const Value& canvas, const Root& root) {
    SortOrder sort{.order = canvas["m_SortingOrder"].to_int()};
    if (root.kind == Root::Kind::Camera || root.kind == Root::Kind::World) {
        const auto& ids = project.load_once<SortingLayers>("", [&] { return read_sorting_layers(project); }).ids;
        const auto found = std::ranges::find(ids, static_cast<uint32_t>(canvas["m_SortingLayerID"].to_int64()));
        sort.layer = static_cast<int32_t>((found != ids.end() ? found : std::ranges::find(ids, 0)) - ids.end()) - 1;
    }
    return sort;
}

const Component* enabled_canvas_group(const Roles& roles, uint32_t object) {
    const Component* group = roles.find(object, ClassId::CanvasGroup);
    return group != nullptr && group->enabled() ? group : nullptr;
}

} // namespace

bool is_saved_faded(const Roles& roles, uint32_t object) {
    const Component* canvas = roles.find(object, ClassId::Canvas);
    const Component* group = enabled_canvas_group(roles, object);
    return (canvas != nullptr && !canvas->enabled()) || (group != nullptr && number(group->fields["m_Alpha"], 1) <= 0);
}

canvas::Group read_group(const Roles& roles, const Roots& roots, uint32_t object, Vec2 pivot, bool faded_in) {
    canvas::Group group;
    group.transform.scale = roots.scale(object);
    group.tilt = roots.tilt(object);
    // A default Group costs the canvas nothing, and the pivot matters only to a scale or a turn.
    if (group != canvas::Group{}) {
        group.transform.pivot = {pivot.x, 1 - pivot.y};
    }
    if (const Component* fader = enabled_canvas_group(roles, object)) {
        const float alpha = number(fader->fields["m_Alpha"], 1);
        group.opacity = faded_in && alpha <= 0 ? 1 : std::clamp(alpha, 0.0F, 1.0F);
        group.ignore_parent_opacity = fader->fields["m_IgnoreParentGroups"].to_bool();
    }
    const Root* root = roots.above(object);
    if (root == nullptr) {
        return group;
    }
    if (const Component* own = roles.find(object, ClassId::Canvas)) {
        group.is_canvas = true;
        group.enabled = faded_in || own->enabled();
        if ((root->object == object && root->kind != Root::Kind::Loose) || own->fields["m_OverrideSorting"].to_bool()) {
            group.sort = read_sort_order(roles.project(), own->fields, *root);
        }
    }
    if (const Component* clip = roles.find(object, Script::RectMask2D)) {
        const Vec2 softness = pair(clip->fields["m_Softness"]);
        group.clip = Clip{sides(clip->fields["m_Padding"]), {std::max(softness.x, 0.0F), std::max(softness.y, 0.0F)}};
    }
    if (const Component* mask = roles.find(object, Script::Mask); mask && roles.graphic_of(object) != nullptr) {
        group.mask = Mask{mask->fields["m_ShowMaskGraphic"].to_bool(true)};
    }
    return group;
}

} // namespace gesso::unity
