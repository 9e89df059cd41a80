// Edits: each stores its value, then asks for the least work that can bring the tree up to date.
#include "layout/engine.hpp"

namespace gesso::layout {

namespace {

inline Size valid(Size size) {
    if (!is_set(size.value)) {
        return {};
    }
    switch (size.unit) {
    case Unit::Pixels:
    case Unit::Percentage:
        return {size.unit, bounded(size.value, 0)};
    case Unit::Fill:
        return {size.unit, size.value < least_ratio ? 0 : std::min(size.value, greatest_ratio)};
    case Unit::Aspect:
        return size.value > 0 ? Size{size.unit, bounded(size.value, least_ratio, greatest_ratio)} : Size{};
    default:
        return {};
    }
}

Vec2 bounded(Vec2 value, float low) {
    return {layout::bounded(value.x, low), layout::bounded(value.y, low)};
}

uint32_t unit_bits(Unit unit, int axis) {
    return static_cast<uint32_t>(unit) << (3 * axis);
}

/// Width, height and content as they are stored, and the bits of the two units.
struct Numbers {
    Float4 values;
    uint32_t units;
};

[[gnu::noinline]] Numbers valid_odd_numbers(const Style& style) {
    const Size width = valid(style.width);
    const Size height = valid(style.height);
    const Vec2 content = bounded(style.content, 0);
    return {Float4{width.value, height.value, content.x, content.y},
            unit_bits(width.unit, x_axis) | unit_bits(height.unit, y_axis)};
}

/// As valid() on each, with no branch on the units for everyday values.
Numbers valid_numbers(const Style& style) {
    if (style.width.unit > Unit::Aspect || style.height.unit > Unit::Aspect) [[unlikely]] {
        return valid_odd_numbers(style);
    }
    const uint32_t units = unit_bits(style.width.unit, x_axis) | unit_bits(style.height.unit, y_axis);
    const Float4 values = shuffle<1, 3, 4, 5>(load4(&style.width), load4(&style.content)) + Float4{};
    const UnitTerms& terms = unit_terms(units);
    return lane_bits((terms.least <= values) & (values <= terms.greatest)) == 0xF ? Numbers{values, units}
                                                                                  : valid_odd_numbers(style);
}

/// Whether the node's Item follows from its own numbers alone, so that it can be measured on the spot.
bool is_plain(const Item& item) {
    const bool reads_more =
        (item.state & WantsSize) != 0 && (item.state & (HasChildren | HasMeasurer | HasExtras)) != 0;
    return !reads_more && (item.state & (WantsBaseline | Follows | Collapsed | HasAspect)) == 0;
}

bool has_insets(const Style& style) {
    const Float4 insets = load4(&style.top);
    return lane_bits(insets != insets) != 0xF;
}

} // namespace

Engine::Engine(std::pmr::memory_resource* memory)
    : tree(memory, sizeof(Item)), rules(memory), authored(memory), followers(memory), measured(memory), insets(memory),
      adjustments(memory), extras(memory), names(memory), trace(memory),
      last_trace(memory), workspaces{Workspace(memory), Workspace(memory)}, queues_(memory), changed_(memory),
      probes_(memory) {
    authored.reserve(64);
    authored.resize(authored.capacity());
    Item& root = item(Tree::root);
    root = {.id = tree.id(Tree::root), .rules = rules.acquire({})};
    root.state = derived_state(root);
    tree_rect(root) = Tree::unplaced;
    mark(root, NeedsPlace, Reason::Style, root.id);
}

inline uint32_t Engine::derived_state(const Item& of, uint32_t parent_state, const Rules& parent_rules) const {
    const Rules& own = rules[of.rules];
    const UnitTerms& terms = unit_terms(of.state);
    uint32_t state = terms.always_wants | (parent_state & (Collapsed | Mirrored));
    state |= (terms.passes_wants & own.limited_axes) != 0 ? Limited : 0U;
    if (own.is_ordinary && parent_rules.is_ordinary && (parent_state & WantsBaseline) == 0) [[likely]] {
        return state | (terms.passes_wants & (parent_state | parent_rules.child_wants));
    }
    if (own.spec.direction != Direction::Inherit) {
        state = (state & ~Mirrored) | (own.spec.direction == Direction::RightToLeft ? Mirrored : 0U);
    }
    if (own.spec.placement != Placement::Flow) {
        return state | (own.spec.placement == Placement::Absolute ? Absolute : Collapsed);
    }
    state |= terms.passes_wants & (parent_state | parent_rules.child_wants);
    if (parent_rules.spec.layout == Arrangement::Absolute) {
        return state | Absolute;
    }
    const Align align = own.spec.align_self == Align::Auto ? parent_rules.spec.align : own.spec.align_self;
    if (align == Align::Baseline && parent_rules.spec.layout == Arrangement::Row && of.unit(y_axis) != Unit::Fill) {
        state |= OnBaseline;
    }
    return (state & OnBaseline) != 0 || (parent_state & WantsBaseline) != 0 ? state | WantsBaseline | WantsHeight
                                                                            : state;
}

uint32_t Engine::derived_state(const Item& of) const {
    if (of.id.index != Tree::root) {
        const Item& parent = item(tree.parent(of.id.index));
        return derived_state(of, parent.state, rules[parent.rules]);
    }
    const uint32_t hugs = (viewport.x == unbounded ? WantsWidth : 0U) | (viewport.y == unbounded ? WantsHeight : 0U);
    const uint32_t state = derived_state(of, 0, rules[RulesPool::defaults]) & ~(OnBaseline | WantsBaseline);
    return state | (hugs & unit_terms(of.state).passes_wants) | Absolute;
}

/// Brings Derived up to date from `top` downward, as far as it changes.
void Engine::derive(NodeIndex top, bool visit_children) {
    for (NodeIndex node = top; node != no_node;) {
        Item& target = item(node);
        const uint32_t differences = (derived_state(target) ^ target.state) & Derived;
        if (differences != 0) {
            if ((differences & OutOfFlow) != 0 && node != Tree::root) {
                children_changed(item(tree.parent(node)), target);
            }
            target.state ^= differences;
            if ((differences & Mirrored) != 0) {
                tree.publish_padding(node);
            }
            const NodeId cause = tree.id(top);
            if ((target.state & Collapsed) != 0) {
                mark(target, (differences & Collapsed) != 0 ? NeedsPlace : 0U, Reason::Inherited, cause);
            } else {
                mark(target, NeedsMeasure | ((target.state & HasChildren) != 0 ? NeedsDistribute : 0U),
                     Reason::Inherited, cause);
                pass_on(target, Reason::Inherited);
            }
        }
        node = differences != 0 || (node == top && visit_children) ? tree.next(node, top) : tree.skip(node, top);
    }
}

inline void Engine::remeasure(Item& target, Reason reason) {
    if (!is_plain(target)) {
        mark(target, NeedsMeasure, reason, target.id);
    } else if (measure_plain(target, lanes(authored[target.id.index].content))) {
        pass_on(target, reason);
    }
}

/// A child, in the state that `child` still shows, is joining or leaving the parent or its flow.
inline void Engine::children_changed(Item& owner, const Item& child) {
    const uint32_t work =
        ((child.state & OutOfFlow) == 0 ? NeedsDistribute : 0U) | ((owner.state & WantsSize) != 0 ? NeedsMeasure : 0U);
    mark(owner, work, Reason::Children, child.id);
}

NodeId Engine::add(NodeIndex parent, const Style& style, uint32_t position) {
    const uint32_t rules_index = rules.acquire(style);
    const Numbers numbers = valid_numbers(style);

    const NodeIndex node = tree.insert(parent, position);
    if (node >= authored.size()) [[unlikely]] {
        authored.make_room(1);
        authored.resize_for_overwrite(authored.capacity());
    }

    // Worked out before anything is stored, since each store makes the compiler read the tables' addresses again.
    const NodeId id = tree.id(node);
    Item& owner = item(parent);
    Item& added = item(node);
    Rect& rect = tree_rect(added);
    Item made{.id = id, .rules = rules_index, .state = numbers.units};
    made.state |= derived_state(made, owner.state, rules[owner.rules]);
    const Float4 size = content_to_size(made, numbers.values, high_half(numbers.values));
    const Float4 measures = measured_item(made, numbers.values, size);
    store4(&authored[node], numbers.values);
    store4(&added.value, measures);
    added.id = id;
    added.rules = rules_index;
    added.state = made.state;
    rect = Tree::unplaced;
    owner.state |= HasChildren;

    if (!is_plain(made)) [[unlikely]] {
        mark(added, NeedsMeasure, Reason::Style, id);
    }
    if ((made.state & OutOfFlow) != 0) [[unlikely]] {
        pass_on(added, Reason::Children);
    } else {
        children_changed(owner, added);
    }
    if (has_insets(style) || std::bit_cast<uint64_t>(style.offset) != 0 || pixels_per_unit != 0) [[unlikely]] {
        set_insets(added, style);
        set_offset(node, style.offset);
        if (pixels_per_unit != 0) {
            start_adjusting(added);
        }
    }
    return id;
}

void Engine::remove(NodeIndex node) {
    const NodeIndex parent = tree.parent(node);
    children_changed(item(parent), item(node));
    for (NodeIndex below = node; below != no_node; below = tree.next(below, node)) {
        const Item& leaving = item(below);
        rules.release(leaving.rules);
        if ((leaving.state & HasExtras) != 0) {
            extras.erase(below);
        }
        if (below < names.size()) {
            names[below].clear();
        }
    }
    tree.remove(node);
    item(parent).state &= tree.children(parent).empty() ? ~HasChildren : ~0U;
}

void Engine::move(NodeIndex node, NodeIndex parent, uint32_t position) {
    const NodeIndex old_parent = tree.parent(node);
    const uint32_t old_depth = tree.depth(node);
    children_changed(item(old_parent), item(node));
    tree.move(node, parent, position);
    item(old_parent).state &= tree.children(old_parent).empty() ? ~HasChildren : ~0U;
    item(parent).state |= HasChildren;
    if (tree.depth(node) != old_depth) {
        for (NodeIndex below = node; below != no_node; below = tree.next(below, node)) {
            if ((item(below).state & AnyWork) != 0) {
                enqueue(item(below));
            }
        }
    }
    derive(node, false);
    Item& moved = item(node);
    pass_on(moved, Reason::Children);
    mark(moved, (moved.state & Adjusted) != 0 ? NeedsMove : 0U, Reason::Inherited, moved.id);
}

void Engine::set_style(NodeIndex node, const Style& style) {
    set_size(node, x_axis, style.width);
    set_size(node, y_axis, style.height);
    set_content(node, style.content);
    set_offset(node, style.offset);
    set_insets(item(node), style);
    set_rules(item(node), rules.acquire(style));
}

Style Engine::style(NodeIndex node) const {
    const Item& own = item(node);
    Style style;
    style.width = {own.unit(x_axis), authored[node].size.x};
    style.height = {own.unit(y_axis), authored[node].size.y};
    style.content = authored[node].content;
    rules[own.rules].spec.copy_to(style);
    if ((own.state & HasInsets) != 0) {
        style.left = insets[node].start.x;
        style.top = insets[node].start.y;
        style.right = insets[node].end.x;
        style.bottom = insets[node].end.y;
    }
    if ((own.state & Adjusted) != 0) {
        style.offset = adjustments[node].offset;
    }
    return style;
}

void Engine::set_rules(Item& target, uint32_t index) {
    const uint32_t old_index = std::exchange(target.rules, index);
    const Rules& before = rules[old_index];
    const Rules& after = rules[index];
    const Spec& was = before.spec;
    const Spec& is = after.spec;
    const bool inside = was.layout != is.layout || was.wrap != is.wrap || was.reverse != is.reverse ||
                        was.justify != is.justify || was.align != is.align || was.padding != is.padding ||
                        was.gap != is.gap || was.flow != is.flow;
    const bool outside = was.align_self != is.align_self || was.placement != is.placement || was.margin != is.margin ||
                         was.cell != is.cell || was.span != is.span ||
                         bits_differ(join(before.low, before.high), join(after.low, after.high)) != 0;
    if (inside || outside || was.direction != is.direction) {
        if (was.placement != is.placement && target.id.index != Tree::root) {
            children_changed(item(tree.parent(target.id.index)), target);
        }
        if (was.padding != is.padding) {
            tree.publish_padding(target.id.index);
        }
        derive(target.id.index, was.layout != is.layout || was.wrap != is.wrap || was.align != is.align);
        remeasure(target, Reason::Style);
        mark(target, inside && (target.state & HasChildren) != 0 ? NeedsDistribute : 0U, Reason::Style, target.id);
        if (outside) {
            pass_on(target, Reason::Style);
        }
    }
    rules.release(old_index);
}

void Engine::set_size(NodeIndex node, int axis, Size size) {
    size = valid(size);
    Item& target = item(node);
    const uint32_t unit_change = unit_bits(size.unit, axis) ^ unit_bits(target.unit(axis), axis);
    if (unit_change == 0 && authored[node].size[axis] == size.value) {
        return;
    }
    store4(&authored[node], select(axis_lane[axis] > Float4{}, splat(size.value), load4(&authored[node])));
    if (unit_change != 0) [[unlikely]] {
        target.state ^= unit_change;
        derive(node, false);
        pass_on(target, Reason::Style);
    }
    remeasure(target, Reason::Style);
}

void Engine::set_content(NodeIndex node, Vec2 content) {
    content = bounded(content, 0);
    if (authored[node].content != content) {
        store4(&authored[node], join(load4(&authored[node]), lanes(content)));
        remeasure(item(node), Reason::Content);
    }
}

void Engine::set_insets(Item& target, const Style& style) {
    if ((target.state & HasInsets) == 0 && !has_insets(style)) {
        return;
    }
    const auto inset = [](float value) { return layout::bounded(value, -max_length, max_length, unset); };
    const Insets given{{inset(style.left), inset(style.top)}, {inset(style.right), inset(style.bottom)}};
    Insets& stored = grown(insets, target.id.index);
    if ((target.state & HasInsets) == 0 || bits_differ(load4(&stored), load4(&given)) != 0) {
        stored = given;
        target.state |= HasInsets;
        if ((target.state & Absolute) != 0) {
            pass_on(target, Reason::Style);
        }
    }
}

void Engine::start_adjusting(Item& target) {
    if ((target.state & Adjusted) == 0) {
        grown(adjustments, target.id.index) = {.solved = tree_rect(target)};
        target.state |= Adjusted;
    }
    mark(target, NeedsMove, Reason::Style, target.id);
}

void Engine::set_offset(NodeIndex node, Vec2 offset) {
    offset = bounded(offset, -max_length);
    Item& target = item(node);
    if (offset != ((target.state & Adjusted) != 0 ? adjustments[node].offset : Vec2{})) {
        start_adjusting(target);
        adjustments[node].offset = offset;
    }
}

void Engine::set_measurer(NodeIndex node, Measurer* measurer) {
    Item& target = item(node);
    if (measurer != ((target.state & HasMeasurer) != 0 ? measured[node].measurer : nullptr)) {
        grown(measured, node) = {measurer};
        target.state = measurer != nullptr ? target.state | HasMeasurer : target.state & ~HasMeasurer;
        remeasure(target, Reason::Content);
    }
}

void Engine::content_changed(NodeIndex node) {
    Item& target = item(node);
    if ((target.state & HasMeasurer) != 0) {
        measured[node] = {measured[node].measurer};
    }
    remeasure(target, Reason::Content);
    if ((target.state & HasExtras) != 0) {
        mark(target, NeedsDistribute, Reason::Content, target.id);
    }
}

Extras& Engine::edit_extras(NodeIndex node) {
    item(node).state |= HasExtras;
    return extras.try_emplace(node, tree.memory()).first->second;
}

void Engine::set_viewport(Vec2 size) {
    for (const int axis : {x_axis, y_axis}) {
        size[axis] = size[axis] < max_length ? layout::bounded(size[axis], 0) : unbounded;
    }
    if (std::exchange(viewport, size) != size) {
        derive(Tree::root, false);
        mark(item(Tree::root), NeedsPlace, Reason::Viewport, tree.id(Tree::root));
    }
}

void Engine::set_pixel_snapping(float scale) {
    scale = scale >= least_ratio ? std::min(scale, greatest_ratio) : 0;
    if (std::exchange(pixels_per_unit, scale) != scale) {
        for (NodeIndex node = Tree::root; node != no_node; node = tree.next(node, Tree::root)) {
            start_adjusting(item(node));
        }
    }
}

} // namespace gesso::layout
