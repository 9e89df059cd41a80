// A round walks the shown nodes from the top and gives each a Box. Anchors alone place most of them. A node with a
// group or fitter whose parent has no group tops an island: itself and all that hangs from it through groups. Nothing
// below an island affects it, so each is finished before the walk goes on, in uGUI's order: widths measured upward
// and set downward, then heights. Only aspect fitters make an island repeat, and only scroll views a whole round.

#include "ugui/solver.hpp"

#include "ugui/grid.hpp"

#include <cmath>

namespace gesso::ugui {

namespace {

constexpr Vec2 top_left{0, 1};

/// Smaller movements than this count as rest.
constexpr float stillness = 1e-4F;

bool runs_along(const LayoutGroup& group, int axis) {
    return group.arrangement == (axis == 0 ? Arrangement::Horizontal : Arrangement::Vertical);
}

/// Where something of this length starts when it is aligned inside the group's padding.
float aligned_start(const LayoutGroup& group, int axis, float group_length, float length) {
    const float spare = group_length - (length + group.padding_along(axis));
    return (axis == 0 ? group.padding.left : group.padding.top) + spare * group.alignment[axis];
}

} // namespace

Solver::Solver(std::pmr::memory_resource* memory)
    : tree_(memory), nodes_(memory), groups_(memory), claims_(memory), widgets_(memory), boxes_(memory),
      waiting_(memory), island_(memory), driven_(memory), scroll_rects_(memory), earlier_sizes_(memory),
      changed_(memory) {
    nodes_.push_back({});
}

void Solver::reserve(size_t nodes) {
    tree_.reserve(nodes);
    nodes_.reserve(nodes);
}

NodeIndex Solver::add(NodeIndex parent, const Anchoring& anchoring, Vec2 scale) {
    nodes_.push_back({.anchoring = anchoring, .scale = scale});
    return tree_.insert(parent);
}

inline void Solver::Claim::offer(float offered, int offered_priority) {
    if (offered >= 0 && (offered_priority > priority || (offered_priority == priority && offered > value))) {
        *this = {offered, offered_priority};
    }
}

void Solver::add_element(NodeIndex node, const LayoutElement& element) {
    Node& entry = nodes_[node];
    // One element that takes part outvotes any that do not.
    entry.role = element.ignore_layout && entry.role != Role::InLayout ? Role::Ignored : Role::InLayout;
    if (!element.enabled) {
        return;
    }
    if (entry.claims == none) {
        entry.claims = static_cast<uint32_t>(claims_.size());
        claims_.resize(claims_.size() + 2);
    }
    for (const int axis : {0, 1}) {
        Claims& claims = claims_[entry.claims + axis];
        claims.min.offer(element.min[axis], element.priority);
        claims.preferred.offer(element.preferred[axis], element.priority);
        claims.flexible.offer(element.flexible[axis], element.priority);
    }
}

void Solver::set_content(NodeIndex node, int priority) {
    nodes_[node].has_content = true;
    nodes_[node].content_priority = static_cast<int8_t>(priority);
}

void Solver::set_group(NodeIndex node, const LayoutGroup& group) {
    uint32_t& index = nodes_[node].group;
    if (index == none) {
        index = static_cast<uint32_t>(groups_.size());
        groups_.extend(1);
    }
    groups_[index] = group;
    groups_[index].constraint_count = std::max(1, group.constraint_count);
}

void Solver::set_fitter(NodeIndex node, Fit horizontal, Fit vertical) {
    nodes_[node].fit[0] = horizontal;
    nodes_[node].fit[1] = vertical;
}

void Solver::set_aspect(NodeIndex node, AspectMode mode, float width_over_height) {
    nodes_[node].aspect = mode;
    nodes_[node].aspect_ratio = std::clamp(width_over_height, 0.001F, 1000.0F);
}

const Anchoring& Solver::anchoring(NodeIndex node) const {
    const Box* box = box_of(node);
    return box != nullptr ? box->anchoring : authored(node);
}

void Solver::solve(ContentSizes* content) {
    content_ = content;
    // Boxes are held by reference while more are added.
    boxes_.clear();
    boxes_.reserve(nodes_.size());
    int rounds = 0;
    do {
        run_round();
        for (const NodeIndex node : scroll_rects_) {
            settle_scroll_rect(node);
        }
    } while (driven_late_ != no_node && ++rounds < max_rounds);
    if (driven_late_ != no_node) {
        unsettled_ = driven_late_;
    }
    for (const Driven& driven : driven_) {
        nodes_[driven.node].driven = none;
    }
    driven_.clear();
    write_rects();
}

void Solver::run_round() {
    boxes_.clear();
    scroll_rects_.clear();
    driven_late_ = unsettled_ = no_node;
    waiting_.clear();
    open(Tree::root, none, false);
    for (size_t next = 0; next < waiting_.size(); ++next) { // NOLINT(modernize-loop-convert): it grows.
        const uint32_t index = waiting_[next];
        Box& box = boxes_[index];
        if (box.parent == none || boxes_[box.parent].group == none) {
            resolve(box);
            if (box.group != none || box.sizes_itself) {
                solve_island(index);
            }
        }
        if (box.group == none) {
            open_children(index);
        }
    }
}

/// Gives a node its box, if it is switched on.
inline void Solver::open(NodeIndex node, uint32_t parent, bool in_group) {
    Node& entry = nodes_[node];
    const bool is_driven = entry.driven != none;
    if (!(is_driven ? driven_[entry.driven].active : entry.active)) {
        return;
    }
    entry.box = static_cast<uint32_t>(boxes_.size());
    Box& box = *boxes_.extend(1);
    box.anchoring = is_driven ? driven_[entry.driven].anchoring : entry.anchoring;
    box.node = node;
    box.parent = parent;
    box.first_child = box.child_count = box.arranged_count = 0;
    box.group = entry.group;
    box.arranged = in_group && entry.role != Role::Ignored;
    box.sizes_itself =
        entry.fit[0] != Fit::Unconstrained || entry.fit[1] != Fit::Unconstrained || entry.aspect != AspectMode::None;
    if (box.arranged) {
        box.anchoring.anchor_min = box.anchoring.anchor_max = top_left;
        ++boxes_[parent].arranged_count;
    }
    box.size = box.anchoring.size_delta;
    if (in_group && (box.group != none || box.sizes_itself || !box.arranged)) {
        island_.push_back(entry.box);
    }
    if (!in_group || (box.group == none && tree_.links(node).child_count != 0)) {
        waiting_.push_back(entry.box);
    }
    if (entry.widgets != none) [[unlikely]] {
        start_widgets(node);
    }
}

inline void Solver::open_children(uint32_t index) {
    Box& box = boxes_[index];
    box.first_child = static_cast<uint32_t>(boxes_.size());
    for (const NodeIndex child : tree_.children(box.node)) {
        open(child, index, box.group != none);
    }
    box.child_count = static_cast<uint32_t>(boxes_.size()) - box.first_child;
}

void Solver::solve_island(uint32_t top) {
    const size_t first_member = boxes_.size();
    bool has_aspect = false;
    island_.assign(1, top);
    for (size_t next = 0; next < island_.size(); ++next) { // NOLINT(modernize-loop-convert): it grows.
        Box& box = boxes_[island_[next]];
        if (box.sizes_itself && nodes_[box.node].aspect != AspectMode::None) {
            has_aspect = true;
            resolve(box);
        }
        if (box.group != none) {
            open_children(island_[next]);
        }
    }

    earlier_sizes_.assign(has_aspect ? boxes_.size() - first_member + 1 : 0, {unbounded, unbounded});
    for (int round = 0; round < max_rounds; ++round) {
        solve_axis<0>();
        solve_axis<1>();
        bool moved = false;
        for (size_t at = 0; at < earlier_sizes_.size(); ++at) {
            const Vec2 size = boxes_[at == 0 ? top : first_member + at - 1].size;
            const Vec2 change = size - std::exchange(earlier_sizes_[at], size);
            moved = moved || !(std::abs(change.x) + std::abs(change.y) < stillness);
        }
        if (!moved) {
            return;
        }
    }
    unsettled_ = boxes_[top].node;
}

template <int Axis>
void Solver::solve_axis() {
    for (size_t at = island_.size(); at-- > 0;) {
        measure<Axis>(boxes_[island_[at]]);
    }
    for (const uint32_t index : island_) {
        control<Axis>(boxes_[index]);
    }
}

/// Totals a box's group, whose children have been measured, and lets its fitter act early. uGUI's groups read a
/// fitted child's size from the round before; taking it now reaches the same rest without a round for each level.
template <int Axis>
void Solver::measure(Box& box) {
    if (box.group != none) {
        const LayoutGroup& group = groups_[box.group];
        const auto count = static_cast<int>(box.arranged_count);
        if (group.arrangement != Arrangement::Grid) {
            box.total = measure_line<Axis>(box, group);
        } else if constexpr (Axis == 0) {
            box.total = {grid_length(group, 0, grid_columns_wanted(group, count, false)),
                         grid_length(group, 0, grid_columns_wanted(group, count, true)), -1};
        } else {
            const float height = grid_length(group, 1, grid_rows_wanted(group, count, box.size.x));
            box.total = {height, height, -1};
        }
    }
    const Node& node = nodes_[box.node];
    if (node.fit[Axis] != Fit::Unconstrained) {
        const Sizes asked = ask<Axis>(box, node);
        box.fitted = node.fit[Axis] == Fit::Min ? asked.min : asked.preferred;
        if (box.arranged) {
            box.anchoring.size_delta[Axis] = box.fitted;
            resolve(box);
        }
    }
}

/// Weighs a node's LayoutElements, group and content against each other.
template <int Axis>
inline Solver::Sizes Solver::ask(const Box& box, const Node& node) {
    Claims claims = node.claims != none ? claims_[node.claims + Axis] : Claims{};
    if (box.group != none) {
        claims.min.offer(box.total.min, 0);
        claims.preferred.offer(box.total.preferred, 0);
        claims.flexible.offer(box.total.flexible, 0);
    }
    if (node.has_content) {
        claims.min.offer(0, node.content_priority);
        if (claims.preferred.priority <= node.content_priority) {
            claims.preferred.offer(Axis == 0 ? content_->preferred_width(box.node)
                                             : content_->preferred_height(box.node, box.size.x),
                                   node.content_priority);
        }
    }
    return {claims.min.value, std::max(claims.min.value, claims.preferred.value), claims.flexible.value};
}

/// Sizes a box, now that its parent has had its say, and then places its children.
template <int Axis>
void Solver::control(Box& box) {
    if (box.sizes_itself && nodes_[box.node].fit[Axis] != Fit::Unconstrained) {
        Anchoring& anchoring = box.anchoring;
        const float span = anchoring.anchor_max[Axis] - anchoring.anchor_min[Axis];
        anchoring.size_delta[Axis] = box.fitted - parent_size(box)[Axis] * span;
    }
    resolve(box);
    if (box.arranged_count == 0) {
        return;
    }
    const LayoutGroup& group = groups_[box.group];
    if (group.arrangement == Arrangement::Grid) {
        arrange_grid(box, group, Axis);
    } else {
        arrange_line<Axis>(box, group);
    }
}

/// Brings a box's size up to date with its anchoring.
inline void Solver::resolve(Box& box) {
    box.size = box.anchoring.size_in(parent_size(box));
    if (box.sizes_itself) [[unlikely]] {
        keep_aspect(box, nodes_[box.node]);
    }
}

/// An aspect fitter answers every change of its rectangle, so it has the last word over groups and size fitters.
void Solver::keep_aspect(Box& box, const Node& node) {
    if (node.aspect == AspectMode::None) {
        return;
    }
    const Vec2 room = parent_size(box);
    Anchoring& anchoring = box.anchoring;
    bool sets_height = node.aspect == AspectMode::WidthControlsHeight;
    if (node.aspect == AspectMode::FitInParent || node.aspect == AspectMode::EnvelopeParent) {
        anchoring = {.anchor_min = {0, 0}, .anchor_max = {1, 1}, .pivot = anchoring.pivot};
        box.size = room;
        const bool room_is_wider = room.y * node.aspect_ratio < room.x;
        sets_height = room_is_wider == (node.aspect == AspectMode::EnvelopeParent);
    }
    const int axis = sets_height ? 1 : 0;
    const float length = sets_height ? box.size.x / node.aspect_ratio : box.size.y * node.aspect_ratio;
    anchoring.size_delta[axis] = length - room[axis] * (anchoring.anchor_max[axis] - anchoring.anchor_min[axis]);
    box.size = anchoring.size_in(room);
}

template <int Axis>
Solver::Sizes Solver::measure_line(const Box& box, const LayoutGroup& group) {
    const float padding = group.padding_along(Axis);
    const float spacing = group.spacing[Axis];
    const bool along = runs_along(group, Axis);
    Sizes total{padding, padding, 0};
    for (Box& child : children(box)) {
        if (!child.arranged) {
            continue;
        }
        const Node& node = nodes_[child.node];
        const float own = child.anchoring.size_delta[Axis];
        Sizes asked = group.controls_size[Axis] ? ask<Axis>(child, node) : Sizes{own, own, 0};
        if (group.expands[Axis]) {
            asked.flexible = std::max(asked.flexible, 1.0F);
        }
        child.asked = asked;
        const float scale = child.scale = group.uses_scale[Axis] ? node.scale[Axis] : 1;
        if (along) {
            total.min += asked.min * scale + spacing;
            total.preferred += asked.preferred * scale + spacing;
            total.flexible += asked.flexible * scale;
        } else {
            total.min = std::max(total.min, asked.min * scale + padding);
            total.preferred = std::max(total.preferred, asked.preferred * scale + padding);
            total.flexible = std::max(total.flexible, asked.flexible * scale);
        }
    }
    if (along && box.arranged_count != 0) {
        total.min -= spacing;
        total.preferred -= spacing;
    }
    total.preferred = std::max(total.min, total.preferred);
    return total;
}

template <int Axis>
void Solver::arrange_line(const Box& box, const LayoutGroup& group) {
    const float length = box.size[Axis];
    const auto put_in_cell = [&](Box& child, float start, float cell) {
        const float size = group.controls_size[Axis] ? cell : child.anchoring.size_delta[Axis];
        place<Axis>(child, start + (cell - size) * group.alignment[Axis], size, child.scale);
    };

    if (!runs_along(group, Axis)) {
        const float inner = length - group.padding_along(Axis);
        for (Box& child : children(box)) {
            if (child.arranged) {
                const float most = child.asked.flexible > 0 ? length : child.asked.preferred;
                const float cell = inner < child.asked.min ? child.asked.min : std::min(inner, most);
                put_in_cell(child, aligned_start(group, Axis, length, cell * child.scale), cell);
            }
        }
        return;
    }

    // Children grow together from their minimum to their preferred sizes; the flexible ones share what is then left.
    const Sizes& total = box.total;
    const float growth =
        total.min == total.preferred ? 0 : std::clamp((length - total.min) / (total.preferred - total.min), 0.F, 1.F);
    const float spare = length - total.preferred;
    const float share = spare > 0 && total.flexible > 0 ? spare / total.flexible : 0;
    float start = Axis == 0 ? group.padding.left : group.padding.top;
    if (spare > 0 && total.flexible == 0) {
        start = aligned_start(group, Axis, length, total.preferred - group.padding_along(Axis));
    }
    const std::span<Box> line = children(box);
    for (size_t step = 0; step < line.size(); ++step) {
        Box& child = line[group.reverse ? line.size() - 1 - step : step];
        if (child.arranged) {
            const Sizes& asked = child.asked;
            const float cell = asked.min + (asked.preferred - asked.min) * growth + asked.flexible * share;
            put_in_cell(child, start, cell);
            start += cell * child.scale + group.spacing[Axis];
        }
    }
}

/// A grid sizes its children with the widths, and sizes them again as it places them with the heights.
void Solver::arrange_grid(const Box& box, const LayoutGroup& group, int axis) {
    const GridCells cells(group, static_cast<int>(box.arranged_count), box.size);
    int number = 0;
    for (Box& child : children(box)) {
        if (child.arranged) {
            const Vec2 corner = axis == 0 ? Vec2{} : cells.corner(number++);
            place<0>(child, corner.x, group.cell_size.x, 1);
            place<1>(child, corner.y, group.cell_size.y, 1);
        }
    }
}

/// `start` is from the parent's left or top edge.
template <int Axis>
inline void Solver::place(Box& child, float start, float size, float scale) {
    Anchoring& anchoring = child.anchoring;
    child.size[Axis] = anchoring.size_delta[Axis] = size;
    if (child.sizes_itself) [[unlikely]] {
        resolve(child);
    }
    anchoring.position[Axis] =
        Axis == 0 ? start + size * anchoring.pivot.x * scale : -start - size * (1 - anchoring.pivot.y) * scale;
}

void Solver::write_rects() {
    changed_.clear();
    for (Box& box : boxes_) {
        const Vec2 corner = box.anchoring.corner_in(parent_size(box), box.size);
        Rect rect{corner.x, corner.y, box.size.x, box.size.y};
        if (!std::isfinite(rect.x + rect.y + rect.width + rect.height)) [[unlikely]] {
            rect = {};
            box.size = {};
            box.anchoring = {};
        }
        if (Rect& stored = tree_.rect(box.node); stored != rect) {
            stored = rect;
            changed_.push_back(tree_.id(box.node));
        }
    }
    tree_.publish_rects(changed_);
}

} // namespace gesso::ugui
