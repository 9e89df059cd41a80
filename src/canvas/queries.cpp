// Questions about the last frame and about where nodes are.
#include "canvas/scene.hpp"

namespace gesso::canvas {

namespace {

bool is_inside(const RoundedClip& clip, Vec2 point) {
    const Vec2 local = clip.from_screen.apply(point);
    const Corners& radii = clip.radius;
    const float radius = local.y < 0 ? (local.x < 0 ? radii.top_left : radii.top_right)
                                     : (local.x < 0 ? radii.bottom_left : radii.bottom_right);
    const float x = std::max(std::abs(local.x) - clip.half_size.x + radius, 0.0F);
    const float y = std::max(std::abs(local.y) - clip.half_size.y + radius, 0.0F);
    return x * x + y * y <= radius * radius;
}

/// As Unity counts them.
uint32_t vertex_count(const Part& part) {
    return part.quads * (part.has_effect ? 6 : 4);
}

} // namespace

void Scene::report(Report& report) const {
    report.meshes.clear();
    report.batches.clear();
    report.elements = report.vertices = 0;
    report_meshes(report);

    NodeIndex before = no_node;
    const auto add = [&](const Run& run, const Part& part) {
        if (run.batch == report.batches.size()) {
            const bool starts_layer = run.batch != 0 && run.reason == batch::Break::NoBreaking;
            report.batches.push_back(
                {starts_layer ? batch::Break::CanvasInjectionIndex : run.reason, before, part.node});
        }
        ++report.batches.back().meshes;
        report.batches.back().vertices += vertex_count(part);
        before = part.node;
    };
    for_each_segment(top_layer, [&](uint32_t index, const Segment& segment) {
        const Layer& layer = layers_[index];
        for (const uint32_t item : std::span(layer.order).subspan(segment.items.first, segment.items.count)) {
            add(layer.runs[layer.items[item].run], parts_[layer.items[item].part]);
        }
        if (const Baking* baking = baking_after(segment); baking != nullptr) {
            if (baking->is_shown) {
                add(baking->run, parts_[baking->part]);
            }
            return false;
        }
        return true;
    });
}

void Scene::report_meshes(Report& report) const {
    for_each_segment(top_layer, [&](uint32_t index, const Segment& segment) {
        // What is baked reaches the screen in the draw of the outermost bake around it.
        const Run* baked_run = nullptr;
        for (uint32_t around = index; around != top_layer; around = layers_[around].parent) {
            baked_run = layers_[around].kind == Layer::Kind::Baked ? &layers_[around].baking.run : baked_run;
        }
        const Layer& layer = layers_[index];
        for (uint32_t at = segment.items.first; at < segment.items.first + segment.items.count; ++at) {
            const Item& item = layer.items[at];
            const Part& part = parts_[item.part];
            const bool is_pop = item.role.kind == Role::Pop;
            uint32_t ordinal = 0;
            for (uint32_t other = nodes_[part.node].first_part; other != item.part; other = parts_[other].next) {
                ++ordinal;
            }
            report.elements += !is_pop && (report.meshes.empty() || report.meshes.back().node != part.node) ? 1 : 0;
            report.vertices += vertex_count(part);
            report.meshes.push_back(
                {.node = part.node,
                 .part = ordinal,
                 .is_pop = is_pop,
                 .batch = (baked_run != nullptr ? *baked_run : layer.runs[item.run]).batch,
                 .depth = item.depth,
                 .material = layer.elements[at].material,
                 .vertices = vertex_count(part),
                 .texture = part.paint.batch_texture != 0 ? part.paint.batch_texture : part.paint.texture,
                 .bounds = on_screen(nodes_[part.node], part.local).bounds()});
        }
        const Baking* baking = baking_after(segment);
        return baking == nullptr || baking->is_shown;
    });
}

std::span<const batch::Element> Scene::elements() {
    all_elements_.clear();
    for_each_segment(top_layer, [&](uint32_t index, const Segment& segment) {
        const Layer& layer = layers_[index];
        for (uint32_t at = segment.items.first; at < segment.items.first + segment.items.count; ++at) {
            batch::Element& element = all_elements_.push_back(layer.elements[at]);
            element.bounds = moved(element.bounds, layer.origin);
            if (is_fewest()) { // The bound owes nothing to layers, or to the slack that patches are given.
                const Part& part = parts_[layer.items[at].part];
                element.bounds = on_screen(nodes_[part.node], part.local).intersected(element.bounds).bounds();
                element.flags = 0;
            }
        }
        const Baking* baking = baking_after(segment);
        if (baking != nullptr && baking->is_shown) {
            batch::Element& element = all_elements_.push_back({baking->bounds});
            describe(baking->part, baking->run.role, element);
            element.flags = is_fewest() ? 0 : uint32_t{batch::Element::StartsCanvas};
        }
        return baking == nullptr;
    });
    return all_elements_;
}

batch::Spread Scene::spread() {
    batcher_.batch(elements(), settings_.batching, plan_);
    batch::Spread spread = batcher_.spread(all_elements_, settings_.batching, plan_);
    if (is_fewest()) {
        spread.greatest = frame_.stats.draws;
        spread.exact = spread.least == spread.greatest;
    }
    return spread;
}

NodeIndex Scene::hit(Vec2 point) {
    NodeIndex found = no_node;
    for_each_segment(top_layer, [&](uint32_t index, const Segment& segment) {
        Layer& layer = layers_[index];
        if (&segment == layer.segments.data()) {
            layer.top_hit = top_hit(layer, point);
        }
        if (layer.top_hit != none && layer.top_hit - segment.hits.first < segment.hits.count) {
            found = layer.hits[layer.top_hit].index;
        }
        // The clips around a bake apply to its quad, so its content does not know them.
        return baking_after(segment) == nullptr || lets_through(group_of(layers_[segment.child].node).outer, point);
    });
    return found;
}

/// The last of a layer's own hit areas that takes the point, or none.
uint32_t Scene::top_hit(Layer& layer, Vec2 point) {
    if (!std::exchange(layer.has_hit_index, true)) {
        layer.hit_index.build(layer.hits.size(), [&](uint32_t at) {
            return tree_.contains(layer.hits[at]) ? hit_box(layer.hits[at].index, layer) : Bounds{};
        });
    }
    uint32_t top = none;
    layer.hit_index.charge(layer.hit_index.find_at(point - layer.origin, [&](uint32_t at) {
        if ((top == none || at > top) && tree_.contains(layer.hits[at]) && takes_point(layer.hits[at].index, point)) {
            top = at;
        }
        return true;
    }));
    return top;
}

Bounds Scene::hit_rect(NodeIndex node) const {
    return inset({{}, nodes_[node].rect.size()}, looks_[nodes_[node].look].hit_area.padding);
}

/// A little more than the node's hit area, in its layer's coordinates.
Bounds Scene::hit_box(NodeIndex node, const Layer& layer) const {
    return on_screen(nodes_[node], hit_rect(node)).from(layer.origin).grown({1, 1}).bounds();
}

bool Scene::takes_point(NodeIndex node, Vec2 point) const {
    const NodeState& state = nodes_[node];
    const Space& space = spaces_[state.group];
    const Vec2 local = inverse(space.transform).apply(point) - (state.offset + space.shift);
    return state.has(NodeState::TakesInput) && holds(hit_rect(node), local) &&
           (!is_maskable(state) || lets_through(surround_of(state), point));
}

bool Scene::lets_through(const Surround& surround, Vec2 point) const {
    const ClipRegion& clip = clips_[surround.clip_row()];
    for (uint32_t at = clip.rounded; at != no_rounded_clip; at = rounded_clips_[at].next) {
        if (!is_inside(rounded_clips_[at], point)) {
            return false;
        }
    }
    return holds(clip.bounds, point);
}

Pose Scene::world_pose(NodeIndex node, const Affine& view) const {
    ancestors_.clear();
    for (; node != no_node; node = tree_.parent(node)) {
        ancestors_.push_back(node);
    }
    Pose pose{.affine = view};
    for (; !ancestors_.empty(); ancestors_.pop_back()) {
        pose = pose_within(pose, tree_.rect(ancestors_.back()), group_def(ancestors_.back()));
    }
    return pose;
}

void Scene::rects_from(NodeIndex top, Array<Rect>& rects) const {
    struct Level {
        Pose pose;
        Vec2 scale{1, 1};
    };
    Array<Level> levels(tree_.memory());
    levels.push_back({});
    rects.resize(std::max<size_t>(rects.size(), tree_.index_limit()));
    rects[top] = {0, 0, tree_.rect(top).width, tree_.rect(top).height};

    for (NodeIndex node = tree_.next(top, top); node != no_node;) {
        if (nodes_[node].has(NodeState::Hidden)) {
            node = tree_.skip(node, top);
            continue;
        }
        const Rect& rect = tree_.rect(node);
        const Group& group = group_def(node);
        levels.resize(tree_.depth(node) - tree_.depth(top));
        const Level& level = levels.push_back(
            {pose_within(levels.back().pose, rect, group), levels.back().scale * group.transform.scale});
        const Affine map = level.pose.flattened();
        const Vec2 size = rect.size() * level.scale;
        const bool is_turned = map.x_axis != Vec2{level.scale.x, 0} || map.y_axis != Vec2{0, level.scale.y};
        const Vec2 corner = is_turned ? map.apply(rect.size() * 0.5F) - size * 0.5F : map.origin;
        rects[node] = {corner.x, corner.y, size.x, size.y};
        node = tree_.next(node, top);
    }
}

} // namespace gesso::canvas
