// Decides which of a layer's parts are drawn and batches them, or patches a change into the batches that it has.
#include "canvas/scene.hpp"

namespace gesso::canvas {

namespace {

/// Unity batches nothing that lies further than this from its canvas's plane.
constexpr float plane_tolerance = 0.001F;

/// Room for a box to change a little, as a label does when its text changes.
Bounds with_slack(const Bounds& box) {
    const Vec2 size = box.size();
    return grown(box, {size.x / 2 + size.y, size.y / 4});
}

} // namespace

void Scene::rebuild(Layer& layer) {
    record(layer.cause, Stage::Batch);
    layer.content = layer.solid = {};
    enter(Stage::Clip);
    walk(layer);
    build_meshes();

    enter(Stage::Material);
    gather(layer);
    if (is_fewest()) {
        drop_covered(layer);
        drop_idle_pops(layer);
    }

    enter(Stage::Batch);
    list_items(layer);
    batcher_.batch(layer.elements, settings_.batching, plan_);
    cut_runs(layer);
    frame_.stats[Stage::Batch].count += static_cast<uint32_t>(layer.items.size());

    layer.is_stale = layer.has_hit_index = false;
    layer.is_touched = layer.baking.is_stale = needs_composing_ = true;
}

/// Also points the part's element at its node's place, space and clip.
inline Scene::Verdict Scene::judge(uint32_t index, Layer& layer) {
    const Part& part = parts_[index];
    const NodeState& state = nodes_[part.node];
    const bool maskable = is_maskable(state);
    const bool obeys_masks = maskable && !part.paint.ignores_stencil;
    const Surround surround = maskable ? surround_of(state) : Surround{};

    place_element(index, state.offset, state.group, obeys_masks ? surround.clip_row() : surround.maskless_clip_row());

    Verdict verdict;
    verdict.role.depth = obeys_masks ? surround.stencils : 0;
    if (const MaskKind mask = mask_of(state); mask != MaskKind::None && mask != MaskKind::TooDeep) [[unlikely]] {
        const bool shows = groups_[state.own_group].def.mask.value_or(Mask{}).show_graphic;
        if (mask == MaskKind::Stencil && part.shapes_mask) {
            verdict.role = {shows ? Role::Push : Role::HiddenPush, surround.stencils};
        } else if (!shows) {
            return verdict;
        }
    }

    const Vec2 to_layer = layer.origin * -1;
    const Bounds box = on_screen(state, part.local);
    if (!box.has_area() ||
        (is_fewest() ? part.is_clear && (part.is_dropped || part.paint.material == 0) : part.is_dropped)) {
        return verdict;
    }
    layer.content = layer.content.united(moved(box, to_layer));
    if (!is_fewest()) {
        verdict.box = moved(box, to_layer);
        verdict.is_drawn = true;
        return verdict;
    }

    const Bounds window = window_of(state, obeys_masks, layer);
    verdict.box = moved(box.intersected(window), to_layer);
    verdict.is_drawn = verdict.box.has_area();
    verdict.can_be_covered = obeys_masks && verdict.role.kind == Role::Content && part.paint.material == 0;
    const Space& space = spaces_[state.group];
    if (part.opaque_inset >= 0 && part.is_opaque && verdict.can_be_covered && surround.is_crisp && space.tint[3] == 1 &&
        is_upright(space.transform)) {
        Bounds solid = box;
        if (part.opaque_inset > 0) { // A smoothed edge takes up to a pixel more.
            const Bounds inner = inset(part.local, part.opaque_inset + 1 / scale_of(space.transform));
            solid = inner.has_area() ? on_screen(state, inner) : Bounds{};
        }
        verdict.solid = moved(solid.intersected(window), to_layer);
    }
    return verdict;
}

/// Turns the walk's visits into entries, hits and segments.
void Scene::gather(Layer& layer) {
    entries_.clear();
    occluders_.clear();
    layer.hits.clear();
    has_stencils_ = false;
    layer.segments.assign(1, {});
    for (const Visit& visit : visits_) {
        switch (visit.kind) {
        case Visit::Graphic:
            gather_graphic(visit.node, layer);
            break;
        case Visit::Culled:
            cull_parts(visit.node);
            break;
        case Visit::Hit:
            looks_[nodes_[visit.node].look].hit_slot = static_cast<uint32_t>(layer.hits.size());
            layer.hits.push_back(tree_.id(visit.node));
            ++layer.segments.back().hits.count;
            break;
        case Visit::Pop:
            has_stencils_ = true;
            gather_pop(visit.node);
            break;
        case Visit::Child:
            entries_.push_back({.state = Entry::Child});
            layer.segments.back().child = layer_headed_by(visit.node);
            layer.segments.push_back({.hits = {static_cast<uint32_t>(layer.hits.size()), 0}});
            break;
        }
    }
    frame_.stats[Stage::Material].count += static_cast<uint32_t>(entries_.size() + 1 - layer.segments.size());
}

void Scene::cull_parts(NodeIndex node) {
    for (uint32_t index = nodes_[node].first_part; index != none; index = parts_[index].next) {
        parts_[index].fate = Part::Fate::Culled;
    }
}

inline void Scene::gather_graphic(NodeIndex node, Layer& layer) {
    const NodeState& state = nodes_[node];
    const size_t first_entry = entries_.size();
    for (uint32_t index = state.first_part; index != none; index = parts_[index].next) {
        const Verdict verdict = judge(index, layer);
        Part& part = parts_[index];
        part.fate = verdict.is_drawn ? Part::Fate::Drawn : Part::Fate::Culled;
        part.is_pinned = verdict.role.is_push();
        part.solid = verdict.solid;
        if (!verdict.is_drawn) {
            continue;
        }
        if (verdict.solid.has_area()) {
            occluders_.push_back(static_cast<uint32_t>(entries_.size()));
        }
        entries_.push_back(
            {verdict.box, index, verdict.role, verdict.can_be_covered ? Entry::Coverable : Entry::Exposed});
    }
    if (is_fewest() && mask_of(state) != MaskKind::Stencil) [[likely]] {
        return;
    }

    const std::span own = std::span(entries_).subspan(first_entry);
    Bounds all;
    Bounds pushes;
    for (const Entry& entry : own) {
        all = all.united(entry.box);
        pushes = entry.role.is_push() ? pushes.united(entry.box) : pushes;
    }
    // What a mask lets through may lie between its parts, and must still be drawn after all of them.
    for (Entry& entry : own) {
        entry.box = entry.role.is_push() ? pushes : entry.box;
    }
    // Unity culls a node's meshes together.
    if (!is_fewest() && !state.has(NodeState::CullsByRect) && is_maskable(state) &&
        misses_clip(moved(all, layer.origin), surround_of(state))) {
        entries_.resize(first_entry);
        cull_parts(node);
    }
}

void Scene::gather_pop(NodeIndex node) {
    // A mask that has nothing to mask is only a graphic.
    const auto is_own = [&](const Entry& entry) {
        return entry.state != Entry::Child && parts_[entry.index].node == node;
    };
    if (is_fewest() && !entries_.empty() && is_own(entries_.back())) {
        for (size_t at = entries_.size(); at-- > 0 && is_own(entries_[at]);) {
            if (entries_[at].role.kind == Role::HiddenPush) {
                entries_[at].state = Entry::Dropped;
                parts_[entries_[at].index].fate = Part::Fate::Culled;
            }
            entries_[at].role.kind = Role::Content;
        }
        return;
    }

    const NodeState& state = nodes_[node];
    for (uint32_t index = state.first_part; index != none; index = parts_[index].next) {
        if (parts_[index].fate == Part::Fate::Drawn && parts_[index].shapes_mask) {
            const auto push =
                std::find_if(std::reverse_iterator(entries_.end()), std::reverse_iterator(entries_.begin()),
                             [&](const Entry& entry) { return is_own(entry) && entry.index == index; });
            entries_.push_back({push->box, index, {Role::Pop, push->role.depth}, Entry::Exposed});
        }
    }
}

/// Drops each entry that lies wholly beneath one later opaque part, and finds the largest of those.
void Scene::drop_covered(Layer& layer) {
    /// A pile in which nothing covers anything must not take quadratic time.
    constexpr uint32_t max_tries = 32;
    if (occluders_.empty()) {
        return;
    }
    std::ranges::reverse(occluders_);
    const auto occluder = [&](uint32_t rank) -> Part& { return parts_[entries_[occluders_[rank]].index]; };
    Part* largest = &occluder(0);
    boxes_.build(occluders_.size(), [&](uint32_t rank) {
        Part& part = occluder(rank);
        largest = area(part.solid) > area(largest->solid) ? &part : largest;
        return part.solid;
    });
    largest->is_pinned = true;
    layer.solid = largest->solid;

    uint32_t later = 0; // How many occluders follow the entry.
    for (uint32_t at = occluders_[0]; at-- > 0;) {
        while (later < occluders_.size() && occluders_[later] > at) {
            ++later;
        }
        Entry& entry = entries_[at];
        if (entry.state != Entry::Coverable) {
            continue;
        }
        uint32_t tries = 0;
        const auto try_cover = [&](uint32_t rank) {
            Part& cover = occluder(rank);
            if (!encloses(cover.solid, entry.box)) {
                return ++tries < max_tries;
            }
            cover.is_pinned = true;
            entry.state = Entry::Dropped;
            parts_[entry.index].fate = Part::Fate::Covered;
            parts_[entry.index].room = cover.solid;
            return false;
        };
        const Vec2 middle = (entry.box.min + entry.box.max) * 0.5F;
        boxes_.charge(boxes_.find({middle, middle}, try_cover, later));
    }
}

/// A mask's content is clipped to its box, so the stencil need be cleaned only where a later mask will use it.
void Scene::drop_idle_pops(const Layer& layer) {
    if (layer.kind == Layer::Kind::Restless || !has_stencils_) {
        return;
    }
    // Another layer may put a mask anywhere.
    numbers_.clear();
    for (auto at = static_cast<uint32_t>(entries_.size()); at-- > 0;) {
        if (entries_[at].role.is_push() || entries_[at].state == Entry::Child) {
            numbers_.push_back(at);
        }
    }
    boxes_.build(numbers_.size(), [&](uint32_t rank) {
        const Entry& entry = entries_[numbers_[rank]];
        return entry.state == Entry::Child ? everywhere : entry.box;
    });

    uint32_t later = 0;
    for (auto at = static_cast<uint32_t>(entries_.size()); at-- > 0;) {
        later += later < numbers_.size() && numbers_[later] == at ? 1 : 0;
        Entry& entry = entries_[at];
        if (entry.role.kind == Role::Pop) {
            entry.state = Entry::Dropped;
            const auto keep = [&](uint32_t) {
                entry.state = Entry::Exposed;
                return false;
            };
            boxes_.charge(boxes_.find(entry.box, keep, later));
        }
    }
}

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
    const Bounds range = height.apply(moved(part.local, state.offset + pose.shift));
    return range.min.x < -plane_tolerance || range.max.x > plane_tolerance;
}

