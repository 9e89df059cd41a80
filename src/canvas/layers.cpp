// Decides which of a layer's parts are drawn and batches them, or patches a change into the batches that it has.
#include "canvas/scene.hpp"

namespace gesso::canvas {

namespace {

/// Patching this many nodes frame after frame soon costs more than batching them apart.
constexpr uint32_t least_nodes_to_split = 16;
/// In pixels, how far a node that roams can go each way before it is batched again.
constexpr float room_to_roam = 24;

} // namespace

void Scene::rebuild(Layer& layer) {
    record(layer.cause, Stage::Batch);
    layer.content = layer.solid = Extent{};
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
[[gnu::always_inline]] inline Scene::Verdict Scene::judge(uint32_t index, Layer& layer) {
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

    const Extent box = on_screen(state, part.local);
    if (!box.has_area() ||
        (is_fewest() ? part.is_clear && (part.is_dropped || part.paint.material == 0) : part.is_dropped)) {
        return verdict;
    }
    layer.content = layer.content.united(box.from(layer.origin));
    if (!is_fewest()) {
        verdict.box = box.from(layer.origin);
        verdict.is_drawn = true;
        return verdict;
    }

    const Extent window = window_of(state, obeys_masks, layer);
    verdict.box = box.intersected(window).from(layer.origin);
    verdict.is_drawn = verdict.box.has_area();
    verdict.can_be_covered = obeys_masks && verdict.role.kind == Role::Content && part.paint.material == 0;
    const Space& space = spaces_[state.group];
    if (part.opaque_inset >= 0 && part.is_opaque && verdict.can_be_covered && surround.is_crisp && space.tint[3] == 1 &&
        is_upright(space.transform)) {
        Extent solid = box;
        if (part.opaque_inset > 0) { // A smoothed edge takes up to a pixel more.
            const float rim = part.opaque_inset + 1 / scale_of(space.transform);
            const Extent inner = part.local.grown({-rim, -rim});
            solid = inner.has_area() ? on_screen(state, inner) : Extent{};
        }
        verdict.solid = solid.intersected(window).from(layer.origin);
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
        // What roams would soon uncover whatever it hid.
        const bool roams = state.has(NodeState::Roams) && !part.is_pinned && !is_better_backdrop(verdict.solid, layer);
        if (verdict.solid.has_area() && !roams) {
            Occluder& occluder = *occluders_.extend(1);
            occluder.solid = verdict.solid;
            occluder.entry = static_cast<uint32_t>(entries_.size());
        }
        Entry& entry = *entries_.extend(1);
        entry.box = verdict.box;
        if (roams) [[unlikely]] {
            entry.box = entry.box.grown({room_to_roam, room_to_roam}).intersected(layer.window).united(entry.box);
        }
        entry.index = index;
        entry.role = verdict.role;
        entry.state = verdict.can_be_covered ? Entry::Coverable : Entry::Exposed;
    }
    if (is_fewest() && mask_of(state) != MaskKind::Stencil) [[likely]] {
        return;
    }

    const std::span own = std::span(entries_).subspan(first_entry);
    Extent all;
    Extent pushes;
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
        misses_clip(all.moved(layer.origin), surround_of(state))) {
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
        for (size_t at = entries_.size(); at > 0 && is_own(entries_[at - 1]); --at) {
            Entry& entry = entries_[at - 1];
            if (entry.role.kind == Role::HiddenPush) {
                entry.state = Entry::Dropped;
                parts_[entry.index].fate = Part::Fate::Culled;
            }
            entry.role.kind = Role::Content;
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

/// Brings the changed nodes up to date in place, or marks the layer stale. It goes on after one that does not fit,
/// to learn in one frame which others will need room or a layer of their own.
void Scene::patch(Layer& layer) {
    for (const NodeIndex node : layer.unpatched) {
        NodeState& state = nodes_[node];
        if (!state.has(NodeState::Unpatched)) {
            continue;
        }
        enter(Stage::Clip);
        if (walk_changes(node, layer) >= least_nodes_to_split) {
            state.set(NodeState::Misfit);
        }
        const bool fits = build_meshes();
        enter(Stage::Material);
        if (!fits || !std::ranges::all_of(visits_, [&](const Visit& visit) { return patch_visit(visit, layer); })) {
            state.set(state.has(NodeState::Fidgety) ? NodeState::Misfit : NodeState::Fidgety);
            mark_stale(layer, node);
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
            fits |= verdict.can_be_covered && part.room.encloses(verdict.box);
        } else if (part.fate == Part::Fate::Drawn) {
            const bool may_move = layer.is_in_paint_order || part.room.encloses(verdict.box);
            fits = verdict.is_drawn && (part.is_pinned ? verdict.box == part.room : may_move) &&
                   patch_texture(index, layer);
        }
        const bool was_relied_on = part.fate != Part::Fate::Culled && part.is_pinned;
        if (!fits || (was_relied_on ? verdict.solid != part.solid : is_better_backdrop(verdict.solid, layer))) {
            return false;
        }
    }
    return true;
}

/// Lets a drawn part change to another texture of its run, as the icons of a list do. Fails if the run would have to
/// bind other textures than it does.
bool Scene::patch_texture(uint32_t index, Layer& layer) {
    const Part& part = parts_[index];
    if (layer.is_stale || !part.samples || part.paint.batch_texture != 0) {
        return true;
    }
    const Item& item = layer.items[part.item];
    uint32_t& batched = layer.elements[part.item].texture;
    if (batched == part.paint.texture || item.role.kind != Role::Content) {
        return batched == part.paint.texture;
    }
    Run& run = layer.runs[item.run];
    const uint32_t from = run.textures.find(batched);
    const uint32_t to = run.textures.find(part.paint.texture);
    if (to == run.textures.count || run.users[from] == 1) {
        return false;
    }
    --run.users[from];
    ++run.users[to];
    batched = part.paint.texture;
    elements_.write(index)->slot = run.slots[to];
    return true;
}

} // namespace gesso::canvas
