// Decides what a frame has to do: for each layer nothing, following its node, patching, or rebuilding.
#include "canvas/scene.hpp"

namespace gesso::canvas {

namespace {

/// A restless layer with fewer items is cheaper to rebuild than to split again.
constexpr size_t least_items_to_split = 32;

/// Whether all that can be seen of a layer survived its culling, and little else did.
bool is_culled_well(const Layer& layer) {
    const bool is_all_in_view = layer.visible.encloses(layer.content) && layer.window.encloses(layer.content);
    return is_all_in_view || layer.visible == layer.window ||
           (layer.visible.has_area() && layer.window.encloses(layer.visible));
}

} // namespace

const Frame& Scene::frame() {
    begin_frame();
    if (must_rejoin_) {
        settle_layers();
    }
    if (frame_number_ >= next_rest_) {
        rejoin_rested(frame_number_ - rest_frames);
    }
    if (queue_.empty() && !all_changed_) {
        return frame_;
    }

    update();
    while (needs_composing_ && layers_cost_too_many_draws()) {
        rejoin_smallest();
        update();
    }
    publish();
    clock_.leave(frame_.stats);
    return frame_;
}

void Scene::update() {
    enter(Stage::Clip);
    sort_changes();
    update_layers();
    for (const NodeIndex node : queue_) {
        nodes_[node].set(NodeState::queue_flags, false);
    }
    queue_.clear();
    all_changed_ = false;

    enter(Stage::Batch);
    update_bakes();
    if (needs_composing_) {
        compose();
    }
}

void Scene::begin_frame() {
    ++frame_number_;
    rebuilds_.clear();
    frame_.stats.stages = {};
    frame_.stats.rebuilds = {};
    if (!std::exchange(frame_.changed, false)) {
        return;
    }
    const auto forget = [](auto& mirrored, auto& buffer) {
        mirrored.forget_changes();
        buffer.changed = {};
    };
    DrawList& list = frame_.list;
    forget(vertices_, list.vertices);
    forget(indices_, list.indices);
    forget(elements_, list.elements);
    forget(spaces_, list.spaces);
    forget(clips_, list.clips);
    forget(rounded_clips_, list.rounded_clips);
    for (Bake& bake : bakes_) {
        bake.stale = false;
    }
}

void Scene::sort_changes() {
    // Finding each node's layer takes a step an ancestor, which pays only where it can save work.
    if (settings_.top != Tree::root || (!is_live() && baked_layers_ == 0)) {
        all_changed_ = true;
    }
    if (all_changed_) {
        for (Layer& layer : layers_) {
            mark_stale(layer, no_node);
        }
        return;
    }
    restless_nodes_.clear();
    for (const NodeIndex node : queue_) {
        NodeState& state = nodes_[node];
        if (state.has(NodeState::Queued) && state.has(NodeState::Collapsed) == tree_.is_placed(node)) {
            state.set(NodeState::Collapsed, !tree_.is_placed(node));
            state.set(NodeState::Restructured);
        }
    }
    for (const NodeIndex node : queue_) {
        if (nodes_[node].has(NodeState::Queued) && !nodes_[node].has(NodeState::Seen)) {
            sort_change(node);
        }
    }
    split_restless();
}

void Scene::sort_change(NodeIndex node) {
    NodeState& state = nodes_[node];
    state.set(NodeState::Seen);
    const uint32_t index = layer_to_update(node);
    if (index == none) {
        return;
    }
    Layer& layer = layers_[index];
    const Rect& rect = tree_.rect(node);
    const bool has_moved = rect.position() != state.rect.position() || state.has(NodeState::Regrouped);
    const bool is_reshaped =
        rect.size() != state.rect.size() || (state.has(NodeState::MeshStale) && state.has(NodeState::Draws));
    const bool is_restructured = state.has(NodeState::Restructured) || (is_reshaped && group_def(node).mask);
    const bool is_head = node == layer.node;

    if (is_head) {
        layer.has_moved |= has_moved;
        layer.active_at = frame_number_;
    }
    if (is_restructured || (!is_live() && (is_reshaped || !is_head))) {
        mark_stale(layer, node);
    } else if (is_shown(node) && !layer.is_stale && (is_reshaped || !is_head)) {
        state.set(NodeState::Unpatched);
        layer.unpatched.push_back(node);
    }

    const bool is_repeated = state.changed_at != 0 && frame_number_ - state.changed_at <= rest_frames;
    state.changed_at = frame_number_;
    if (!is_repeated) {
        state.set(NodeState::Misfit, false);
    } else if (is_live() && !is_head && (index == top_layer || layer.items.size() >= least_items_to_split)) {
        // Each recycled cell would soon be a layer, and have to be followed in every frame of scrolling.
        const bool is_scrolling = group_def(layer.node).recycles && layer.kind == Layer::Kind::Restless &&
                                  frame_number_ - nodes_[layer.node].changed_at <= rest_frames;
        if ((is_restructured || state.has(NodeState::Misfit)) && !is_scrolling) {
            restless_nodes_.push_back(node);
        }
    }
}

/// The layer that has to deal with a node's change, or none if the change is hidden or a larger one includes it.
uint32_t Scene::layer_to_update(NodeIndex node) const {
    for (NodeIndex above = node;; above = tree_.parent(above)) {
        if (above != node && (nodes_[above].has(NodeState::Restructured) || !is_shown(above))) {
            return none;
        }
        if (const uint32_t layer = layer_headed_by(above); layer != none) {
            return layer;
        }
    }
}

void Scene::mark_stale(Layer& layer, NodeIndex cause) {
    if (!std::exchange(layer.is_stale, true)) {
        layer.cause = cause == no_node ? NodeId{} : tree_.id(cause);
    }
    layer.active_at = frame_number_;
}

void Scene::update_layers() {
    spaces_.grow_to(groups_.index_limit());
    clips_.grow_to(2 * groups_.index_limit());
    if (all_changed_) {
        place_screen();
        material_ids_.clear();
    }

    shown_layers_.assign(1, top_layer);
    for (size_t next = 0; next < shown_layers_.size(); ++next) {
        const uint32_t index = shown_layers_[next];
        update_layer(index);
        for (const Segment& segment : layers_[index].segments) {
            if (segment.child != none) {
                layers_[segment.child].parent = index;
                shown_layers_.push_back(segment.child);
            }
        }
    }
    // A layer that is out of sight keeps no list of patches: it is rebuilt when it returns.
    for (Layer& layer : layers_) {
        layer.is_stale |= !layer.unpatched.empty();
        layer.unpatched.clear();
    }
}

void Scene::update_layer(uint32_t index) {
    Layer& layer = layers_[index];
    layer.is_touched = false;
    if (!layer.is_stale && !layer.groups.empty()) {
        if (layer.has_moved || (index != top_layer && layers_[layer.parent].is_touched)) {
            follow(layer);
        }
        if (!layer.is_stale && !layer.unpatched.empty()) {
            patch(layer);
        }
        if (!layer.is_stale && !is_culled_well(layer)) {
            mark_stale(layer, layer.node);
        }
    }
    if (layer.is_stale) {
        rebuild(layer);
    }
    if (std::exchange(layer.has_moved, false) && index != top_layer) {
        layers_[layer.parent].baking.is_stale = true;
    }
    layer.unpatched.clear();
}

void Scene::publish() {
    frame_.changed |= std::exchange(needs_composing_, false) || vertices_.has_changed() || elements_.has_changed() ||
                      spaces_.has_changed() || clips_.has_changed() || rounded_clips_.has_changed();
    frame_.covers_screen = false;
    bakes_.clear();
    for (size_t at = shown_layers_.size(); at-- > 0;) {
        Layer& layer = layers_[shown_layers_[at]];
        if (layer.kind == Layer::Kind::Baked) {
            publish_bake(shown_layers_[at]);
        } else if (screen_.has_area()) {
            frame_.covers_screen |= layer.solid.intersected(layer.visible).moved(layer.origin).encloses(screen_);
        }
    }
    ++publication_;

    const auto draws = std::span(draws_).subspan(screen_draws_.first, screen_draws_.count);
    frame_.list = {.vertices = vertices_.buffer(),
                   .indices = indices_.buffer(),
                   .elements = elements_.buffer(),
                   .spaces = spaces_.buffer(),
                   .clips = clips_.buffer(),
                   .rounded_clips = rounded_clips_.buffer(),
                   .bakes = bakes_,
                   .draws = draws};
    frame_.stats.draws = draws.empty() ? 0 : draws.back().batch + 1;
    frame_.stats.restless = restless_layers_;
    frame_.stats.rebuilds = rebuilds_;
}

void Scene::record(NodeId node, Stage stage) {
    if (clock_.is_on()) {
        rebuilds_.push_back({node, stage});
    }
}

} // namespace gesso::canvas
