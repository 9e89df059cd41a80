#include "gesso/scroller.hpp"

#include <algorithm>
#include <cmath>

namespace gesso {

namespace {

/// The share of a pull that a stretched edge follows at first. It never stretches as far as a whole viewport.
constexpr double edge_give = 0.55;
/// Motion ends when it is this near its goal and this slow.
constexpr double rest_distance = 0.05;
constexpr double rest_speed = 4;
/// A slower release is not meant to turn the page.
constexpr double page_speed = 200;
constexpr double max_speed = 1e6;
/// A fling that snaps glides at least this share as stiffly as any other glide, or its end would crawl.
constexpr double least_snap_stiffness = 0.3;

/// e to the power of -x, for x from 0. Unlike the standard library's it has the same bits on every platform.
double decay(double x) {
    constexpr int halvings = 10;
    const double small = std::min(x, 64.0) / (1 << halvings);
    double result = 1;
    for (int power = 8; power > 0; --power) { // Taylor's series by Horner's rule
        result = 1 - result * small / power;
    }
    for (int squarings = 0; squarings < halvings; ++squarings) {
        result *= result;
    }
    return result;
}

float usable_rate(float rate) {
    return rate > 0.01F ? std::min(rate, 1000.0F) : 0.01F;
}

} // namespace

Scroller::Scroller(const ScrollFeel& feel, const SnapPoints* points) : feel_(feel), points_(points) {
    feel_.friction = usable_rate(feel.friction);
    feel_.stiffness = usable_rate(feel.stiffness);
}

double Scroller::clamped(double offset) const {
    return std::clamp(offset, low_, high_);
}

void Scroller::set_range(double low, double high, float viewport, double shift) {
    if (!std::isfinite(low + high + viewport + shift)) {
        return;
    }
    const double stretch = offset_ - clamped(offset_);
    low_ = low;
    high_ = std::max(low, high);
    viewport_ = std::max(viewport, 0.0F);
    offset_ = std::clamp(offset_ + shift, low_ + std::min(stretch, 0.0), high_ + std::max(stretch, 0.0));
    target_ = clamped(target_ + shift);
}

bool Scroller::can_move(double direction) const {
    return direction < 0 ? target() > low_ : direction > 0 && target() < high_;
}

void Scroller::glide_to(double target, double rate) {
    target_ = clamped(target);
    rate_ = rate;
    motion_ = Motion::Gliding;
}

void Scroller::stop_at(double offset) {
    offset_ = clamped(offset);
    velocity_ = 0;
    motion_ = Motion::Still;
}

void Scroller::scroll_to(double offset, Pace pace) {
    if (!std::isnan(offset)) {
        ++commands_;
        pace == Pace::Smooth ? glide_to(offset, feel_.stiffness) : stop_at(offset);
    }
}

void Scroller::correct(double target) {
    if (!std::isnan(target)) {
        motion_ == Motion::Gliding ? glide_to(target, rate_) : stop_at(target);
    }
}

bool Scroller::turn_wheel(double distance) {
    if (!can_move(distance) || motion_ == Motion::Held) {
        return false;
    }
    if (points_ != nullptr) {
        scroll_to(points_->snap(target(), distance < 0 ? -1 : 1), Pace::Smooth);
    } else {
        scroll_to(target() + distance, feel_.wheel);
    }
    return true;
}

void Scroller::grab() {
    ++commands_;
    velocity_ = 0;
    motion_ = Motion::Held;
}

void Scroller::drag(double distance) {
    if (motion_ != Motion::Held || !std::isfinite(distance)) {
        return;
    }
    if (!feel_.elastic || viewport_ == 0) {
        offset_ = clamped(offset_ + distance);
        return;
    }
    // Works back from the stretch to where the finger is, so that dragging out and back ends where it began.
    const double stretch = (offset_ - clamped(offset_)) / viewport_;
    const double finger =
        clamped(offset_) + viewport_ * stretch / (edge_give * std::max(1 - std::abs(stretch), 0.01)) + distance;
    const double pull = edge_give * (finger - clamped(finger));
    offset_ = clamped(finger) + pull / (1 + std::abs(pull) / viewport_);
}

void Scroller::release(double velocity) {
    if (motion_ != Motion::Held) {
        return;
    }
    velocity = std::isnan(velocity) ? 0 : std::clamp(velocity, -max_speed, max_speed);
    const bool is_stretched = offset_ != clamped(offset_);
    velocity_ = feel_.inertia && !is_stretched ? velocity : 0;
    if (is_stretched) {
        glide_to(offset_, feel_.stiffness);
    } else if (points_ == nullptr) {
        motion_ = velocity_ != 0 ? Motion::Coasting : Motion::Still;
    } else if (feel_.paging) {
        glide_to(points_->snap(offset_, std::abs(velocity) < page_speed ? 0 : velocity < 0 ? -1 : 1), feel_.stiffness);
        // Any faster and it would overshoot the page.
        const double fastest = rate_ * std::abs(target_ - offset_);
        velocity_ = std::clamp(velocity_, -fastest, fastest);
    } else {
        glide_to(points_->snap(clamped(offset_ + velocity_ / feel_.friction), 0), feel_.stiffness);
        if (std::abs(velocity_) >= page_speed && target_ != offset_) {
            rate_ = std::clamp(velocity_ / (target_ - offset_), least_snap_stiffness * rate_, rate_);
        }
    }
}

void Scroller::advance(float seconds) {
    if (!(seconds > 0)) {
        return;
    }
    constexpr float longest_step = 1e4F;
    if (motion_ == Motion::Coasting) {
        coast(std::min(seconds, longest_step));
    } else if (motion_ == Motion::Gliding) {
        glide(std::min(seconds, longest_step));
    }
}

void Scroller::coast(double seconds) {
    const double left = decay(feel_.friction * seconds);
    const double next = offset_ + velocity_ * (1 - left) / feel_.friction;
    velocity_ *= left;
    offset_ = clamped(next);
    if (next != offset_ && feel_.elastic) {
        // The bounce reaches speed / (e * stiffness), which this keeps below two fifths of the viewport.
        const double fastest = double{viewport_} * feel_.stiffness;
        velocity_ = std::clamp(velocity_, -fastest, fastest);
        glide_to(offset_, feel_.stiffness);
    } else if (next != offset_ || std::abs(velocity_) < rest_speed) {
        stop_at(offset_);
    }
}

/// A critically damped spring, solved exactly.
void Scroller::glide(double seconds) {
    const double left = decay(rate_ * seconds);
    const double gap = offset_ - target_;
    const double drift = (velocity_ + rate_ * gap) * seconds;
    offset_ = target_ + (gap + drift) * left;
    velocity_ = (velocity_ - rate_ * drift) * left;
    if (!feel_.elastic) {
        offset_ = clamped(offset_);
    }
    if (std::abs(offset_ - target_) < rest_distance && std::abs(velocity_) < rest_speed) {
        stop_at(target_);
    }
}

double aligned_offset(double start, double end, ScrollAlign align, double offset, double viewport) {
    switch (align) {
    case ScrollAlign::Start:
        return start;
    case ScrollAlign::Center:
        return (start + end - viewport) / 2;
    case ScrollAlign::End:
        return end - viewport;
    default:
        return std::clamp(offset, std::min(start, end - viewport), std::max(start, end - viewport));
    }
}

} // namespace gesso
