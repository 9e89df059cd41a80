#pragma once

#include "gesso/input.hpp"

namespace gesso::views {

/// The axis along which an arrow points, or -1 for any other key.
constexpr int axis_of(Key key) {
    return key == Key::Left || key == Key::Right ? 0 : key == Key::Up || key == Key::Down ? 1 : -1;
}

/// -1 for a key that leads towards the start, else 1.
constexpr int sign_of(Key key) {
    return key == Key::Left || key == Key::Up || key == Key::Previous || key == Key::PageUp || key == Key::Home ? -1
                                                                                                                : 1;
}

constexpr Key arrow_for(int axis, int sign) {
    return axis == 0 ? (sign < 0 ? Key::Left : Key::Right) : (sign < 0 ? Key::Up : Key::Down);
}

/// The axis along which a movement mostly goes.
constexpr int main_axis(Vec2 delta) {
    return delta.x * delta.x > delta.y * delta.y ? 0 : 1;
}

} // namespace gesso::views
