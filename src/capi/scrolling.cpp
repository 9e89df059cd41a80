// Scrollers and list windows. They know no nodes, so they link neither layout nor drawing.
#include "capi/scrolling.hpp"

#include "core/array.hpp"

using namespace gesso;
using namespace gesso::capi;

namespace {

gesso_scroll_state state_of(const Scroller& scroller) {
    return {scroller.offset(), scroller.target(), scroller.velocity(),
            scroller.low(),    scroller.high(),   static_cast<uint32_t>(scroller.motion())};
}

template <class Handle, class Call>
gesso_result with(Handle* handle, Call call) {
    if (handle != nullptr) {
        call();
    }
    return argument_result(handle != nullptr);
}

} // namespace

struct gesso_scroller {
    explicit gesso_scroller(const gesso_scroller_def& def) : memory(def.allocator), scroller(to_feel(def.feel)) {}

    HostMemory memory;
    Scroller scroller;
};

struct gesso_window final : Sections {
    explicit gesso_window(const gesso_window_def& def)
        : memory(def.allocator), headers(&memory),
          list({.memory = &memory,
                .row_size = def.row_size != 0 ? def.row_size : WindowDef().row_size,
                .variable = def.variable != 0,
                .gap = def.gap,
                .overscan = def.overscan,
                .loop = def.loop != 0,
                .stick_to_end = def.stick_to_end != 0,
                .pack_at_end = def.pack_at_end != 0,
                .snap = to_snap(def.snaps, def.snap),
                .feel = to_feel(def.feel),
                .sections = this}) {}

    uint32_t header_of(uint32_t row) const override {
        const uint32_t* after = std::ranges::upper_bound(headers, row);
        return after != headers.begin() ? after[-1] : no_row;
    }

    HostMemory memory;
    Array<uint32_t> headers;
    ListWindow list;
};

gesso_result capi::act(Scroller& scroller, uint32_t action, double value, gesso_scroll_state* state) {
    switch (action) {
    case GESSO_SCROLL_JUMP:
    case GESSO_SCROLL_GLIDE:
        scroller.scroll_to(value, action == GESSO_SCROLL_JUMP ? Pace::Instant : Pace::Smooth);
        break;
    case GESSO_SCROLL_WHEEL:
        scroller.turn_wheel(value);
        break;
    case GESSO_SCROLL_GRAB:
        scroller.grab();
        break;
    case GESSO_SCROLL_DRAG:
        scroller.drag(value);
        break;
    case GESSO_SCROLL_RELEASE:
        scroller.release(value);
        break;
    case GESSO_SCROLL_ADVANCE:
        scroller.advance(static_cast<float>(value));
        break;
    default:
        return GESSO_ERROR_ARGUMENT;
    }
    give(state, state_of(scroller));
    return GESSO_OK;
}

gesso_scroll_feel gesso_default_scroll_feel() {
    return twin<gesso_scroll_feel>(ScrollFeel{});
}

gesso_result gesso_create_scroller(uint32_t abi, const gesso_scroller_def* def, gesso_scroller** scroller) {
    const gesso_scroller_def given = def_or_zeroes(abi, def);
    return create<gesso_scroller>(abi, given.allocator, given, scroller);
}

void gesso_destroy_scroller(gesso_scroller* scroller) {
    destroy(scroller);
}

gesso_result gesso_scroller_set_range(gesso_scroller* scroller, double low, double high, float viewport, double shift) {
    return with(scroller, [&] { scroller->scroller.set_range(low, high, viewport, shift); });
}

gesso_result gesso_scroller_act(gesso_scroller* scroller, uint32_t action, double value, gesso_scroll_state* state) {
    return scroller != nullptr ? act(scroller->scroller, action, value, state) : GESSO_ERROR_ARGUMENT;
}

gesso_result gesso_create_window(uint32_t abi, const gesso_window_def* def, gesso_window** window) {
    const gesso_window_def given = def_or_zeroes(abi, def);
    return create<gesso_window>(abi, given.allocator, given, window);
}

void gesso_destroy_window(gesso_window* window) {
    destroy(window);
}

gesso_result gesso_window_set_viewport(gesso_window* window, float size, float padding_start, float padding_end) {
    return with(window, [&] { window->list.set_viewport(size, padding_start, padding_end); });
}

gesso_result gesso_window_set_lanes(gesso_window* window, uint32_t lanes) {
    return with(window, [&] { window->list.set_lanes(lanes); });
}

gesso_result gesso_window_set_row_size(gesso_window* window, float size) {
    return with(window, [&] { window->list.set_row_size(size); });
}

gesso_result gesso_window_set_headers(gesso_window* window, const uint32_t* rows, uint32_t count) {
    if (!is_array(rows, count) || !std::is_sorted(rows, rows + count)) {
        return GESSO_ERROR_ARGUMENT;
    }
    return with(window, [&] {
        window->headers.resize_for_overwrite(count);
        std::copy_n(rows, count, window->headers.begin());
    });
}

gesso_result gesso_window_edit(gesso_window* window, uint32_t kind, uint32_t first, uint32_t count) {
    return window != nullptr ? edit_rows(window->list, kind, first, count) : GESSO_ERROR_ARGUMENT;
}

gesso_result gesso_window_resize(gesso_window* window, uint32_t first, const float* sizes, uint32_t count) {
    return argument_result(window != nullptr && is_array(sizes, count) && window->list.resize(first, {sizes, count}));
}

gesso_result gesso_window_reset(gesso_window* window, uint32_t count, uint32_t row, double position) {
    return argument_result(window != nullptr && window->list.reset(count, row, position));
}

gesso_result gesso_window_act(gesso_window* window, uint32_t action, double value, gesso_scroll_state* state) {
    return window != nullptr ? act(window->list.scroller(), action, value, state) : GESSO_ERROR_ARGUMENT;
}

gesso_result gesso_window_scroll_to_row(gesso_window* window, uint32_t row, uint32_t align, uint32_t pace) {
    return window != nullptr ? scroll_to_row(window->list, row, align, pace) : GESSO_ERROR_ARGUMENT;
}

gesso_result gesso_window_rows(gesso_window* window, gesso_window_state* state) {
    if (window == nullptr || state == nullptr) {
        return GESSO_ERROR_ARGUMENT;
    }
    ListWindow& list = window->list;
    const bool changed = list.has_changed();
    const std::span<const ShownRow> rows = list.rows();
    *state = {.scroll = state_of(list.scroller()),
              .content_size = list.content_size(),
              .sticky = twin<gesso_shown_row>(window->headers.empty() ? ShownRow{} : list.sticky()),
              .rows = twins<gesso_shown_row>(rows),
              .shown_count = count_of(rows),
              .row_count = list.count(),
              .changed = changed};
    return GESSO_OK;
}

gesso_result gesso_window_present(gesso_window* window) {
    return with(window, [&] { window->list.present(); });
}

gesso_result gesso_window_get_row(const gesso_window* window, uint32_t row, gesso_shown_row* place) {
    if (window == nullptr || place == nullptr || row >= window->list.count()) {
        return GESSO_ERROR_ARGUMENT;
    }
    *place = {row, row % window->list.lanes(), window->list.row_start(row), window->list.row_size(row)};
    return GESSO_OK;
}

uint32_t gesso_window_row_at(const gesso_window* window, double position) {
    return window != nullptr ? window->list.row_at(position) : GESSO_NO_ROW;
}
