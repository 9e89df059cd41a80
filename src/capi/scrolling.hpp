#pragma once

#include "capi/host.hpp"
#include "gesso/list_window.hpp"

// What windows, scrollers and views have in common.
namespace gesso::capi {

inline ScrollFeel to_feel(gesso_scroll_feel feel) {
    with_bools(feel.inertia, feel.elastic, feel.paging, feel.wheel);
    return feel.friction == 0 && feel.stiffness == 0 ? ScrollFeel{} : twin<ScrollFeel>(feel);
}

inline std::optional<ScrollAlign> to_snap(uint8_t snaps, uint8_t align) {
    const auto valid = static_cast<ScrollAlign>(std::min<uint8_t>(align, GESSO_SCROLL_ALIGN_NEAREST));
    return snaps != 0 ? std::optional(valid) : std::nullopt;
}

inline bool is_align_and_pace(uint32_t align, uint32_t pace) {
    return align <= GESSO_SCROLL_ALIGN_NEAREST && pace <= GESSO_PACE_SMOOTH;
}

gesso_result act(Scroller& scroller, uint32_t action, double value, gesso_scroll_state* state);

/// For a ListWindow or a ListView, as is the next.
template <class List>
gesso_result edit_rows(List& list, uint32_t kind, uint32_t first, uint32_t count) {
    return argument_result(kind == GESSO_ROWS_INSERT   ? list.insert(first, count)
                           : kind == GESSO_ROWS_REMOVE ? list.remove(first, count)
                                                       : kind == GESSO_ROWS_MOVE && list.move(first, count));
}

template <class List>
gesso_result scroll_to_row(List& list, uint32_t row, uint32_t align, uint32_t pace) {
    if (!is_align_and_pace(align, pace)) {
        return GESSO_ERROR_ARGUMENT;
    }
    if (row == GESSO_NO_ROW) {
        list.scroll_to_end(static_cast<Pace>(pace));
        return GESSO_OK;
    }
    return argument_result(list.scroll_to_row(row, static_cast<ScrollAlign>(align), static_cast<Pace>(pace)));
}

} // namespace gesso::capi
