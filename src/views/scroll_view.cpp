#include "gesso/scroll_view.hpp"

#include "views/tolerances.hpp"

#include <utility>

namespace gesso {

namespace {

Style content_style(const ScrollDef& def) {
    return {.width = def.horizontal ? hug() : fill(),
            .height = def.vertical ? hug() : fill(),
            .layout = def.horizontal && !def.vertical ? Arrangement::Row : Arrangement::Column,
            .gap = def.style.gap};
}

} // namespace

ScrollView::ScrollView(Views& views, NodeId parent, const ScrollDef& def)
    : Scrollable(views, parent, def.style, content_style(def)), scrolls_{def.horizontal, def.vertical},
      snap_(views::snap_alignment(def.snap)), edges_{{{*this, 0}, {*this, 1}}},
      scrollers_{Scroller(def.feel, def.snap ? &edges_[0] : nullptr),
                 Scroller(def.feel, def.snap ? &edges_[1] : nullptr)} {
    for (const Axis axis : {Axis::Horizontal, Axis::Vertical}) {
        if (scrolls_[static_cast<size_t>(axis)]) {
            add_axis(axis, scroller(axis), def.scrollbars);
        }
    }
}

Vec2 ScrollView::offset() const {
    return {static_cast<float>(scrollers_[0].offset()), static_cast<float>(scrollers_[1].offset())};
}

void ScrollView::scroll_to(Vec2 offset, Pace pace) {
    request_ = {.offset = offset, .pace = pace};
}

bool ScrollView::scroll_into_view(NodeId target, ScrollAlign align, Pace pace) {
    if (!input().is_within(target, content())) {
        return false;
    }
    request_ = {{}, target, align, pace};
    return true;
}

void ScrollView::reveal(NodeId target) {
    scroll_into_view(target, ScrollAlign::Nearest, Pace::Smooth);
}

double ScrollView::offset_for(NodeId target, int axis, ScrollAlign align) const {
    float start = 0;
    float size = ui().rect(target).size()[axis];
    for (NodeId inner = target; inner != content(); inner = ui().parent(inner)) {
        // A view on the way will bring the target inside itself.
        if (const float room = ui().rect(inner).size()[axis]; ui().clip(inner)) {
            size = std::min(size, room);
            start = std::clamp(start, 0.0F, room - size);
        }
        start += ui().rect(inner).position()[axis];
    }
    start += resting_[axis];
    const Edges padding = ui().padding(node());
    return aligned_offset(start - (axis == 0 ? padding.left : padding.top),
                          start + size + (axis == 0 ? padding.right : padding.bottom), align, scrollers_[axis].target(),
                          scrollers_[axis].viewport());
}

double ScrollView::ChildEdges::snap(double offset, int direction) const {
    const Scroller& scroller = view.scrollers_[axis];
    double best = direction < 0 || (direction == 0 && offset - scroller.low() < scroller.high() - offset)
                      ? scroller.low()
                      : scroller.high();
    for (uint32_t at = 0; at < view.ui().child_count(view.content()); ++at) {
        const NodeId child = view.ui().child(view.content(), at);
        const double point = std::clamp(view.offset_for(child, axis, view.snap_), scroller.low(), scroller.high());
        if (!view.ui().is_collapsed(child) && views::is_better_snap(point, best, offset, direction)) {
            best = point;
        }
    }
    return best;
}

bool ScrollView::arrange() {
    const Vec2 view = ui().rect(node()).size();
    const Rect rect = ui().rect(content());
    // A collapsed view keeps its offset for when it returns.
    if (view == Vec2{}) {
        return false;
    }
    const Edges padding = ui().padding(node());
    const Vec2 before{padding.left, padding.top};
    const Vec2 after{padding.right, padding.bottom};
    const float blur = views::edge_blur(ui());
    for (const int axis : {0, 1}) {
        const float start = rect.position()[axis] - applied_[axis];
        const bool is_at_start = std::abs(start - before[axis]) <= blur;
        resting_[axis] = is_at_start ? before[axis] : std::abs(start - resting_[axis]) > blur ? start : resting_[axis];
        if (scrolls_[axis]) {
            // Content that is right to left, or centred, overflows at the start.
            scrollers_[axis].set_range(std::min(resting_[axis] - before[axis], 0.0F),
                                       std::max(resting_[axis] + rect.size()[axis] + after[axis] - view[axis], 0.0F),
                                       view[axis]);
        }
    }
    return false;
}

void ScrollView::present() {
    if (request_ && ui().rect(node()).size() != Vec2{}) {
        const Request request = *request_;
        request_.reset();
        for (const int axis : {0, 1}) {
            if (scrolls_[axis] && (!request.target || input().is_within(request.target, content()))) {
                scrollers_[axis].scroll_to(request.target ? offset_for(request.target, axis, request.align)
                                                          : request.offset[axis],
                                           request.pace);
            }
        }
    }
    applied_ = move_content_to(Vec2{} - offset());
    Scrollable::present();
}

} // namespace gesso
