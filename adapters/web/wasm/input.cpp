// gesso::Input for package/input.js.

#include "gesso/input.hpp"

#include "border.hpp"

using namespace gesso;

EXPORT(input_move) bool input_move(Input* input, float x, float y, PointerId pointer) {
    return input->pointer_move({x, y}, pointer);
}

EXPORT(input_down) bool input_down(Input* input, float x, float y, PointerId pointer, uint32_t button) {
    return input->pointer_down({x, y}, pointer, button);
}

EXPORT(input_up) bool input_up(Input* input, float x, float y, PointerId pointer, uint32_t button) {
    return input->pointer_up({x, y}, pointer, button);
}

EXPORT(input_cancel) void input_cancel(Input* input, PointerId pointer) {
    input->pointer_cancel(pointer);
}

EXPORT(input_wheel) bool input_wheel(Input* input, float x, float y, float across, float down) {
    return input->wheel({x, y}, {across, down});
}

EXPORT(input_key) bool input_key(Input* input, Key key) {
    return input->key(key);
}
