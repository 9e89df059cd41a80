// The walks that find where each node is, how it is tinted and what clips it.
#include "canvas/scene.hpp"

#include <tuple>

namespace gesso::canvas {

namespace {

using Tint = std::array<float, 4>;
using Matrix = std::array<std::array<float, 3>, 3>; ///< By columns.

constexpr Tint no_tint{1, 1, 1, 1};
constexpr ClipRegion no_clip{.bounds = everywhere, .soft_bounds = everywhere};

/// A group's scale, tilt and rotation, in that order.
Matrix linear_part(const Group& group) {
    // Turning y over turns the quaternion's x and z over.
    const auto [unity_x, y, unity_z, w] = group.tilt.rotation;
    const float x = -unity_x;
    const float z = -unity_z;
    const float norm = x * x + y * y + z * z + w * w;
    const float s = norm > 0 ? 2 / norm : 0;
    Matrix columns{{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                    {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                    {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}}};

    const std::array scales{group.transform.scale.x, group.transform.scale.y, group.tilt.scale_z};
    const Vec2 turn = group.transform.rotation == 0 ? Vec2{1, 0} : direction(group.transform.rotation);
    for (size_t axis = 0; axis < 3; ++axis) {
        const auto [across, down, out] = columns[axis];
        columns[axis] = {(across * turn.x - down * turn.y) * scales[axis],
                         (across * turn.y + down * turn.x) * scales[axis], out * scales[axis]};
    }
    return columns;
}

Tint tinted(Tint tint, const Group& group, bool canvas_is_clear) {
    if (group.ignore_parent_opacity && !canvas_is_clear) {
        tint[3] = 1;
    }
    const float opacity = group.opacity > 0 ? std::min(group.opacity, 1.0F) : 0;
    const auto share = [](uint8_t channel) { return static_cast<float>(channel) / 255; };
    return {tint[0] * share(group.tint.r), tint[1] * share(group.tint.g), tint[2] * share(group.tint.b),
            tint[3] * share(group.tint.a) * opacity};
}

/// All that culling, covering and batching take from a group, apart from where it is.
auto shape_of(const GroupState& group, const Space& space) {
    return std::tuple(group.pose.affine.x_axis, group.pose.affine.y_axis, group.own, group.inner, group.mask,
                      group.canvas, space.tint[3] == 0, space.tint[3] == 1);
}

} // namespace

Pose pose_within(const Pose& parent, const Rect& rect, const Group& group) {
    Pose pose = parent;
    pose.shift = parent.shift + rect.position();
    if (group.transform.scale == Vec2{1, 1} && group.transform.rotation == 0 && group.tilt == Tilt{}) {
        return pose;
    }

    const auto seen = [&](const std::array<float, 3>& v) {
        return parent.affine.x_axis * v[0] + parent.affine.y_axis * v[1] + parent.z_axis * v[2];
    };
    const auto height = [&](const std::array<float, 3>& v) {
        return parent.height[0] * v[0] + parent.height[1] * v[1] + parent.height[2] * v[2];
    };
    const auto [x, y, z] = linear_part(group);
    const Vec2 pivot = group.transform.pivot * rect.size();
    const std::array corner{pose.shift.x + (pivot.x - x[0] * pivot.x - y[0] * pivot.y),
                            pose.shift.y + (pivot.y - x[1] * pivot.x - y[1] * pivot.y),
                            group.tilt.z - x[2] * pivot.x - y[2] * pivot.y};
    return {.affine = {seen(x), seen(y), seen(corner) + parent.affine.origin},
            .z_axis = seen(z),
            .height = {height(x), height(y), height(z), height(corner) + parent.height[3]}};
}

void Scene::place_screen() {
    GroupState& screen = groups_[0];
    screen.pose = world_pose(tree_.parent(settings_.top), settings_.view);
    screen.pose.height = Pose{}.height;
    screen.canvas_scale = scale_of(screen.pose.affine);
    clips_.set(0, no_clip);
    clips_.set(1, no_clip);
}

/// Says whether the node's children have to be placed again.
inline bool Scene::place_node(NodeIndex node, Layer& layer) {
    NodeState& state = nodes_[node];
    const Rect& rect = tree_.rect(node);
    if (rect.size() != state.rect.size()) {
        state.set(NodeState::MeshStale);
    }
    state.rect = rect;
    if (state.own_group != none) {
        return place_group(state.own_group, layer) != GroupChange::Nothing;
    }
    const NodeState& parent = nodes_[tree_.parent(node)];
    const Vec2 offset = parent.offset + rect.position();
    state.group = parent.group;
    return std::exchange(state.offset, offset) != offset;
}

Scene::GroupChange Scene::place_group(uint32_t index, Layer& layer) {
    GroupState& group = groups_[index];
    const Group& def = group.def;
    NodeState& state = nodes_[group.node];
    const NodeState above = group.node == settings_.top ? NodeState{} : nodes_[tree_.parent(group.node)];
    const GroupState& parent = groups_[above.group];
    const auto old_shape = shape_of(group, spaces_[index]);
    const auto old_inheritance = std::tuple(group.pose, group.tint, group.canvas_is_clear);
    const bool is_head = group.layer != none;
    const bool is_baked = is_head && layer.kind == Layer::Kind::Baked;

    state.offset = {};
    state.group = index;
    group.parent = above.group;
    const Vec2 position = above.offset + state.rect.position();
    group.pose = pose_within(parent.pose, {position.x, position.y, state.rect.width, state.rect.height}, def);

    // A bake's content is drawn untinted, and the tint applies to the quad that shows it.
    const Tint inherited = group.parent == 0 ? no_tint : spaces_[group.parent].tint;
    group.tint = tinted(inherited, def, parent.canvas_is_clear);
    bool changed = spaces_.set(index, {group.pose.affine, group.pose.shift, is_baked ? no_tint : group.tint});

    const bool is_canvas = def.is_canvas || def.sort;
    group.canvas = is_canvas ? group.node : parent.canvas;
    group.canvas_is_clear = is_canvas ? group.tint[3] == 0 : parent.canvas_is_clear;
    group.canvas_scale = is_canvas && parent.canvas == no_node ? scale_of(group.pose.affine) : parent.canvas_scale;
    if (is_canvas) {
        group.pose.height = Pose{}.height;
    }

    group.escapes = def.sort && !parent.inner.is_baked;
    group.outer = group.escapes ? Surround{} : parent.inner;
    group.own = is_baked ? Surround{.is_baked = true} : group.outer;
    if (is_head) {
        changed |= place_layer(group, layer);
    }
    group.own_window = is_head || group.escapes ? layer.window.moved(layer.origin) : parent.inner_window;
    changed |= place_clips(index);

    if (shape_of(group, spaces_[index]) != old_shape) {
        return GroupChange::Shape;
    }
    changed |= std::tuple(group.pose, group.tint, group.canvas_is_clear) != old_inheritance;
    return changed ? GroupChange::Rows : GroupChange::Nothing;
}

/// Finds the origin and the view of the layer that `group` heads. Says whether the clips around it changed.
bool Scene::place_layer(const GroupState& group, Layer& layer) {
    const Vec2 corner = group.pose.flattened().origin;
    layer.origin = Extent(Bounds{corner, corner}).snapped().bounds().min;
    const Extent visible = screen_.intersected(clips_[group.outer.clip_row()].bounds);
    layer.visible = visible.has_area() ? visible.from(layer.origin) : Extent{};
    if (layer.is_stale) {
        // A margin lets a layer scroll for a while before it has to be culled again.
        const bool has_margin = layer.kind != Layer::Kind::Top && visible.has_area();
        layer.window = has_margin ? layer.visible.grown(visible.size() * 0.25F) : layer.visible;
        if (has_margin && layer.kind == Layer::Kind::Restless && group.def.recycles) {
            layer.window = everywhere;
        }
    }
    const std::array clips{clips_[group.own.clip_row()], clips_[group.own.maskless_clip_row()]};
    return std::exchange(layer.outer_clips, clips) != clips;
}

/// Works out what surrounds a group's descendants. Says whether that changed a row.
bool Scene::place_clips(uint32_t index) {
    GroupState& group = groups_[index];
    group.inner = group.own;
    group.inner_window = group.own_window;
    group.mask = MaskKind::None;
    const bool has_mask = group.def.mask && nodes_[group.node].has(NodeState::Draws);
    if (!group.def.clip && !has_mask) {
        return false;
    }

    ClipRegion clip = clips_[group.own.clip_row()];
    ClipRegion maskless = clips_[group.own.maskless_clip_row()];
    if (group.def.clip) {
        const float scale = settings_.clips_as_unity ? group.canvas_scale : scale_of(group.pose.affine);
        const Bounds box = clip_box(group, *group.def.clip).bounds();
        clip.bounds = clip.bounds.intersected(box);
        clip.soft_bounds = maskless.soft_bounds = maskless.bounds = maskless.bounds.intersected(box);
        clip.fade = maskless.fade = group.def.clip->softness * (scale / 2);
        group.inner.is_crisp &= !(clip.fade.x > 0 || clip.fade.y > 0);
        group.inner_window = group.inner_window.intersected(box);
    }
    bool changed = false;
    if (has_mask) {
        group.mask = choose_mask(group);
        changed = group.mask != MaskKind::TooDeep && place_mask(index, clip);
    }
    group.inner.clipper = index;
    changed |= clips_.set(group.inner.clip_row(), clip);
    changed |= clips_.set(group.inner.maskless_clip_row(), maskless);
    return changed;
}

Extent Scene::clip_box(const GroupState& group, const Clip& clip) const {
    const NodeState& state = nodes_[group.node];
    Extent box;
    if (settings_.clips_as_unity) {
        const Affine map = group.pose.flattened();
        const Vec2 bottom_left = map.apply(Vec2{0, state.rect.height});
        const Vec2 top_right = map.apply(Vec2{state.rect.width, 0});
        const Bounds between{{bottom_left.x, top_right.y}, {top_right.x, bottom_left.y}};
        box = Extent(inset(between, clip.padding, group.canvas_scale)).snapped();
    } else if (const Bounds local = inset({{}, state.rect.size()}, clip.padding); local.has_area()) {
        box = on_screen(state, local);
    }
    return box.has_area() ? box : Extent{};
}

MaskKind Scene::choose_mask(const GroupState& group) {
    if (group.own.masks == max_mask_depth) {
        return MaskKind::TooDeep;
    }
    const NodeState& state = nodes_[group.node];
    const Graphic& graphic = looks_[state.look].graphic;
    if (graphic.box && !graphic.image) {
        return MaskKind::Rounded;
    }
    if (state.has(NodeState::MeshStale)) {
        build_mesh(group.node);
    }
    bool is_rectangle = is_fewest() && is_upright(group.pose.affine) && graphic.image;
    for (uint32_t part = state.first_part; part != none; part = parts_[part].next) {
        is_rectangle &=
            !parts_[part].shapes_mask || (parts_[part].opaque_inset == 0 && parts_[part].paint.material == 0);
    }
    return is_rectangle ? MaskKind::Rectangle : MaskKind::Stencil;
}

/// Every kind of mask also clips to its box. That is all a rectangle needs, and it keeps a stencil's content out of
/// other masks wherever batching moves it. Says whether the group's RoundedClip changed.
bool Scene::place_mask(uint32_t index, ClipRegion& clip) {
    GroupState& group = groups_[index];
    const NodeState& state = nodes_[group.node];
    const std::optional<Box>& shape = looks_[state.look].graphic.box;
    Extent box;
    bool changed = false;
    if (group.mask == MaskKind::Rounded && shape) {
        const Vec2 size = state.rect.size();
        Affine from_screen = inverse(group.pose.flattened());
        from_screen.origin = from_screen.origin - size * 0.5F;
        if (size.x > 0 && size.y > 0 && is_finite(from_screen.origin)) {
            box = on_screen(state, grown({{}, size}, {box_fringe, box_fringe}));
            rounded_clips_.grow_to(index + 1);
            changed = rounded_clips_.set(index, {from_screen, size * 0.5F, fitted_radius(*shape, size),
                                                 scale_of(group.pose.affine), clip.rounded});
            clip.rounded = index;
        }
    } else if (spaces_[index].tint[3] != 0 || !settings_.clips_as_unity) { // Unity's clear masks let nothing through.
        for (uint32_t part = state.first_part; part != none; part = parts_[part].next) {
            if (parts_[part].shapes_mask && !parts_[part].is_clear) {
                box = box.united(on_screen(state, parts_[part].local));
            }
        }
    }
    clip.bounds = box.intersected(clip.bounds).bounds();
    group.inner_window = group.inner_window.intersected(box);
    ++group.inner.masks;
    group.inner.stencils += group.mask == MaskKind::Stencil ? 1 : 0;
    group.inner.is_crisp &= group.mask == MaskKind::Rectangle;
    return changed;
}

/// Whether a node can be passed over without a look at its meshes.
inline bool Scene::is_culled(NodeIndex node, Layer& layer) {
    const NodeState& state = nodes_[node];
    if (spaces_[state.group].tint[3] == 0) {
        return true;
    }
    const Extent rect = Extent::of_size(tree_.rect(node));
    if (state.has(NodeState::CullsByRect) && is_maskable(state) &&
        misses_clip(on_screen(state, rect), surround_of(state))) {
        return true;
    }
    if (!state.has(NodeState::MeshStale) || !is_fewest()) {
        return false;
    }
    const Extent window = window_of(state, is_maskable(state), layer);
    return !on_screen(state, rect).overlaps(window) && is_out_of_reach(node, window, layer);
}

/// Whether a mesh that is yet to be built is sure to miss the window.
bool Scene::is_out_of_reach(NodeIndex node, Extent window, Layer& layer) {
    const NodeState& state = nodes_[node];
    const Look& look = looks_[state.look];
    // A source's parts may be of the kind that masks pass by, which `window` does not allow for.
    if (look.graphic.paint.ignores_stencil || (look.graphic.source != nullptr && settings_.clips_as_unity)) {
        return false;
    }
    const float overflow = look.graphic.source != nullptr ? look.graphic.source->overflow(node, state.rect.size()) : 0;
    Vec2 reach{overflow + box_fringe, overflow + box_fringe};
    for (const Effect& effect : effects_of(look)) {
        reach = reach + Vec2{std::abs(effect.distance.x), std::abs(effect.distance.y)};
    }
    const Extent box = on_screen(state, Extent::of_size(state.rect).grown(reach));
    if (!is_finite(reach) || box.overlaps(window)) {
        return false;
    }
    layer.content = layer.content.united(box.from(layer.origin));
    return true;
}

inline void Scene::add_visits(NodeIndex node, uint32_t section, Layer& layer) {
    if (nodes_[node].has(NodeState::Draws)) {
        visits_.push_back({node, section, is_culled(node, layer) ? Visit::Culled : Visit::Graphic});
    }
    if (nodes_[node].has(NodeState::TakesInput)) {
        visits_.push_back({node, section, Visit::Hit});
    }
}

/// Places every node of a layer, and lists what they add to it in paint order.
void Scene::walk(Layer& layer) {
    visits_.clear();
    open_scopes_.clear();
    sections_.assign(1, {});
    layer.groups.clear();
    layer.has_new_groups = false;
    uint32_t section = 0;
    uint32_t placed = 0;

    const auto close_scopes = [&](uint32_t depth) {
        for (; !open_scopes_.empty() && open_scopes_.back().depth >= depth; open_scopes_.pop_back()) {
            const OpenScope& scope = open_scopes_.back();
            if (groups_[nodes_[scope.node].own_group].mask == MaskKind::Stencil) {
                visits_.push_back({scope.node, section, Visit::Pop});
            }
            section = scope.outer_section;
        }
    };
    const auto start_section = [&](const std::optional<SortOrder>& sort) {
        sections_.push_back({sort.value_or(SortOrder{}), static_cast<uint32_t>(sections_.size())});
        return sections_.back().index;
    };

    for (NodeIndex node = layer.node; node != no_node;) {
        close_scopes(tree_.depth(node));
        NodeState& state = nodes_[node];
        state.set(NodeState::Collapsed, !tree_.is_placed(node));
        if (node != layer.node && layer_headed_by(node) != none) {
            const std::optional<SortOrder>& sort = group_def(node).sort;
            const bool escapes = sort && layer.kind == Layer::Kind::Top;
            visits_.push_back({node, escapes ? start_section(sort) : section, Visit::Child});
            node = tree_.skip(node, layer.node);
            continue;
        }
        if (!is_shown(node)) {
            node = tree_.skip(node, layer.node);
            continue;
        }

        place_node(node, layer);
        ++placed;
        if (state.own_group != none) {
            const GroupState& group = groups_[state.own_group];
            layer.groups.push_back(state.own_group);
            const bool sorts = group.escapes && layer.kind == Layer::Kind::Top;
            if (sorts || group.mask == MaskKind::Stencil) {
                open_scopes_.push_back({node, tree_.depth(node), section});
            }
            section = sorts ? start_section(group.def.sort) : section;
        }
        add_visits(node, section, layer);
        node = tree_.next(node, layer.node);
    }
    close_scopes(0);
    frame_.stats[Stage::Clip].count += placed;
    if (sections_.size() > 1) {
        sort_sections();
    }
}

/// Puts the visits of sorted canvases where their orders say, by a counting sort.
void Scene::sort_sections() {
    numbers_.assign(sections_.size(), 0);
    for (const Visit& visit : visits_) {
        ++numbers_[visit.section];
    }
    std::ranges::sort(sections_, {}, [](const Section& section) {
        return std::tuple(section.sort.layer, section.sort.order, section.index);
    });
    uint32_t next = 0;
    for (const Section& section : sections_) {
        next += std::exchange(numbers_[section.index], next);
    }
    sorted_visits_.resize_for_overwrite(visits_.size());
    for (const Visit& visit : visits_) {
        sorted_visits_[numbers_[visit.section]++] = visit;
    }
    visits_.swap(sorted_visits_);
}

/// Moves and tints a layer as a whole, by its groups' rows alone.
void Scene::follow(Layer& layer) {
    enter(Stage::Clip);
    if (std::exchange(layer.has_new_groups, false)) {
        std::ranges::sort(layer.groups, {}, [&](uint32_t group) { return tree_.depth(groups_[group].node); });
    }
    Rect& rect = nodes_[layer.node].rect;
    rect.x = tree_.rect(layer.node).x;
    rect.y = tree_.rect(layer.node).y;
    const Space old_space = spaces_[layer.groups[0]];
    for (const uint32_t group : layer.groups) {
        const GroupChange change = place_group(group, layer);
        ++frame_.stats[Stage::Clip].count;
        if (group == layer.groups[0] && change == GroupChange::Nothing) {
            return;
        }
        layer.is_touched = true;
        if (change == GroupChange::Shape || (!is_live() && spaces_[layer.groups[0]] != old_space)) {
            mark_stale(layer, layer.node);
            return;
        }
    }
}

/// Places a changed node, and all below it if the change reaches them, and lists their visits. Says how many it placed.
uint32_t Scene::walk_changes(NodeIndex top, Layer& layer) {
    uint32_t placed = 0;
    visits_.clear();
    for (NodeIndex node = top; node != no_node;) {
        const bool is_child_layer = node != layer.node && layer_headed_by(node) != none;
        layer.is_touched |= is_child_layer;
        if (is_child_layer || !is_shown(node)) {
            node = tree_.skip(node, top);
            continue;
        }
        NodeState& state = nodes_[node];
        if (state.own_group != none && state.own_group != state.group) {
            layer.groups.push_back(state.own_group);
            layer.has_new_groups = true;
        }
        const MaskKind old_mask = mask_of(state);
        const bool passes_on =
            place_node(node, layer) || group_def(node).clip || (state.has(NodeState::Regrouped) && node != layer.node);
        if (mask_of(state) != old_mask) {
            mark_stale(layer, top);
        }
        state.set(NodeState::Unpatched, false);
        ++placed;
        add_visits(node, 0, layer);
        node = passes_on || node != top ? tree_.next(node, top) : no_node;
    }
    frame_.stats[Stage::Clip].count += placed;
    return placed;
}

} // namespace gesso::canvas
