#pragma once

#include <cstdint>

namespace gesso {

enum class Axis : uint8_t { Horizontal, Vertical };

/// Where something is brought to in a viewport. Nearest moves as little as shows all of it.
enum class ScrollAlign : uint8_t { Start, Center, End, Nearest };

enum class Pace : uint8_t { Instant, Smooth };

struct ScrollFeel {
    bool inertia = true; ///< Content that is let go coasts on.
    bool elastic = true; ///< Content can be pulled past its ends, and springs back.
    bool paging = false; ///< With snapping, a fling goes no further than the next point.
    Pace wheel = Pace::Smooth;
    float friction = 2;   ///< A fling goes its speed divided by this. From 0.01 to 1,000.
    float stiffness = 18; ///< A glide is nine tenths done after 4 / stiffness seconds. From 0.01 to 1,000.
};

/// The offsets at which scrolling may come to rest.
class SnapPoints {
public:
    /// The nearest point if `direction` is 0, else the first one beyond `offset` on that side.
    virtual double snap(double offset, int direction) const = 0;

protected:
    ~SnapPoints() = default;
};

/// The motion of content along one axis. It knows no nodes, so an adapter can move a host's own content with it.
///
/// The offset is the point of the content that lies at the start of the viewport. Speeds are in units a second. An
/// argument that is not a number is ignored.
class Scroller {
public:
    enum class Motion : uint8_t { Still, Held, Coasting, Gliding };

    /// `points` must outlive the scroller.
    explicit Scroller(const ScrollFeel& feel = {}, const SnapPoints* points = nullptr);

    /// Sets the offsets between which it can rest. `shift` is how far what is in view has moved within the content;
    /// the offset and any motion go with it.
    void set_range(double low, double high, float viewport, double shift = 0);
    double low() const { return low_; }
    double high() const { return high_; }
    float viewport() const { return viewport_; }

    /// Lies outside the range while an elastic edge is stretched.
    double offset() const { return offset_; }
    /// Where a glide will end, or else the offset.
    double target() const { return motion_ == Motion::Gliding ? target_ : offset_; }
    double velocity() const { return velocity_; }
    Motion motion() const { return motion_; }
    /// Whether there is content left on the side that the sign of `direction` gives.
    bool can_move(double direction) const;
    /// Counts the calls of scroll_to, turn_wheel and grab, so that an owner can tell when it has been overruled.
    uint32_t commands() const { return commands_; }

    void scroll_to(double offset, Pace pace = Pace::Instant);
    /// Moves the end of a glide, or jumps if there is none.
    void correct(double target);
    /// Says whether that moved anything. With snapping it goes to the next point.
    bool turn_wheel(double distance);

    void grab();
    void drag(double distance);
    void release(double velocity = 0);

    /// The path does not depend on how time is cut into frames, apart from the frame in which a fling hits an end.
    void advance(float seconds);

private:
    double clamped(double offset) const;
    void glide_to(double target, double rate);
    void stop_at(double offset);
    void coast(double seconds);
    void glide(double seconds);

    ScrollFeel feel_;
    const SnapPoints* points_;
    double low_ = 0;
    double high_ = 0;
    double offset_ = 0;
    double target_ = 0;
    double velocity_ = 0;
    double rate_ = 0; ///< The stiffness of the glide under way.
    float viewport_ = 0;
    uint32_t commands_ = 0;
    Motion motion_ = Motion::Still;
};

/// The offset that brings the stretch from `start` to `end` to its place in a viewport that is now at `offset`.
double aligned_offset(double start, double end, ScrollAlign align, double offset, double viewport);

} // namespace gesso