/// What the batcher is told about a part.
batch::Element Scene::describe(uint32_t index, Role role, const Bounds& box) {
    const Part& part = parts_[index];
    const Paint& paint = part.paint;
    const uint32_t instance = is_fewest() ? 0 : paint.material_instance;
    batch::Element element{.bounds = box, .texture = paint.batch_texture != 0 ? paint.batch_texture : paint.texture};
    if ((instance | paint.material | role.code()) != 0) {
        element.material = 1 + material_ids_.number(instance, paint.material, role.code());
    }
    if (is_fewest()) {
        if (role.kind == Role::Pop || (!part.samples && paint.batch_texture == 0)) {
            element.texture = batch::any_texture;
        }
        return element;
    }
    element.clip = clip_id(elements_[index].clip);
    element.flags = (paint.is_font ? uint32_t{batch::Element::FontTexture} : 0) |
                    (role.is_push() ? uint32_t{batch::Element::MaskPush} : 0) |
                    (role.kind == Role::Pop ? uint32_t{batch::Element::MaskPop} : 0) |
                    (is_off_plane(part) ? uint32_t{batch::Element::OffPlane} : 0);
    return element;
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
        part.room = state.has(NodeState::Fidgety) && !part.is_pinned ? with_slack(entry.box) : entry.box;
        batch::Element& element = layer.elements.push_back(describe(entry.index, entry.role, part.room));
        const bool switches_canvas = !is_fewest() && std::exchange(canvas, groups_[state.group].canvas) != canvas;
        if (segment->items.count++ == 0 || switches_canvas) {
            element.flags |= batch::Element::StartsCanvas;
        }
        layer.items.push_back({entry.index, entry.role});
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
            const Part& part = parts_[item.part];
            const bool binds = part.samples && item.role.kind != Role::Pop;
            while (binds && !run->textures.add(part.paint.texture, max_draw_textures)) {
                run = start_run(position);
            }
            ++run->count;
            run->quads += part.indexed_quads;
            item.run = static_cast<uint32_t>(layer.runs.size() - 1);
            item.depth = plan_.placements[layer.order[position]].depth;
        }
    }
}

