#pragma once

#include "gesso/scroller.hpp"
#include "gesso/views.hpp"

#include <array>

namespace gesso {

enum class Scrollbars : uint8_t {
    WhenNeeded,
    WhileMoving, ///< They fade out when the content rests and the mouse is not on them.
    Never,
};

/// What ScrollView and ListView share: a clipped node whose content follows drags, the wheel, keys and scrollbars.
/// A gesture that a view has no room for goes to the view around it.
class Scrollable : public View {
public:
    /// The node that moves.
    NodeId content() const { return content_; }
    /// A scrollbar's parts, for restyling. No node on an axis that has none.
    NodeId track(Axis axis) const { return bars_[static_cast<size_t>(axis)].track; }
    NodeId thumb(Axis axis) const { return bars_[static_cast<size_t>(axis)].thumb; }

    // The virtual functions are inline for the same reason as View's.
    bool capture(const Event& event) override { return intercept(event); }
    bool handle(const Event& event) override { return scroll_by(event); }

protected:
    Scrollable(Views& views, NodeId parent, const Style& style, const Style& content);

    /// Makes the view scroll on an axis. `scroller` must live as long as the view.
    void add_axis(Axis axis, Scroller& scroller, Scrollbars bars);
    /// Says that offsets grow towards the left.
    void set_mirrored(bool mirrored) { is_mirrored_ = mirrored; }
    bool is_mirrored() const { return is_mirrored_; }
    /// Turns a movement or a key from the screen's sense to that of the offsets, or back.
    Vec2 mirrored(Vec2 movement) const { return {is_mirrored_ ? -movement.x : movement.x, movement.y}; }
    Key mirrored(Key key) const;
    /// Moves by whole pixels if the layout snaps to them, so that nothing below has to be snapped again.
    Vec2 move_content_to(Vec2 offset);
    /// Brings a node below content() into view.
    virtual void reveal(NodeId target) = 0;
    void advance(float seconds) override { advance_scrollers(seconds); }
    void present() override { place_thumbs(); }

private:
    struct Bar {
        Scroller* scroller = nullptr;
        NodeId track;
        NodeId thumb;
        Scrollbars shown = Scrollbars::Never;
        float length = 0; ///< Of the thumb.
        float travel = 0; ///< How far the thumb can go.
        float position = 0;
        float grip = 0; ///< Where on the thumb it is held.
        double last_offset = 0;
        float rested = 0; ///< Seconds since the content moved.
        bool is_hovered = false;
        bool is_lit = true;
    };

    bool intercept(const Event& event);
    bool scroll_by(const Event& event);
    void advance_scrollers(float seconds);
    void place_thumbs();
    Vec2 to_units(Vec2 pixels) const;
    bool start_drag(const Event& event);
    void release(Vec2 velocity);
    bool turn_wheel(Vec2 distance);
    bool press_key(Key key);
    bool press_bar(const Event& event);
    void drag_thumb(Vec2 position);
    void place_thumb(int axis);

    NodeId content_;
    std::array<Bar, 2> bars_;
    std::optional<PointerId> holder_;
    int held_bar_ = -1;
    bool is_mirrored_ = false;
};

struct ScrollDef {
    Style style{.width = fill(), .height = fill()};
    bool horizontal = false;
    bool vertical = true;
    Scrollbars scrollbars = Scrollbars::WhenNeeded;
    /// Scrolling comes to rest with a child of content() aligned like this, inside the padding.
    std::optional<ScrollAlign> snap;
    ScrollFeel feel;
};

/// Scrolls ordinary nodes, which go under content(). That is a column, or a row if the view is only horizontal; it hugs
/// on each axis that scrolls and fills the other.
class ScrollView final : public Scrollable {
public:
    ScrollView(Views& views, NodeId parent, const ScrollDef& def = {});

    Vec2 offset() const;
    /// These two act in the next frame, once the content has been laid out.
    void scroll_to(Vec2 offset, Pace pace = Pace::Instant);
    /// Fails for a node that is not below content().
    bool scroll_into_view(NodeId target, ScrollAlign align = ScrollAlign::Nearest, Pace pace = Pace::Instant);
    Scroller& scroller(Axis axis) { return scrollers_[static_cast<size_t>(axis)]; }

private:
    struct ChildEdges final : SnapPoints {
        ChildEdges(const ScrollView& owner, int along) : view(owner), axis(along) {}
        double snap(double offset, int direction) const override;

        const ScrollView& view;
        int axis;
    };

    /// An offset, or a node to show.
    struct Request {
        Vec2 offset;
        NodeId target;
        ScrollAlign align = ScrollAlign::Nearest;
        Pace pace = Pace::Instant;
    };

    void reveal(NodeId target) override;
    bool arrange() override;
    void present() override;
    double offset_for(NodeId target, int axis, ScrollAlign align) const;

    std::array<bool, 2> scrolls_;
    ScrollAlign snap_;
    std::array<ChildEdges, 2> edges_;
    std::array<Scroller, 2> scrollers_;
    std::optional<Request> request_;
    Vec2 applied_; ///< The content's Style::offset.
    Vec2 resting_; ///< Where layout puts the content.
};

} // namespace gesso
