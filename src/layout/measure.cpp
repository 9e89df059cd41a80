// A node's size from its content, and the sizes that follow from the other axis.
#include "layout/engine.hpp"

namespace gesso::layout {

namespace {

/// Adding padding and taking it off again can lose a last digit, which must not wrap text.
constexpr float fit_tolerance = 1e-3F;

int following_axis(const Item& item) {
    return (item.state & HeightFollows) != 0 ? y_axis : x_axis;
}

} // namespace

void Engine::measure(Item& target) {
    const NodeIndex node = target.id.index;
    Content content{.is_empty = true};
    if ((target.state & WantsSize) != 0 && (target.state & (HasChildren | HasExtras)) != 0) {
        content = arrange({target, rules[target.rules], children(node), {unbounded, unbounded}}, Mode::Natural);
    }
    if (content.is_empty) {
        content.size = authored[node].content;
    }
    if (content.follows != 0 || (target.state & (HasAspect | HasMeasurer | WantsBaseline | Follows)) != 0) {
        measure_dependent(target, content);
    } else if (measure_plain(target, lanes(content.size))) {
        pass_on(target, Reason::ChildSize);
    }
}

void Engine::measure_dependent(Item& target, Content content) {
    const NodeIndex node = target.id.index;
    const Rules& own = rules[target.rules];
    const uint32_t old_state = target.state;
    const Float4 old_item = load4(&target.value);
    const Follower old_follower = std::exchange(grown(followers, node), {});

    target.state &= ~(Follows | MeasurerInUse);
    if (content.is_empty && (target.state & HasMeasurer) != 0) {
        target.state |= MeasurerInUse;
        content.follows = HeightFollows;
        content.size = {(target.state & WantsWidth) != 0 ? natural_measurement(target).size.x : 0, 0};
    }

    // At most one axis follows. Aspect goes first, then height, as text needs.
    int axis = -1;
    for (const int candidate : {x_axis, y_axis}) {
        axis = (content.follows & follows(candidate)) != 0 && (target.state & wants(candidate)) != 0 ? candidate : axis;
    }
    const int aspect_axis = target.unit(y_axis) == Unit::Aspect ? y_axis : x_axis;
    if (target.unit(aspect_axis) == Unit::Aspect) {
        axis = aspect_axis;
        if (axis == x_axis && (target.state & MeasurerInUse) != 0 && (target.state & WantsHeight) != 0) {
            content.size.y = natural_measurement(target).size.y;
        }
    }

    Float4 size = content_to_size(target, lanes(content.size));
    uint32_t known = 0;
    if (axis >= 0 && target.is_relative(1 - axis)) {
        target.state |= follows(axis);
    } else if (axis >= 0 && target.unit(axis) == Unit::Aspect) {
        size = select(axis_lane[axis] > Float4{}, splat(aspect_size(target, axis, size[1 - axis])), size);
    } else if (axis >= 0) {
        content.size[axis] = probe(target, axis, size[1 - axis]);
        size = content_to_size(target, lanes(content.size));
        known = follows(axis);
    }
    store4(&target.value, measured_item(target, load4(&authored[node]), size));

    if ((target.state & WantsBaseline) != 0) {
        const bool height_known = (target.state & HeightFollows) == 0 || target.unit(y_axis) == Unit::Pixels;
        const Vec2 room{unbounded,
                        height_known && !target.is_relative(y_axis) ? size[1] - own.padding_sum[1] : unbounded};
        followers[node].baseline =
            (target.state & MeasurerInUse) != 0
                ? natural_measurement(target).baseline + own.padding_start[1]
                : stack_baseline(*this, {target, own, children(node), room}, content.size.y, known);
    }

    bool unchanged = ((target.state ^ old_state) & (Follows | MeasurerInUse)) == 0 &&
                     bits_differ(splat(followers[node].baseline), splat(old_follower.baseline)) == 0;
    if ((target.state & Follows) != 0) {
        // New text often wraps to the height that the old had. Ask at the old width, unless that is in doubt.
        unchanged = unchanged && (target.state & MeasurerInUse) != 0 && target.unit(axis) != Unit::Aspect &&
                    is_set(old_follower.probed_at) && !probes_disagree_ && node != Tree::root &&
                    (item(tree.parent(node)).state & NeedsDistribute) == 0 && target.contribution.x == old_item[2];
        if (unchanged) {
            follow(target, old_follower.probed_at, Mode::Probe);
        }
    }
    if (!unchanged || bits_differ(load4(&target.value), old_item) != 0) {
        pass_on(target, Reason::ChildSize);
    }
}

const Measurement& Engine::natural_measurement(const Item& of) {
    Measured& cache = measured[of.id.index];
    if (!is_set(cache.natural.size.x)) {
        ++counts.measurer_calls;
        const Measurement answer = cache.measurer->measure(of.id, unbounded);
        cache.natural = {{bounded(answer.size.x, 0), bounded(answer.size.y, 0)},
                         bounded(answer.baseline, -max_length, max_length, unset)};
    }
    return cache.natural;
}

float Engine::measured_height(const Item& of, float width) {
    Measured& cache = measured[of.id.index];
    // Only a wanted width counts as known, so that the answer does not depend on what happens to be cached.
    if ((of.state & WantsWidth) != 0 && width + fit_tolerance * (1 + width / 1000) >= cache.natural.size.x) {
        return cache.natural.size.y;
    }
    if (cache.asked_width != width) {
        ++counts.measurer_calls;
        cache.asked_width = width;
        cache.answered_height = bounded(cache.measurer->measure(of.id, width).size.y, 0);
    }
    return cache.answered_height;
}

float Engine::aspect_size(const Item& of, int axis, float given) const {
    const float ratio = authored[of.id.index].size[axis];
    return rules[of.rules].clamp(axis == x_axis ? given * ratio : given / ratio, axis);
}

void Engine::store_followed(Item& child, int axis, float size) {
    const Mask4 on_axis = join(axis_lane[axis], axis_lane[axis]) > Float4{};
    const Float4 old = load4(&child.value);
    const Float4 found = join(splat(size), splat(size) + rules[child.rules].margin_sum);
    store4(&child.value, select(on_axis, select(unit_terms(child.state).relative, old, found), old));
}

void Engine::follow(Item& child, float given, Mode mode) {
    const NodeIndex node = child.id.index;
    const int axis = following_axis(child);
    if (child.unit(axis) == Unit::Aspect) {
        store_followed(child, axis, aspect_size(child, axis, given));
        return;
    }
    if (followers[node].probed_at == given) {
        return;
    }
    if (mode == Mode::Probe && (child.state & MeasurerInUse) == 0) {
        probes_.push_back({&child, given, axis, 0});
        return;
    }
    if (mode == Mode::Place && node != Tree::root && (item(tree.parent(node)).state & wants(axis)) != 0 &&
        rules[child.rules].spec.placement == Placement::Flow) {
        probes_disagree_ = true;
    }
    store_followed(child, axis, content_to_size(child, splat(probe(child, axis, given)))[axis]);
    followers[node].probed_at = given;
}

/// The content size on `axis` of a node whose outer size on the other is `given`. A container's answer may need its
/// children's. They go on a stack instead of being recursed into, and the container runs again once they are done.
float Engine::probe(Item& target, int axis, float given) {
    if ((target.state & MeasurerInUse) != 0) {
        return measured_height(target, given - rules[target.rules].padding_sum[0]);
    }
    probes_.push_back({&target, given, axis, 0});
    for (;;) {
        const size_t top = probes_.size() - 1;
        const Probe asked = probes_[top];
        Item& probed = *asked.item;
        const Rules& own = rules[probed.rules];
        Container container{probed, own, children(probed.id.index), {unbounded, unbounded}};
        container.room[1 - asked.axis] = asked.given - own.padding_sum[1 - asked.axis];
        const float content = arrange(container, Mode::Probe).size[asked.axis];

        // Each restart settles at least one child, so only a custom layout that keeps changing its mind runs out.
        if (probes_.size() > top + 1 && probes_[top].restarts++ <= container.children.size()) {
            continue;
        }
        probes_.resize_for_overwrite(top);
        // Its children now hold answers for this size, and distributing is what notices if that is not the final one.
        mark(probed, NeedsDistribute, Reason::OwnSize, probed.id);
        if (top == 0) {
            return content;
        }
        store_followed(probed, asked.axis, content_to_size(probed, splat(content))[asked.axis]);
        followers[probed.id.index].probed_at = asked.given;
    }
}

Float4 Engine::size_alone(Item& child, Vec2 whole, Vec2 room, Mode mode) {
    const Rules& own = rules[child.rules];
    const auto size_with = [&](uint32_t known) {
        Vec2 bounded_whole = whole;
        Vec2 bounded_room = room;
        for (const int axis : {x_axis, y_axis}) {
            bounded_whole[axis] = whole[axis] == unbounded ? 0 : whole[axis];
            bounded_room[axis] = room[axis] == unbounded ? contribution(child, own, axis, known) : room[axis];
        }
        return base_size(child, own, lanes(bounded_whole), lanes(bounded_room));
    };
    Float4 size = size_with(0);
    if ((child.state & Follows) == 0) {
        return size;
    }
    const int axis = following_axis(child);
    if (mode == Mode::Natural) {
        size[axis] = child.is_relative(axis) ? size[axis] : own.low[axis];
        return size;
    }
    follow(child, size[1 - axis], mode);
    return size_with(Follows);
}

} // namespace gesso::layout
