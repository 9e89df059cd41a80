// Hands a layer's entries to the batcher, and keeps its plan as runs.
#include "canvas/scene.hpp"

namespace gesso::canvas {

namespace {

/// Unity batches nothing that lies further than this from its canvas's plane.
constexpr float plane_tolerance = 0.001F;

/// Room for a box to change a little, as a label does when its text changes.
Extent with_slack(Extent box) {
    const Vec2 size = box.size();
    return box.grown({size.x / 2 + size.y, size.y / 4});
}

} // namespace

/// Equal for clips that Unity takes to be the same, and 0 for none.
uint32_t Scene::clip_id(uint32_t row) {
    const ClipRegion& clip = clips_[row | 1];
    if (clip.bounds == everywhere) {
        return 0;
    }
    const auto number = [&](float a, float b, float c) {
        return clip_ids_.number(std::bit_cast<uint32_t>(a), std::bit_cast<uint32_t>(b), std::bit_cast<uint32_t>(c));
    };
    const uint32_t first_half = number(clip.bounds.min.x, clip.bounds.min.y, clip.fade.x);
    const uint32_t second_half = number(clip.bounds.max.x, clip.bounds.max.y, clip.fade.y);
    return 1 + clip_ids_.number(first_half, second_half);
}

bool Scene::is_off_plane(const Part& part) const {
    const NodeState& state = nodes_[part.node];
    const Pose& pose = groups_[state.group].pose;
    const Affine height{{pose.height[0], 0}, {pose.height[1], 0}, {pose.height[3], 0}};
    const Bounds range = height.apply(part.local.moved(state.offset + pose.shift).bounds());
    return range.min.x < -plane_tolerance || range.max.x > plane_tolerance;
}

/// Fills in all that the batcher is told about a part, except its box.
void Scene::describe(uint32_t index, Role role, batch::Element& element) {
    const Part& part = parts_[index];
    const Paint& paint = part.paint;
    const uint32_t instance = is_fewest() ? 0 : paint.material_instance;
    element.material = element.clip = element.flags = 0;
    element.texture = paint.batch_texture != 0 ? paint.batch_texture : paint.texture;
    if ((instance | paint.material | role.code()) != 0) {
        element.material = 1 + material_ids_.number(instance, paint.material, role.code());
    }
    if (is_fewest()) {
        if (role.kind == Role::Pop || (!part.samples && paint.batch_texture == 0)) {
            element.texture = batch::any_texture;
        }
        return;
    }
    element.clip = clip_id(elements_[index].clip);
    element.flags = (paint.is_font ? uint32_t{batch::Element::FontTexture} : 0) |
                    (role.is_push() ? uint32_t{batch::Element::MaskPush} : 0) |
                    (role.kind == Role::Pop ? uint32_t{batch::Element::MaskPop} : 0) |
                    (is_off_plane(part) ? uint32_t{batch::Element::OffPlane} : 0);
}

/// Lists the entries that are left for the batcher, with a barrier at each child layer and each of Unity's canvases.
void Scene::list_items(Layer& layer) {
    layer.items.clear();
    layer.elements.clear();
    if (!is_fewest()) {
        clip_ids_.clear();
    }
    Segment* segment = layer.segments.data();
    NodeIndex canvas = no_node;
    for (const Entry& entry : entries_) {
        if (entry.state == Entry::Child) {
            (++segment)->items.first = static_cast<uint32_t>(layer.items.size());
        }
        if (entry.state == Entry::Child || entry.state == Entry::Dropped) {
            continue;
        }
        Part& part = parts_[entry.index];
        const NodeState& state = nodes_[part.node];
        const bool needs_slack = state.has(NodeState::Fidgety) && !state.has(NodeState::Roams);
        part.room = needs_slack && !part.is_pinned ? with_slack(entry.box) : entry.box;
        batch::Element& element = *layer.elements.extend(1);
        store4(&element.bounds, part.room.edges);
        describe(entry.index, entry.role, element);
        const bool switches_canvas = !is_fewest() && std::exchange(canvas, groups_[state.group].canvas) != canvas;
        if (segment->items.count++ == 0 || switches_canvas) {
            element.flags |= batch::Element::StartsCanvas;
        }
        Item& item = *layer.items.extend(1);
        item.part = entry.index;
        item.role = entry.role;
    }
}

/// Makes a run of each draw of the plan, or several where it has more textures than a renderer can bind.
void Scene::cut_runs(Layer& layer) {
    layer.order.resize_for_overwrite(plan_.order.size());
    std::ranges::copy(plan_.order, layer.order.data());
    layer.is_in_paint_order = std::ranges::is_sorted(layer.order);
    layer.runs.clear();

    Segment* segment = layer.segments.data();
    for (const batch::Draw& draw : plan_.draws) {
        while (draw.first >= segment->items.first + segment->items.count) {
            (++segment)->runs.first = static_cast<uint32_t>(layer.runs.size());
        }
        const Item& first = layer.items[layer.order[draw.first]];
        const auto start_run = [&](uint32_t position) {
            ++segment->runs.count;
            return &layer.runs.push_back({.first = position,
                                          .material = parts_[first.part].paint.material,
                                          .role = first.role,
                                          .reason = draw.reason,
                                          .continues = position != draw.first});
        };
        Run* run = start_run(draw.first);
        for (uint32_t position = draw.first; position < draw.first + draw.count; ++position) {
            Item& item = layer.items[layer.order[position]];
            Part& part = parts_[item.part];
            part.item = item.role.kind != Role::Pop ? layer.order[position] : part.item;
            const bool binds = part.samples && item.role.kind != Role::Pop;
            while (binds && !run->textures.add(part.paint.texture, max_draw_textures)) {
                run = start_run(position);
            }
            if (binds) {
                ++run->users[run->textures.find(part.paint.texture)];
            }
            ++run->count;
            run->quads += part.indexed_quads;
            item.run = static_cast<uint32_t>(layer.runs.size() - 1);
            item.depth = plan_.placements[layer.order[position]].depth;
        }
    }
}

} // namespace gesso::canvas
