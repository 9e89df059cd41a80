#include "unity/import/roots.hpp"

#include "unity/import/fields.hpp"
#include "unity/import/layout_components.hpp"

#include <fmt/core.h>

namespace gesso::unity {

namespace {

/// A world canvas with no side as long as this is measured in metres rather than pixels.
constexpr float least_pixel_canvas = 32;

/// Room for an icon and a label, given to a root that has no size and asks for less.
constexpr Vec2 stand_in_size{320, 100};

ugui::Fit fit_of(const Roles& roles, uint32_t object, int axis) {
    const Component* fitter = roles.find(object, Script::ContentSizeFitter);
    return fitter != nullptr
               ? choice(fitter->fields[axis == 0 ? "m_HorizontalFit" : "m_VerticalFit"], ugui::Fit::Preferred)
               : ugui::Fit::Unconstrained;
}

bool states_size(const Roles& roles, uint32_t object, int axis) {
    const Component* element = roles.find(object, Script::LayoutElement);
    return element != nullptr && (number(element->fields[axis == 0 ? "m_MinWidth" : "m_MinHeight"]) > 0 ||
                                  number(element->fields[axis == 0 ? "m_PreferredWidth" : "m_PreferredHeight"]) > 0);
}

bool aspect_drives(const Roles& roles, uint32_t object, int axis) {
    using Mode = ugui::AspectMode;
    const Component* fitter = roles.find(object, Script::AspectRatioFitter);
    const Mode mode = fitter != nullptr ? choice(fitter->fields["m_AspectMode"], Mode::EnvelopeParent) : Mode::None;
    return mode != Mode::None && mode != (axis == 0 ? Mode::WidthControlsHeight : Mode::HeightControlsWidth);
}

float world_scale(Vec2 size, Vec2 screen) {
    if (!(size.x > 0 && size.y > 0)) {
        return 1;
    }
    const float fit = finite_or(std::min(screen.x / size.x, screen.y / size.y), 1);
    return std::max(size.x, size.y) < least_pixel_canvas ? fit : std::min(fit, 1.0F);
}

} // namespace

Roots::Roots(const Roles& roles, Vec2 screen)
    : roles_(roles), screen_(screen), index_(roles.hierarchy().objects.size(), none), holds_ui_(index_.size()) {
    const Hierarchy& hierarchy = roles.hierarchy();
    const auto count = static_cast<uint32_t>(index_.size());
    const auto is_rect = [&](uint32_t object) { return transform_of(object).class_id == ClassId::RectTransform; };
    const auto is_canvas = [&](uint32_t object) { return roles.find(object, ClassId::Canvas) != nullptr; };

    // Unity saves a root canvas that fills the screen with a scale of 0, which tells it from a nested one.
    std::vector<bool> holds_screen_canvas(count);
    for (uint32_t object = count; object-- > 0;) {
        holds_ui_[object] = holds_ui_[object] || is_rect(object);
        if (const uint32_t parent = hierarchy.objects[object].parent; parent != no_object) {
            holds_ui_[parent] = holds_ui_[parent] || holds_ui_[object];
            holds_screen_canvas[parent] =
                holds_screen_canvas[parent] || holds_screen_canvas[object] ||
                (is_canvas(object) && saved_scale(object) == Vec2{} && make_root(object).fills_screen());
        }
    }
    for (uint32_t object = 0; object < count;) {
        const bool is_loose = !hierarchy.is_scene && !holds_screen_canvas[object];
        if (!is_rect(object) || !(is_canvas(object) || is_loose)) {
            ++object;
            continue;
        }
        const uint32_t end = hierarchy.objects[object].subtree_end;
        std::fill(index_.begin() + object, index_.begin() + end, static_cast<uint32_t>(roots_.size()));
        Root& root = roots_.emplace_back(make_root(object));
        for (const int axis : {0, 1}) {
            root.is_unsized[axis] = root.kind == Root::Kind::Loose && is_unsized(object, axis);
        }
        object = end;
    }
}

Root Roots::make_root(uint32_t object) const {
    Root root{.object = object};
    const Component* canvas = roles_.find(object, ClassId::Canvas);
    if (canvas == nullptr) {
        return root;
    }
    root.kind = choice(canvas->fields["m_RenderMode"], Root::Kind::World);
    if (root.kind == Root::Kind::Camera && !canvas->fields["m_Camera"].to_reference()) {
        root.kind = Root::Kind::Overlay;
    }
    // A Canvas added under another is saved as world space, and stays so when it becomes a prefab.
    if (root.kind == Root::Kind::World && !roles_.hierarchy().is_scene && saved_scale(object) == Vec2{1, 1}) {
        root.kind = Root::Kind::Loose;
    } else if (const Component* scaler = roles_.find(object, Script::CanvasScaler)) {
        root.scale = ugui::scale_canvas(read_scaler(scaler->fields), screen_, 0, !root.fills_screen());
    }
    return root;
}

/// Unity saves what a group drives as 0, the position too. A mere point that others hang from needs no size.
bool Roots::is_unsized(uint32_t object, int axis) const {
    const auto stretches = [&](const ugui::Anchoring& own) { return own.anchor_min[axis] != own.anchor_max[axis]; };
    const ugui::Anchoring saved = anchoring(object, {});
    if (saved.size_delta[axis] != 0 || saved.position != Vec2{} || stretches(saved) ||
        fit_of(roles_, object, axis) != ugui::Fit::Unconstrained || aspect_drives(roles_, object, axis)) {
        return false;
    }
    const std::vector<GameObject>& objects = roles_.hierarchy().objects;
    for (uint32_t child = object + 1; child < objects[object].subtree_end; child = objects[child].subtree_end) {
        if (stretches(anchoring(child, {}))) {
            return true;
        }
    }
    return roles_.graphic_of(object) != nullptr ||
           roles_.find_any(object, {Script::LayoutElement, Script::HorizontalLayoutGroup, Script::VerticalLayoutGroup,
                                    Script::GridLayoutGroup}) != nullptr;
}

void Roots::size(const Root& root, ugui::Solver& solver) const {
    const NodeIndex node = node_of(root.object);
    if (root.fills_screen()) {
        solver.set_fitter(node, ugui::Fit::Unconstrained, ugui::Fit::Unconstrained);
        solver.set_aspect(node, ugui::AspectMode::None, 1);
    } else if (root.is_unsized[0] || root.is_unsized[1]) {
        ugui::LayoutElement least{.priority = INT32_MAX};
        ugui::Fit fit[2];
        for (const int axis : {0, 1}) {
            fit[axis] = root.is_unsized[axis] ? ugui::Fit::Preferred : fit_of(roles_, root.object, axis);
            if (root.is_unsized[axis] && !states_size(roles_, root.object, axis)) {
                least.min[axis] = stand_in_size[axis];
            }
        }
        solver.add_element(node, least);
        solver.set_fitter(node, fit[0], fit[1]);
    }
}

Vec2 Roots::saved_scale(uint32_t object) const {
    return pair(transform_of(object).fields["m_LocalScale"], {1, 1});
}

ugui::Anchoring Roots::anchoring(uint32_t object, Vec2 parent_pivot) const {
    const Root* root = above(object);
    const Component& transform = transform_of(object);
    if (root == nullptr) {
        return {.anchor_min = {0, 0}, .anchor_max = {1, 1}};
    }
    if (transform.class_id != ClassId::RectTransform) {
        return {parent_pivot, parent_pivot, pair(transform.fields["m_LocalPosition"])};
    }
    if (root->object == object && root->fills_screen()) {
        return {{0, 0}, {0, 0}, screen_ * 0.5F, {screen_.x / root->scale.factor, screen_.y / root->scale.factor}};
    }
    const ugui::Anchoring saved = read_anchoring(transform.fields);
    return root->object == object && root->kind == Root::Kind::World ? ugui::Anchoring{.size_delta = saved.size_delta}
                                                                     : saved;
}

Vec2 Roots::scale(uint32_t object) const {
    const Root* root = above(object);
    if (root == nullptr) {
        return {1, 1};
    }
    if (root->object != object || root->kind == Root::Kind::Loose) {
        const Vec2 saved = saved_scale(object);
        return root->object == object && saved.x * saved.y == 0 ? Vec2{1, 1} : saved;
    }
    const float factor =
        root->fills_screen() ? root->scale.factor : world_scale(anchoring(object, {}).size_delta, screen_);
    return {factor, factor};
}

canvas::Tilt Roots::tilt(uint32_t object) const {
    const Root* root = above(object);
    if (root == nullptr || (root->object == object && root->kind != Root::Kind::Loose)) {
        return {};
    }
    const Value& fields = transform_of(object).fields;
    const auto [x, y, z, w] = fields["m_LocalRotation"].to_xyzw({0, 0, 0, 1});
    // Every instance of a prefab overrides its root's position.
    return {.rotation = {finite_or(x), finite_or(y), finite_or(z), finite_or(w, 1)},
            .z = root->object == object ? 0 : number(fields["m_LocalPosition"]["z"]),
            .scale_z = number(fields["m_LocalScale"]["z"], 1)};
}

void Roots::note(const Root& root, UnknownList& unknown) const {
    const auto add = [&](const std::string& message) { unknown.add(Unknown::Kind::Root, message, root.object); };
    const Component* scaler = roles_.find(root.object, Script::CanvasScaler);
    if (root.kind == Root::Kind::World) {
        add("a world-space canvas is shown face on; its size on screen depends on the camera");
    } else if (root.kind == Root::Kind::Loose) {
        const ugui::Anchoring saved = anchoring(root.object, {});
        if (saved.anchor_min != saved.anchor_max) {
            add(fmt::format("the root stretches with a canvas that is not in this file; the screen size of {}x{} "
                            "stands in",
                            screen_.x, screen_.y));
        }
        if (root.is_unsized[0] || root.is_unsized[1]) {
            add("the root's size comes from a layout group that is not in this file; its preferred size stands in");
        } else if (saved.anchor_min == saved.anchor_max && saved.size_delta.x * saved.size_delta.y == 0 &&
                   roles_.find(root.object, Script::ContentSizeFitter) == nullptr) {
            add("the root is saved with no width or no height, which a script or a layout group may give it");
        }
        if (scale(root.object) != saved_scale(root.object)) {
            add("the root is saved with a scale of 0, and is shown at 1");
        }
    } else if (scaler != nullptr && read_scaler(scaler->fields).mode == ugui::ScaleMode::ConstantPhysicalSize) {
        add("the canvas's scale depends on the device's DPI; its scaler's fallback is used");
    }
}

} // namespace gesso::unity
