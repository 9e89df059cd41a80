// A grid: cells are assigned, the tracks of one axis are sized, then what follows from them, then the other axis.
#include "layout/engine.hpp"

namespace gesso::layout {

namespace {

uint32_t gather(Engine& engine, const Container& container, Mode mode, Array<GridItem>& items) {
    items.resize_for_overwrite(container.children.size());
    GridItem* end = items.data();
    uint32_t states = 0;
    for (Item& child : container.children) {
        if (take_child(engine, container, child, mode)) {
            const Rules& rules = engine.rules[child.rules];
            *end++ = {&child, &rules, {}, {rules.spec.span[0], rules.spec.span[1]}};
            states |= child.state;
        }
    }
    items.resize_for_overwrite(static_cast<size_t>(end - items.data()));
    return states;
}

void follow_tracks(Engine& engine, std::span<const GridItem> items, const GridTracks& tracks, int axis, Mode mode) {
    for (const GridItem& child : items) {
        if ((child.item->state & follows(1 - axis)) != 0) {
            const Float4 cell = axis_lane[axis] * splat(tracks.extent(child));
            engine.follow(*child.item, base_size(*child.item, *child.rules, cell, cell)[axis], mode);
        }
    }
}

void place(Engine& engine, const Container& container, const Workspace& workspace) {
    const auto& [columns, rows] = workspace.tracks;
    Placer placer(engine, container);
    for (const GridItem& child : workspace.cells.items) {
        const Rules& rules = *child.rules;
        const Float4 cell = lanes({columns.extent(child), rows.extent(child)});
        const Float4 size = (child.item->state & Follows) != 0
                                ? engine.size_alone(*child.item, to_vec2(cell), to_vec2(cell), Mode::Place)
                                : base_size(*child.item, rules, cell, cell);
        const Float4 lead = splat(align_factor(container.rules.spec.align, rules.spec.align_self)) *
                            (splat(1) - unit_terms(child.item->state).fill);
        const Float4 corner = container.rules.padding_start + lanes({columns.position(child), rows.position(child)});
        placer.place(*child.item, corner + rules.margin_start + lead * (cell - size - rules.margin_sum), size);
    }
}

} // namespace

Content arrange_grid(Engine& engine, const Container& container, Mode mode) {
    Workspace& workspace = engine.workspace(mode);
    const Extras* extras = engine.find_extras(container.item);
    const uint32_t states = gather(engine, container, mode, workspace.cells.items);
    const std::span<const GridItem> items = workspace.cells.items;

    Content content{.follows = states & Follows};
    std::array<uint32_t, 2> counts{};
    for (const int axis : {x_axis, y_axis}) {
        const TrackList* list = extras != nullptr ? &extras->tracks[axis] : nullptr;
        counts[axis] = workspace.tracks[axis].start(list, container.rules, axis, container.room[axis]);
        content.follows |= list != nullptr && list->repeat_count != 0 ? follows(1 - axis) : 0;
    }
    if (items.empty() && counts[0] + counts[1] == 0) {
        return {.is_empty = true};
    }
    counts = workspace.cells.assign(counts, container.rules.spec.flow);

    const bool rows_first = mode == Mode::Probe ? container.room.x == unbounded : (states & Follows) == WidthFollows;
    uint32_t known = 0;
    for (const int axis : {rows_first ? y_axis : x_axis, rows_first ? x_axis : y_axis}) {
        if (mode == Mode::Natural && (container.item.state & wants(axis)) == 0) {
            continue;
        }
        GridTracks& tracks = workspace.tracks[axis];
        tracks.size(counts[axis], items, known, axis == x_axis ? container.rules.spec.justify : Justify::Start);
        content.size[axis] = tracks.length();
        if (mode != Mode::Natural && known == 0) {
            known = follows(1 - axis);
            if ((states & known) != 0) {
                follow_tracks(engine, items, tracks, axis, mode);
            }
        }
    }
    if (mode == Mode::Place) {
        place(engine, container, workspace);
    }
    return content;
}

} // namespace gesso::layout