/// Brings the changed nodes up to date in place, or marks the layer stale at the first that does not fit.
void Scene::patch(Layer& layer) {
    for (const NodeIndex node : layer.unpatched) {
        NodeState& state = nodes_[node];
        if (!state.has(NodeState::Unpatched)) {
            continue;
        }
        enter(Stage::Clip);
        walk_changes(node, layer);
        const bool fits = build_meshes();
        enter(Stage::Material);
        if (!fits || !std::ranges::all_of(visits_, [&](const Visit& visit) { return patch_visit(visit, layer); })) {
            state.set(state.has(NodeState::Fidgety) ? NodeState::Misfit : NodeState::Fidgety);
            mark_stale(layer, node);
        }
        if (layer.is_stale) {
            return;
        }
    }
    layer.baking.is_stale = true;
}

/// Says whether the layer's draws still give the right picture of the visited node.
bool Scene::patch_visit(const Visit& visit, Layer& layer) {
    const NodeState& state = nodes_[visit.node];
    if (visit.kind == Visit::Hit) {
        if (layer.has_hit_index) {
            layer.hit_index.move(looks_[state.look].hit_slot, hit_box(visit.node, layer));
        }
        return true;
    }
    for (uint32_t index = state.first_part; index != none; index = parts_[index].next) {
        ++frame_.stats[Stage::Material].count;
        const Part& part = parts_[index];
        const Verdict verdict = visit.kind == Visit::Culled ? Verdict{} : judge(index, layer);
        bool fits = !verdict.is_drawn;
        if (part.fate == Part::Fate::Covered) {
            fits |= verdict.can_be_covered && encloses(part.room, verdict.box);
        } else if (part.fate == Part::Fate::Drawn) {
            const bool may_move = layer.is_in_paint_order || encloses(part.room, verdict.box);
            fits = verdict.is_drawn && (part.is_pinned ? verdict.box == part.room : may_move);
        }
        const bool was_relied_on = part.fate != Part::Fate::Culled && part.is_pinned;
        if (!fits || (was_relied_on ? verdict.solid != part.solid : area(verdict.solid) > area(layer.solid))) {
            return false;
        }
    }
    return true;
}

} // namespace gesso::canvas
