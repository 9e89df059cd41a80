// Absolute nodes. Each is placed alone, from its parent's size, so changing one never touches a sibling.
#include "layout/engine.hpp"

namespace gesso::layout {

namespace {

Insets insets_of(const Engine& engine, const Item& child) {
    return (child.state & HasInsets) != 0 ? engine.insets[child.id.index] : Insets{};
}

/// The room that a child keeps free on each axis: its offsets or, where it has neither, the parent's padding.
Vec2 kept_free(const Insets& insets, const Rules& parent) {
    Vec2 free;
    for (const int axis : {x_axis, y_axis}) {
        const float start = insets.start[axis];
        const float end = insets.end[axis];
        free[axis] = is_set(start) || is_set(end) ? (is_set(start) ? start : 0) + (is_set(end) ? end : 0)
                                                  : parent.padding_sum[axis];
    }
    return free;
}

} // namespace

Content arrange_absolute(Engine& engine, const Container& container, Mode mode) {
    const Vec2 padding = to_vec2(container.rules.padding_sum);
    const Vec2 outer = container.room + padding;
    Content content{.is_empty = true};
    for (Item& child : container.children) {
        take_child(engine, container, child, mode);
        const Rules& rules = engine.rules[child.rules];
        if (mode == Mode::Place || rules.spec.placement != Placement::Flow) {
            continue;
        }
        const Vec2 free = kept_free(insets_of(engine, child), container.rules);
        const Vec2 reach = to_vec2(engine.size_alone(child, outer, outer - free, mode) + rules.margin_sum) + free;
        content.size = to_vec2(max(lanes(content.size), lanes(reach - padding)));
        content.follows |= child.state & Follows;
        content.is_empty = false;
    }
    return content;
}

void place_absolute(Engine& engine, Item& child, const Item& parent) {
    const Rules& around = engine.rules[parent.rules];
    const Rules& rules = engine.rules[child.rules];
    const Vec2 outer = engine.solved_rect(parent).size();
    const Insets insets = insets_of(engine, child);
    const Float4 size = engine.size_alone(child, outer, outer - kept_free(insets, around), Mode::Place);

    Vec2 position;
    for (const int axis : {x_axis, y_axis}) {
        const float spare = outer[axis] - size[axis] - rules.margin_sum[axis];
        if (is_set(insets.start[axis])) {
            position[axis] = insets.start[axis];
        } else if (is_set(insets.end[axis])) {
            position[axis] = spare - insets.end[axis];
        } else {
            // Where it would stand as the parent's only child.
            const float free = spare - around.padding_sum[axis];
            float lead = align_factor(around.spec.align, rules.spec.align_self) * free;
            if (axis == around.main_axis() && around.spec.layout != Arrangement::Grid) {
                lead = justify_spacing(around.spec.justify, free, 1).lead;
                lead = around.spec.reverse ? free - lead : lead;
            }
            position[axis] = around.padding_start[axis] + lead;
        }
    }
    Placer(engine, parent.state, outer.x).place(child, lanes(position) + rules.margin_start, size);
}

} // namespace gesso::layout
