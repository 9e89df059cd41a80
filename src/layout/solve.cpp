// The queues, the two passes over them, and the last step from a solved rectangle to the tree's.
#include "layout/engine.hpp"

#include <cmath>

namespace gesso::layout {

namespace {

/// An edge that two nodes reach by different sums must round the same way, even at exactly half a pixel.
float round_edge(float pixels) {
    return std::floor(pixels + (0.5F + 1.0F / 1024));
}

} // namespace

void Engine::grow_queue(uint32_t depth) {
    for (; queue_count_ <= depth; ++queue_count_) {
        queues_.emplace_back(tree.memory());
    }
    queues_[depth].make_room(1);
}

void Engine::record(const Item& target, uint32_t work, Reason reason, NodeId cause) {
    using Phase = Dirtied::Phase;
    for (const Phase phase : {Phase::Measure, Phase::Distribute, Phase::Place, Phase::Move}) {
        if ((work & (NeedsMeasure << static_cast<int>(phase))) != 0) {
            trace.push_back({target.id, cause, phase, reason});
        }
    }
}

std::span<const NodeId> Engine::solve() {
    counts = {};
    // A node is listed at most once.
    changed_.clear();
    if (changed_.capacity() < tree.size()) {
        changed_.reserve(std::max<size_t>(tree.size(), changed_.capacity() + changed_.capacity() / 2));
    }
    changed_end = changed_.data();

    solving = true;
    measure_upward();
    distribute_downward();
    solving = false;

    last_trace.swap(trace);
    trace.clear();
    const std::span<const NodeId> changed(changed_.data(), changed_end);
    tree.publish_rects(changed);
    return changed;
}

void Engine::measure_upward() {
    for (uint32_t depth = measure_below_; depth-- > 0 && depth >= shallowest_;) {
        // By index, since the work can add to the queues.
        for (size_t i = 0; i < queues_[depth].size(); ++i) {
            const NodeIndex node = queues_[depth][i];
            if (tree.depth(node) != depth) {
                continue;
            }
            Item& target = item(node);
            if ((target.state & (NeedsMeasure | Collapsed)) == NeedsMeasure) {
                ++counts.measured;
                measure(target);
            }
            target.state &= ~NeedsMeasure;
        }
    }
    measure_below_ = 0;
}

void Engine::distribute_downward() {
    for (uint32_t depth = shallowest_; depth <= deepest_; ++depth) {
        for (size_t i = 0; i < queues_[depth].size(); ++i) {
            const NodeIndex node = queues_[depth][i];
            if (tree.depth(node) != depth) {
                continue;
            }
            Item& target = item(node);
            if ((target.state & NeedsPlace) != 0) {
                place_alone(target);
            }
            if ((target.state & NeedsMove) != 0) {
                adjust(target);
            }
            if ((target.state & (NeedsDistribute | Collapsed)) == NeedsDistribute) {
                ++counts.distributed;
                const Rules& own = rules[target.rules];
                const Float4 size = high_half(load4(&solved_rect(target)));
                arrange({target, own, children(node), to_vec2(size - own.padding_sum), size[0]}, Mode::Place);
            }
            target.state &= ~AnyWork;
        }
        queues_[depth].clear();
    }
    shallowest_ = UINT32_MAX;
    deepest_ = 0;
}

void Engine::place_alone(Item& target) {
    if ((target.state & Collapsed) != 0) {
        const Float4 unplaced = load4(&Tree::unplaced);
        Placer(*this, 0, 0).place(target, unplaced, unplaced);
    } else if (target.id.index == Tree::root) {
        // The root has no parent for its margins to keep it from.
        const Vec2 room = viewport + to_vec2(rules[target.rules].margin_sum);
        const Float4 size = size_alone(target, viewport, room, Mode::Place);
        Placer(*this, 0, 0).place(target, Float4{}, size);
    } else if ((target.state & Absolute) != 0) {
        place_absolute(*this, target, item(tree.parent(target.id.index)));
    }
}

void Engine::commit_adjusted(Item& child, Float4 rect) {
    Rect& solved = adjustments[child.id.index].solved;
    const unsigned differences = bits_differ(rect, load4(&solved));
    store4(&solved, rect);
    const bool resized = differences >= Placer::size_lanes && (child.state & HasChildren) != 0;
    mark(child, (differences != 0 ? NeedsMove : 0U) | (resized ? NeedsDistribute : 0U), Reason::OwnSize, child.id);
}

/// Snaps in absolute coordinates without knowing them: all that matters of the ancestors is the fraction of a pixel
/// that they leave over. So moving a subtree by whole pixels does not visit it.
void Engine::adjust(Item& target) {
    const NodeIndex node = target.id.index;
    Adjustment& own = adjustments[node];
    Vec2 position = own.solved.position() + own.offset;
    Vec2 size = own.solved.size();
    if (pixels_per_unit != 0) {
        const Vec2 old_residue = own.residue;
        const Vec2 origin = node == Tree::root ? Vec2{} : adjustments[tree.parent(node)].residue;
        for (const int axis : {x_axis, y_axis}) {
            const float start = origin[axis] + position[axis] * pixels_per_unit;
            const float end = origin[axis] + (position[axis] + size[axis]) * pixels_per_unit;
            own.residue[axis] = start - round_edge(start);
            position[axis] = round_edge(start) / pixels_per_unit;
            size[axis] = (round_edge(end) - round_edge(start)) / pixels_per_unit;
        }
        if (own.residue != old_residue) {
            for (Item& child : children(node)) {
                mark(child, NeedsMove, Reason::Inherited, target.id);
            }
        }
    }
    const Float4 rect = (target.state & Collapsed) != 0 ? load4(&Tree::unplaced) : join(lanes(position), lanes(size));
    if (bits_differ(rect, load4(&tree_rect(target))) != 0) {
        store4(&tree_rect(target), rect);
        *changed_end++ = target.id;
    }
}

} // namespace gesso::layout
