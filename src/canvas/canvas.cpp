// Edits. Each records what changed and leaves the work to the next frame.
#include "canvas/scene.hpp"

namespace gesso::canvas {

namespace {

constexpr Look default_look;

/// Whether two groups differ in nothing but what a table row holds.
bool has_same_structure(Group group, const Group& other) {
    group.transform = other.transform;
    group.tilt = other.tilt;
    group.tint = other.tint;
    group.opacity = other.opacity;
    return group == other;
}

} // namespace

Scene::Scene(Tree& tree)
    : tree_(tree), nodes_(tree.memory()), looks_(tree.memory()), effects_(tree.memory()), groups_(tree.memory()),
      parts_(tree.memory()), quads_(tree.memory()), layers_(tree.memory()), shown_layers_(tree.memory()),
      queue_(tree.memory()), rebaked_(tree.memory()), vertices_(tree.memory()), indices_(tree.memory()),
      elements_(tree.memory()), spaces_(tree.memory()), clips_(tree.memory()), rounded_clips_(tree.memory()),
      draws_(tree.memory()), bakes_(tree.memory()), rebuilds_(tree.memory()), mesh_(tree.memory()),
      restless_nodes_(tree.memory()), visits_(tree.memory()), sorted_visits_(tree.memory()),
      open_scopes_(tree.memory()), sections_(tree.memory()), numbers_(tree.memory()), material_ids_(tree.memory()),
      clip_ids_(tree.memory()), entries_(tree.memory()), occluders_(tree.memory()), covers_(tree.memory()),
      boxes_(tree.memory()), all_elements_(tree.memory()), cursors_(tree.memory()), ancestors_(tree.memory()),
      batcher_(tree.memory()), plan_(tree.memory()) {
    nodes_.resize(tree.index_limit());
    groups_.add();
    add_layer(Tree::root, Layer::Kind::Top);
    tree.set_observer(this);
}

Scene::~Scene() {
    tree_.set_observer(nullptr);
}

void Scene::queue(NodeIndex node, unsigned flags) {
    if (all_changed_) {
        return;
    }
    if (!nodes_[node].has(NodeState::Queued)) {
        queue_.push_back(node);
    }
    nodes_[node].set(NodeState::Queued | flags);
    // Also bounds the queue of a host that edits without ever asking for a frame.
    all_changed_ = queue_.size() > 256 + tree_.size() / 4;
}

void Scene::node_inserted(NodeIndex node) {
    if (node == nodes_.size()) {
        nodes_.push_back({});
    }
    queue(tree_.parent(node), NodeState::Restructured);
}

void Scene::removing_subtree(NodeIndex top) {
    if (settings_.top != Tree::root && tree_.is_within(settings_.top, top)) {
        settings_.top = Tree::root;
        restart();
    }
    queue(tree_.parent(top), NodeState::Restructured);
    for (NodeIndex node = top; node != no_node; node = tree_.next(node, top)) {
        NodeState& state = nodes_[node];
        release_parts(state.first_part);
        if (state.look != none) {
            if (looks_[state.look].effects != none) {
                effects_.release(looks_[state.look].effects);
            }
            looks_.release(state.look);
        }
        if (const uint32_t layer = layer_headed_by(node); layer != none) {
            remove_layer(layer);
        }
        if (state.own_group != none) {
            release_group(state);
        }
        state = {};
    }
}

void Scene::node_moved(NodeIndex node, NodeIndex old_parent) {
    queue(old_parent, NodeState::Restructured);
    queue(tree_.parent(node), NodeState::Restructured);
    // A restless layer can neither hold a sorted canvas nor lie in a bake.
    if (old_parent != tree_.parent(node) && sorted_groups_ + baked_layers_ != 0) {
        must_rejoin_ = true;
    }
}

void Scene::rects_changed(std::span<const NodeId> nodes) {
    for (size_t at = 0; at < nodes.size() && !all_changed_; ++at) {
        queue(nodes[at].index, 0);
    }
}

void Scene::padding_changed(NodeIndex node) {
    if (look_or_default(node).graphic.source != nullptr) {
        nodes_[node].set(NodeState::MeshStale);
        queue(node, 0);
    }
}

Look& Scene::look_of(NodeIndex node) {
    if (nodes_[node].look == none) {
        nodes_[node].look = looks_.add();
    }
    return looks_[nodes_[node].look];
}

const Look& Scene::look_or_default(NodeIndex node) const {
    return nodes_[node].look == none ? default_look : looks_[nodes_[node].look];
}

GroupState& Scene::group_of(NodeIndex node) {
    if (nodes_[node].own_group == none) {
        nodes_[node].own_group = groups_.add({.node = node});
    }
    return groups_[nodes_[node].own_group];
}

void Scene::release_group(NodeState& state) {
    sorted_groups_ -= groups_[state.own_group].def.sort ? 1 : 0;
    groups_.release(std::exchange(state.own_group, none));
}

void Scene::set_group(NodeIndex node, const Group& group) {
    const Group old = group_def(node);
    if (group == old) {
        return;
    }
    queue(node, has_same_structure(group, old) ? NodeState::Regrouped : NodeState::Restructured);
    group_of(node).def = group;
    sorted_groups_ += (group.sort ? 1 : 0) - (old.sort ? 1 : 0);
    if (group.sort == old.sort && group.baked == old.baked) {
        return;
    }

    must_rejoin_ = true;
    if (group.baked != old.baked && !nodes_[node].has(NodeState::Rebaked)) {
        nodes_[node].set(NodeState::Rebaked);
        rebaked_.push_back(node);
    }
    if (node != Tree::root) {
        queue(tree_.parent(node), NodeState::Restructured);
    }
}

/// Makes the top layer's node the one in the settings, and has everything batched again.
void Scene::restart() {
    must_rejoin_ = all_changed_ = true;
    screen_ = Extent(settings_.screen).snapped();
    const NodeIndex old_top = layers_[top_layer].node;
    if (old_top == settings_.top) {
        return;
    }
    settle_layers();
    group_of(old_top).layer = none;
    if (group_def(old_top).baked) {
        add_layer(old_top, Layer::Kind::Baked);
    }
    if (const uint32_t baked = layer_headed_by(settings_.top); baked != none) {
        remove_layer(baked);
    }
    layers_[top_layer].node = settings_.top;
    group_of(settings_.top).layer = top_layer;
}

Canvas::Canvas(Tree& tree)
    : memory_(tree.memory()), scene_(std::pmr::polymorphic_allocator<>(memory_).new_object<Scene>(tree)) {}

Canvas::~Canvas() {
    std::pmr::polymorphic_allocator<>(memory_).delete_object(scene_);
}

void Canvas::set_settings(const Settings& settings) {
    scene_->settings_ = settings;
    scene_->restart();
}

const Settings& Canvas::settings() const {
    return scene_->settings_;
}

void Canvas::set_visible(NodeIndex node, bool shown) {
    if (shown != visible(node)) {
        scene_->nodes_[node].set(NodeState::Hidden, !shown);
        scene_->queue(node, NodeState::Restructured);
    }
}

bool Canvas::visible(NodeIndex node) const {
    return !scene_->nodes_[node].has(NodeState::Hidden);
}

void Canvas::set_graphic(NodeIndex node, const Graphic& value) {
    if (value == graphic(node)) {
        return;
    }
    scene_->look_of(node).graphic = value;
    NodeState& state = scene_->nodes_[node];
    const uint16_t old_flags = state.flags;
    state.set(NodeState::Draws, (value.box || value.image || value.source != nullptr));
    state.set(NodeState::Unmaskable, !value.maskable);
    state.set(NodeState::CullsByRect, value.cull_by_rect);
    if (state.flags != old_flags) {
        scene_->queue(node, NodeState::Restructured);
    }
    if (!state.has(NodeState::Draws)) {
        scene_->release_parts(state.first_part);
    }
    mesh_changed(node);
}

const Graphic& Canvas::graphic(NodeIndex node) const {
    return scene_->look_or_default(node).graphic;
}

void Canvas::set_effects(NodeIndex node, std::span<const Effect> values) {
    values = values.first(std::min<size_t>(values.size(), max_effects));
    if (std::ranges::equal(values, effects(node))) {
        return;
    }
    EffectList list{.count = values.size()};
    std::ranges::copy(values, list.items.begin());
    uint32_t& index = scene_->look_of(node).effects;
    if (index != none) {
        scene_->effects_.release(index);
    }
    index = values.empty() ? none : scene_->effects_.add(list);
    mesh_changed(node);
}

std::span<const Effect> Canvas::effects(NodeIndex node) const {
    return scene_->effects_of(scene_->look_or_default(node));
}

void Canvas::set_group(NodeIndex node, const Group& value) {
    scene_->set_group(node, value);
}

const Group& Canvas::group(NodeIndex node) const {
    return scene_->group_def(node);
}

void Canvas::set_hit_area(NodeIndex node, const std::optional<HitArea>& area) {
    if (area != hit_area(node)) {
        scene_->look_of(node).hit_area = area.value_or(HitArea{});
        scene_->nodes_[node].set(NodeState::TakesInput, area.has_value());
        scene_->queue(node, NodeState::Restructured);
    }
}

std::optional<HitArea> Canvas::hit_area(NodeIndex node) const {
    if (!scene_->nodes_[node].has(NodeState::TakesInput)) {
        return std::nullopt;
    }
    return scene_->look_or_default(node).hit_area;
}

void Canvas::mesh_changed(NodeIndex node) {
    scene_->nodes_[node].set(NodeState::MeshStale);
    scene_->queue(node, 0);
}

void Canvas::invalidate() {
    for (NodeState& state : scene_->nodes_) {
        state.set(NodeState::MeshStale);
    }
    scene_->all_changed_ = true;
}

const Frame& Canvas::frame() {
    return scene_->frame();
}

void Canvas::set_profiling(bool on, Profiler* hooks) {
    scene_->clock_.set(on, hooks);
}

void Canvas::report(Report& report) const {
    scene_->report(report);
}

std::span<const batch::Element> Canvas::elements() {
    return scene_->elements();
}

batch::Spread Canvas::spread() {
    return scene_->spread();
}

NodeIndex Canvas::hit(Vec2 point) {
    return scene_->hit(point);
}

Affine Canvas::world_transform(NodeIndex node) const {
    return scene_->world_pose(node, {}).flattened();
}

void Canvas::rects_from(NodeIndex top, Array<Rect>& rects) const {
    scene_->rects_from(top, rects);
}

} // namespace gesso::canvas
