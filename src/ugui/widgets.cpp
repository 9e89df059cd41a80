// What sliders, scrollbars and scroll views do to other nodes. They write to a table of driven values that stands in
// for the authored ones until the solve ends; a write to a node that the round has already placed asks for another.

#include "ugui/solver.hpp"

#include <cmath>

namespace gesso::ugui {

namespace {

/// Content must be this much larger than its view to need scrolling, and this far astray to be moved.
constexpr float scroll_slack = 0.01F;

float clamp_to_unit(float value) {
    return value > 0 ? std::min(value, 1.0F) : 0;
}

void stretch(Anchoring& anchoring, int axis, float size_delta) {
    anchoring.anchor_min[axis] = anchoring.position[axis] = 0;
    anchoring.anchor_max[axis] = 1;
    anchoring.size_delta[axis] = size_delta;
}

} // namespace

float Slider::fraction() const {
    const float clamped = value < min ? min : std::min(value, max);
    return min == max ? 0 : clamp_to_unit(((whole_numbers ? std::nearbyint(clamped) : clamped) - min) / (max - min));
}

Solver::Widgets& Solver::widgets_of(NodeIndex node) {
    if (nodes_[node].widgets == none) {
        nodes_[node].widgets = static_cast<uint32_t>(widgets_.size());
        widgets_.push_back({});
    }
    return widgets_[nodes_[node].widgets];
}

void Solver::set_slider(NodeIndex node, const Slider& slider) {
    widgets_of(node).slider = slider;
}

void Solver::set_scrollbar(NodeIndex node, const Scrollbar& scrollbar) {
    widgets_of(node).scrollbar = scrollbar;
}

void Solver::set_scroll_rect(NodeIndex node, const ScrollRect& scroll_rect) {
    widgets_of(node).scroll_rect = scroll_rect;
}

Solver::Driven Solver::current(NodeIndex node) const {
    const Node& entry = nodes_[node];
    return entry.driven != none ? driven_[entry.driven] : Driven{node, entry.anchoring, entry.active};
}

void Solver::drive(const Driven& driven) {
    const Driven before = current(driven.node);
    if (before.active != driven.active || (before.anchoring != driven.anchoring && is_shown(driven.node))) {
        driven_late_ = driven.node;
    }
    uint32_t& index = nodes_[driven.node].driven;
    if (index == none) {
        index = static_cast<uint32_t>(driven_.size());
        driven_.extend(1);
    }
    driven_[index] = driven;
}

/// Stretches a node across its parent, and along it between two fractions of the way in `direction`.
void Solver::drive_anchors(NodeIndex node, Direction direction, float from, float to) {
    const int axis = direction == Direction::LeftToRight || direction == Direction::RightToLeft ? 0 : 1;
    const bool backwards = direction == Direction::RightToLeft || direction == Direction::TopToBottom;
    Driven driven = current(node);
    driven.anchoring.anchor_min = {0, 0};
    driven.anchoring.anchor_max = {1, 1};
    driven.anchoring.anchor_min[axis] = backwards ? 1 - to : from;
    driven.anchoring.anchor_max[axis] = backwards ? 1 - from : to;
    drive(driven);
}

void Solver::drive_handle(const Scrollbar& bar) {
    const auto intervals = static_cast<float>(bar.steps) - 1;
    const float value = bar.steps > 1 ? std::nearbyint(bar.value * intervals) / intervals : bar.value;
    const float size = clamp_to_unit(bar.size);
    const float from = clamp_to_unit(value) * (1 - size);
    drive_anchors(bar.handle, bar.direction, from, from + size);
}

/// Runs as a widget's node is reached, which is before its parts are, so most widgets cost no further round.
void Solver::start_widgets(NodeIndex node) {
    const auto& [slider, scrollbar, scroll] = widgets_[nodes_[node].widgets];
    const auto is_undriven = [&](NodeIndex part) {
        return part != no_node && part != node && nodes_[part].driven == none;
    };
    if (is_undriven(slider.fill)) {
        drive_anchors(slider.fill, slider.direction, 0, slider.fills_by_amount ? 1 : slider.fraction());
    }
    if (is_undriven(slider.handle)) {
        drive_anchors(slider.handle, slider.direction, slider.fraction(), slider.fraction());
    }
    if (is_undriven(scrollbar.handle)) {
        drive_handle(scrollbar);
    }
    if (scroll.content == no_node) {
        return;
    }
    scroll_rects_.push_back(node);
    if (is_undriven(scroll.viewport) && (expands_viewport(node, scroll, 0) || expands_viewport(node, scroll, 1))) {
        Driven viewport = current(scroll.viewport);
        stretch(viewport.anchoring, 0, 0);
        stretch(viewport.anchoring, 1, 0);
        drive(viewport);
    }
}

/// Whether the viewport takes the room of this axis's bar while the bar is not needed.
bool Solver::expands_viewport(NodeIndex node, const ScrollRect& scroll, int axis) const {
    const auto is_child = [&](NodeIndex part) { return part != no_node && tree_.parent(part) == node; };
    const NodeIndex other_bar = scroll.axes[1 - axis].bar;
    return scroll.axes[axis].visibility == BarVisibility::AutoHideAndExpandViewport && is_child(scroll.viewport) &&
           is_child(scroll.axes[axis].bar) && (other_bar == no_node || is_child(other_bar));
}

/// Maps from a shown node's top left corner to that of an ancestor. Rotation is left out.
Affine Solver::content_to_view(NodeIndex content, NodeIndex view) const {
    Affine map;
    for (const Box* box = box_of(content); box->node != view; box = &boxes_[box->parent]) {
        const Vec2 scale = nodes_[box->node].scale;
        const Vec2 pivot = box->size * Vec2{box->anchoring.pivot.x, 1 - box->anchoring.pivot.y};
        const Vec2 origin = box->anchoring.corner_in(parent_size(*box), box->size) + pivot - pivot * scale;
        map = Affine{{scale.x, 0}, {0, scale.y}, origin} * map;
    }
    return map;
}

/// Shrinks the viewport for each bar that is needed, and keeps the bars out of each other's corner. Room once given
/// is not taken back, or content that shrinks with its view would never rest. Returns whether the viewport changed.
bool Solver::make_room_for_bars(NodeIndex node, const ScrollRect& scroll, const bool overflows[2]) {
    bool changed = false;
    for (const int axis : {1, 0}) {
        if (!expands_viewport(node, scroll, axis)) {
            continue;
        }
        const int across = 1 - axis;
        const float thickness = current(scroll.axes[axis].bar).anchoring.size_in(box_of(node)->size)[across];
        const float room = overflows[axis] ? -(thickness + scroll.axes[axis].bar_spacing) : 0;
        if (Driven viewport = current(scroll.viewport); room != 0 && viewport.anchoring.size_delta[across] == 0) {
            viewport.anchoring.size_delta[across] = room;
            drive(viewport);
            // The narrower view may change whether the other bar is needed.
            changed = true;
            break;
        }
        if (scroll.axes[across].bar != no_node) {
            Driven other_bar = current(scroll.axes[across].bar);
            stretch(other_bar.anchoring, across, room);
            drive(other_bar);
        }
    }
    return changed;
}

void Solver::settle_scroll_rect(NodeIndex node) {
    const ScrollRect& scroll = widgets_[nodes_[node].widgets].scroll_rect;
    const NodeIndex view = scroll.viewport != no_node ? scroll.viewport : node;
    const Box* content = box_of(scroll.content);
    if (content == nullptr || scroll.content == view || !tree_.is_within(scroll.content, view)) {
        return;
    }
    const Vec2 view_size = box_of(view)->size;
    const Bounds extent = content_to_view(scroll.content, view).apply(Bounds{{0, 0}, content->size});
    const Vec2 hidden = extent.size() - view_size;
    const bool overflows[2] = {hidden.x > scroll_slack, hidden.y > scroll_slack};
    if (make_room_for_bars(node, scroll, overflows)) {
        return;
    }

    const bool is_free = !content->arranged && nodes_[scroll.content].aspect < AspectMode::FitInParent;
    const Affine parent_to_view = content_to_view(tree_.parent(scroll.content), view);
    for (const int axis : {0, 1}) {
        const ScrollRect::Axis& settings = scroll.axes[axis];
        // How far the content's left or bottom edge lies outside the view's.
        float scrolled = axis == 0 ? -extent.min.x : extent.max.y - view_size.y;
        if (scroll.restricted && settings.scrolls && is_free) {
            // Content that is smaller than its view rests where its pivot puts it.
            const float rest = hidden[axis] > 0 ? std::clamp(scrolled, 0.0F, hidden[axis])
                                                : hidden[axis] * content->anchoring.pivot[axis];
            const float shift = (scrolled - rest) / (axis == 0 ? parent_to_view.x_axis.x : parent_to_view.y_axis.y);
            if (std::isfinite(shift) && std::abs(shift) > scroll_slack + 1e-6F * extent.size()[axis]) {
                Driven moved = current(scroll.content);
                moved.anchoring.position[axis] += shift;
                drive(moved);
                scrolled = rest;
            }
        }
        if (settings.bar == no_node) {
            continue;
        }
        Driven bar = current(settings.bar);
        if (bar.scroll_view != no_node && bar.scroll_view != node) {
            continue;
        }
        bar.scroll_view = node;
        bar.active = settings.visibility == BarVisibility::Permanent ? settings.scrolls : overflows[axis];
        drive(bar);
        if (const uint32_t index = nodes_[settings.bar].widgets; index != none) {
            Scrollbar scrollbar = widgets_[index].scrollbar;
            scrollbar.size = hidden[axis] > 0 ? view_size[axis] / extent.size()[axis] : 1;
            scrollbar.value = hidden[axis] > 0 ? scrolled / hidden[axis] : 0;
            if (scrollbar.handle != no_node) {
                drive_handle(scrollbar);
            }
        }
    }
}

} // namespace gesso::ugui
