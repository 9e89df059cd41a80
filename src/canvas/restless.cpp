// Splits restless subtrees into layers of their own and lets them rejoin, when they rest or cost too many draws.
#include "canvas/scene.hpp"

namespace gesso::canvas {

namespace {

/// Each costs a little in every frame that changes, and perhaps a draw or two.
constexpr uint32_t max_restless_layers = 64;

/// Layers may cost half as many draws again as the screen needs without them, and these on top.
constexpr uint32_t spare_draws = 8;
/// One more for this many meshes, since batching those again takes longer than a draw does.
constexpr uint32_t meshes_a_spare_draw = 256;

} // namespace

uint32_t Scene::layer_around(NodeIndex node) const {
    while (node != no_node && layer_headed_by(node) == none) {
        node = tree_.parent(node);
    }
    return node == no_node ? top_layer : layer_headed_by(node);
}

/// Has every restless layer rejoin, and gives each baked node a layer.
void Scene::settle_layers() {
    must_rejoin_ = false;
    rejoin_rested(none);
    for (const NodeIndex node : rebaked_) {
        nodes_[node].set(NodeState::Rebaked, false);
        const uint32_t layer = layer_headed_by(node);
        if (layer == none && group_def(node).baked) {
            add_layer(node, Layer::Kind::Baked);
        } else if (layer != none && layer != top_layer && !group_def(node).baked) {
            remove_layer(layer);
        }
    }
    rebaked_.clear();
}

void Scene::split_restless() {
    if (restless_layers_ + restless_nodes_.size() <= max_restless_layers) {
        for (const NodeIndex node : restless_nodes_) {
            split(node);
        }
        return;
    }
    for (const NodeIndex node : restless_nodes_) {
        keep_in_crowd(node);
    }
    if (restless_layers_ < max_restless_layers) {
        // A crowd, such as the rows of a list that shift together, shares the layer of its nearest common ancestor.
        NodeIndex common = restless_nodes_[0];
        for (const NodeIndex node : restless_nodes_) {
            while (!tree_.is_within(node, common)) {
                common = tree_.parent(common);
            }
        }
        split(common);
    }
}

void Scene::split(NodeIndex node) {
    const uint32_t around = layer_around(node);
    if (layers_[around].node == node || layers_[around].kind == Layer::Kind::Baked) {
        return;
    }
    if (count_nodes(node, least_nodes_apart_) < least_nodes_apart_) {
        return keep_in_crowd(node);
    }
    // A layer is drawn in one piece, which a sorted canvas inside it would not be.
    for (NodeIndex below = node; sorted_groups_ != 0 && (below = tree_.next(below, node)) != no_node;) {
        if (group_def(below).sort) {
            return;
        }
    }
    mark_stale(layers_[around], node);
    add_layer(node, Layer::Kind::Restless);
    draws_allowed_ = 0;
    next_rest_ = std::min(next_rest_, frame_number_ + rest_frames + 1);
}

/// Leaves a restless subtree in its layer, with room to move in if it is moving.
void Scene::keep_in_crowd(NodeIndex node) {
    crowded_at_ = frame_number_;
    next_rest_ = std::min(next_rest_, frame_number_ + rest_frames + 1);
    if (nodes_[node].has(NodeState::Roams) || nodes_[node].rect.position() == tree_.rect(node).position()) {
        return;
    }
    for (NodeIndex below = node; below != no_node; below = tree_.next(below, node)) {
        nodes_[below].set(NodeState::Roams);
    }
}

uint32_t Scene::count_nodes(NodeIndex top, uint32_t limit) const {
    uint32_t count = 0;
    for (NodeIndex node = top; node != no_node && count < limit; node = tree_.next(node, top)) {
        ++count;
    }
    return count;
}

void Scene::rejoin(uint32_t index) {
    const NodeIndex node = layers_[index].node;
    remove_layer(index);
    if (group_def(node) == Group{}) {
        release_group(nodes_[node]);
    }
    nodes_[node].changed_at = 0;
    queue(node, NodeState::Restructured);
}

void Scene::rejoin_rested(uint32_t active_before) {
    next_rest_ = none;
    for (uint32_t index = 0; restless_layers_ != 0 && index < layers_.size(); ++index) {
        const Layer& layer = layers_[index];
        if (layer.kind != Layer::Kind::Restless) {
            continue;
        }
        const bool wakes_now = active_before != none && nodes_[layer.node].has(NodeState::Queued);
        if (layer.active_at >= active_before || wakes_now) {
            next_rest_ = std::min(next_rest_, layer.active_at + rest_frames + 1);
        } else {
            rejoin(index);
        }
    }

    if (crowded_at_ >= active_before) {
        next_rest_ = std::min(next_rest_, crowded_at_ + rest_frames + 1);
    } else if (std::exchange(crowded_at_, 0) != 0) {
        least_nodes_apart_ = 0;
        for (NodeState& state : nodes_) {
            all_changed_ |= state.has(NodeState::Roams);
            state.set(NodeState::Roams, false);
        }
    }
}

/// Nothing is reordered across a layer's ends, so many layers on a screen of many textures cost many draws. Finding
/// how many takes a batching of the whole screen, so the answer is kept until the next split.
bool Scene::layers_cost_too_many_draws() {
    if (restless_layers_ == 0 || screen_draws_.count <= std::max(draws_allowed_, spare_draws + 1)) {
        return false;
    }
    batcher_.batch(elements(), settings_.batching, plan_);
    const size_t needed = plan_.draws.size();
    draws_allowed_ =
        static_cast<uint32_t>(needed + needed / 2 + spare_draws + all_elements_.size() / meshes_a_spare_draw);
    return screen_draws_.count > draws_allowed_;
}

/// The smallest layers save the least. They and their like are not split again until they rest.
void Scene::rejoin_smallest() {
    uint32_t smallest = none;
    for (const Layer& layer : layers_) {
        smallest = layer.kind == Layer::Kind::Restless ? count_nodes(layer.node, smallest) : smallest;
    }
    least_nodes_apart_ = std::max(least_nodes_apart_, 2 * smallest);
    for (uint32_t index = 0; index < layers_.size(); ++index) {
        const NodeIndex node = layers_[index].node;
        if (layers_[index].kind == Layer::Kind::Restless && count_nodes(node, 2 * smallest) < 2 * smallest) {
            rejoin(index);
            keep_in_crowd(node);
        }
    }
}

void Scene::add_layer(NodeIndex node, Layer::Kind kind) {
    const auto index =
        static_cast<uint32_t>(std::ranges::find(layers_, Layer::Kind::Free, &Layer::kind) - layers_.begin());
    if (index == layers_.size()) {
        layers_.emplace_back(tree_.memory());
    }
    Layer& layer = layers_[index];
    layer.kind = kind;
    layer.node = node;
    layer.is_stale = true;
    layer.cause = tree_.id(node);
    layer.active_at = frame_number_;
    layer.reserved_quads = 0;
    group_of(node).layer = index;
    if (kind == Layer::Kind::Restless) {
        ++restless_layers_;
    } else if (kind == Layer::Kind::Baked) {
        ++baked_layers_;
        layer.baking = {.group = groups_.add()};
    }
}

void Scene::remove_layer(uint32_t index) {
    Layer& layer = layers_[index];
    if (layer.kind == Layer::Kind::Restless) {
        --restless_layers_;
    } else {
        --baked_layers_;
        groups_.release(layer.baking.group);
        release_parts(layer.baking.part);
    }
    group_of(layer.node).layer = none;
    layer.kind = Layer::Kind::Free;
    layer.segments.clear();
    layer.unpatched.clear();
}

} // namespace gesso::canvas
