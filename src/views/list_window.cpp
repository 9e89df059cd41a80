#include "gesso/list_window.hpp"

#include "core/array.hpp"
#include "views/lanes.hpp"
#include "views/lines.hpp"
#include "views/tolerances.hpp"

#include <array>
#include <limits>

namespace gesso {

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
/// How far a loop can scroll each way: years of it, with every offset still exact.
constexpr double loop_reach = 1e11;

/// A row in one lap of the list.
struct Spot {
    uint32_t row = no_row;
    int64_t lap = 0;
};

/// What an edit must leave in place.
struct Hold {
    Spot spot;
    double start = 0;
    bool is_end = false;
};

/// Where scroll_to_row is going. With no row it is the end of the list.
struct Goal {
    Spot spot;
    ScrollAlign align = ScrollAlign::Start;
    uint32_t command = 0; ///< It lapses when the scroller is given another.
};

} // namespace

uint32_t RowEdit::renumber(uint32_t row) const {
    if (row == no_row) {
        return no_row;
    }
    switch (kind) {
    case Kind::Insert:
        return row < first ? row : row + count;
    case Kind::Remove:
        return row < first ? row : row - first < count ? no_row : row - count;
    default:
        const uint32_t without = row > first ? row - 1 : row;
        return row == first ? to : without >= to ? without + 1 : without;
    }
}

struct ListWindow::State final : SnapPoints {
    explicit State(const WindowDef& window_def)
        : def(window_def), lines(def), scroller(def.feel, def.snap ? this : nullptr), lanes(def.memory),
          shown(def.memory) {
        def.overscan = views::exact_length(def.overscan, 0);
    }

    uint32_t most_rows() const { return def.variable ? max_variable_rows : max_fixed_rows; }
    int64_t line_of(Spot spot) const { return spot.lap * lines.count() + lanes.line_of(spot.row); }
    Spot spot_of(int64_t line) const { return {lanes.first_row(lines.within_lap(line)), lines.lap(line)}; }
    double start(int64_t line) const { return padding_start + lines.start(line); }
    int64_t first_after(double position) const { return lines.first_after(position - padding_start); }
    double content_size() const { return padding_start + lines.length() + padding_end; }
    bool is_at_end() const { return !def.loop && scroller.target() >= scroller.high() - views::same_offset; }
    bool is_in_view(int64_t line) const {
        const double position = start(line) - scroller.offset();
        return position < viewport && position + lines.size(line) > 0;
    }

    /// The row after the last of a line.
    uint32_t end_of(uint32_t line) const { return std::min(lanes.first_row(line + 1), count); }

    const Sections* sections() const {
        return !def.loop && (lanes.count() == 1 || def.headers_span) ? def.sections : nullptr;
    }
    /// A single lane needs no table of its headers.
    uint32_t find_headers() {
        was_edited = false;
        return lanes.find_headers(lanes.count() > 1 ? sections() : nullptr, count);
    }
    uint32_t header_of(uint32_t row) const {
        const uint32_t header = sections() != nullptr ? sections()->header_of(row) : no_row;
        return header <= row ? header : no_row;
    }

    double offset_for(int64_t line, ScrollAlign align) const {
        double from = start(line);
        double to = from + lines.size(line);
        if (def.snap) {
            from -= padding_start;
            to += padding_end;
        }
        if (const uint32_t row = spot_of(line).row, header = header_of(row); header < row) {
            from -= lines.size(lanes.line_of(header));
        }
        return aligned_offset(from, to, align, scroller.target(), viewport);
    }

    double snap(double offset, int direction) const override {
        if (count == 0) {
            return offset;
        }
        const ScrollAlign align = views::snap_alignment(def.snap);
        const double room = viewport - padding_start - padding_end;
        const int64_t middle = lines.first_after(offset - aligned_offset(0, 0, align, 0, room));
        double best = direction < 0 ? scroller.low() : scroller.high();
        for (int64_t line = middle - 2; line <= middle + 2; ++line) {
            const double point = std::clamp(offset_for(lines.nearest(line), align), scroller.low(), scroller.high());
            best = views::is_better_snap(point, best, offset, direction) ? point : best;
        }
        return best;
    }

    /// The first row that the user saw, if it is still in view, and otherwise the first in view.
    Spot anchor() const {
        return seen.row < count && is_in_view(line_of(seen)) ? seen : spot_of(first_after(scroller.offset()));
    }

    Hold hold(Spot spot) const {
        const bool sticks = def.stick_to_end && is_at_end() && scroller.motion() != Scroller::Motion::Held;
        return {spot, spot.row < count ? start(line_of(spot)) : 0, sticks};
    }
    Hold hold() const { return hold(count == 0 ? Spot{} : anchor()); }

    /// After a jump to either end, the rows that are measured there must not push the view off it.
    Hold hold_for_resize() const {
        if (!def.loop && scroller.offset() <= scroller.low()) {
            return hold({0});
        }
        Hold result = hold();
        result.is_end |= result.spot.row != seen.row && scroller.motion() == Scroller::Motion::Still && is_at_end();
        return result;
    }

    /// Holds the first row in view that the edit leaves alone, or else hands the anchor's place to the next row.
    Hold hold_for(const RowEdit& edit) const {
        Hold result = hold();
        const uint32_t row = result.spot.row;
        const uint32_t after = edit.first + edit.count;
        if (edit.kind != RowEdit::Kind::Insert && edit.first <= row && row < after) {
            const Spot next = after < count ? Spot{after, result.spot.lap} : Spot{};
            result = next.row != no_row && is_in_view(line_of(next)) ? hold(next) : result;
            result.spot = next;
        }
        result.spot.row = edit.renumber(result.spot.row);
        return result;
    }

    void restore(const Hold& held) {
        is_stale = true;
        const double shift = held.spot.row < count ? start(line_of(held.spot)) - held.start : 0;
        const double spare = content_size() - viewport;
        if (def.loop && count != 0) {
            scroller.set_range(-loop_reach, loop_reach, viewport, shift);
        } else {
            const double low = def.pack_at_end ? std::min(spare, 0.0) : 0;
            scroller.set_range(low, spare, viewport, shift);
        }

        // Amid edits the host's data has other rows than these, so aiming past a header waits for find_headers.
        const bool can_aim = !was_edited || sections() == nullptr;
        if (goal && goal->command == scroller.commands()) {
            if (can_aim) {
                scroller.correct(aim(*goal));
            }
        } else if (held.is_end) {
            scroller.correct(scroller.high());
        } else if (can_aim && def.snap && scroller.motion() == Scroller::Motion::Gliding) {
            scroller.correct(snap(scroller.target(), 0));
        }
    }

    /// Nearest becomes Start or End as soon as it has to move, so that later sizes leave the row at that edge.
    double aim(Goal& at) const {
        if (at.spot.row >= count) {
            return def.loop ? scroller.target() : scroller.high();
        }
        const int64_t line = line_of(at.spot);
        const double offset = offset_for(line, at.align);
        if (at.align == ScrollAlign::Nearest && offset != scroller.target()) {
            at.align = offset == offset_for(line, ScrollAlign::Start) ? ScrollAlign::Start : ScrollAlign::End;
        }
        return offset;
    }

    void go_to(Goal next, Pace pace) {
        scroller.scroll_to(aim(next), pace);
        next.command = scroller.commands();
        goal = next;
    }

    /// Adds or removes lines at `row`, until there are as many as the rows take.
    void fit_lines(uint32_t row) {
        const uint32_t wanted = lanes.lines_for(count);
        const uint32_t kept = std::min(wanted, lines.count());
        lines.splice(lanes.lines_for(row), lines.count() - kept, wanted - kept);
    }

    void remake_lines() {
        find_headers();
        lines.splice(0, lines.count(), lanes.lines_for(count));
    }

    void splice(const RowEdit& edit) {
        count = edit.kind == RowEdit::Kind::Insert ? count + edit.count : count - edit.count;
        lanes.renumber(edit);
        fit_lines(edit.first);
    }

    void apply(const RowEdit& edit) {
        was_edited = true;
        if (edit.kind != RowEdit::Kind::Move) {
            splice(edit);
        } else if (lanes.count() == 1 || lanes.has_headers()) {
            const float size = lines.size(lanes.line_of(edit.first));
            splice({RowEdit::Kind::Remove, edit.first});
            splice({RowEdit::Kind::Insert, edit.to});
            if (def.variable && lanes.count() == 1) {
                lines.set_sizes(edit.to, {&size, 1});
            }
        }
    }

    /// Also finds how far the offset can go before the answer changes.
    void list_rows() {
        shown.clear();
        is_stale = false;
        same_from = -infinity;
        same_to = infinity;
        if (count == 0 || viewport == 0) {
            return;
        }
        const double top = scroller.offset() - def.overscan;
        const double bottom = scroller.offset() + viewport + def.overscan;
        // Keeps the offsets at which `edge` of a line stays on the same side of `border`.
        const auto watch = [&](double edge, double border) {
            const double crossing = edge - border + scroller.offset();
            same_from = edge <= border ? std::max(same_from, crossing) : same_from;
            same_to = edge >= border ? std::min(same_to, crossing) : same_to;
        };

        int64_t line = first_after(top);
        double at = start(line);
        std::span<const float> sizes;
        if (def.loop || line > 0) {
            watch(at - lines.gap(), top);
        }
        for (; (def.loop || line < lines.count()) && shown.size() + lanes.count() <= max_shown_rows; ++line) {
            watch(at, bottom);
            if (at >= bottom) {
                break;
            }
            sizes = sizes.size() > 1 ? sizes.subspan(1) : lines.sizes_from(line);
            const float size = sizes[0];
            watch(at + size, top);
            const uint32_t first = spot_of(line).row;
            const uint32_t end = end_of(lines.within_lap(line));
            for (uint32_t row = first; at + size > top && row < end; ++row) {
                shown.push_back({row, row - first, at, size});
            }
            at += size + lines.gap();
        }
        listed_at = scroller.offset();
    }

    WindowDef def;
    views::Lines lines;
    Scroller scroller;
    uint32_t count = 0;
    views::Lanes lanes;
    bool was_edited = false; ///< Since the headers were found.
    float viewport = 0;
    float padding_start = 0;
    float padding_end = 0;
    Spot seen;
    std::optional<Goal> goal;

    Array<ShownRow> shown;
    bool is_stale = true;
    double listed_at = 0;
    double same_from = 0; ///< `shown` holds for offsets strictly between these.
    double same_to = 0;
};

ListWindow::ListWindow(const WindowDef& def)
    : state_(std::pmr::polymorphic_allocator<>(def.memory).new_object<State>(def)) {}

ListWindow::~ListWindow() {
    std::pmr::polymorphic_allocator<>(state_->def.memory).delete_object(state_);
}

void ListWindow::set_viewport(float size, float padding_start, float padding_end) {
    State& state = *state_;
    const auto padding = [&](float length) { return state.def.loop ? 0 : views::exact_length(length, 0); };
    const std::array next{views::exact_length(size, 0), padding(padding_start), padding(padding_end)};
    if (next == std::array{state.viewport, state.padding_start, state.padding_end}) {
        return;
    }
    Hold held = state.hold();
    if (!state.def.loop && offset() <= state.scroller.low()) {
        held.spot = {};
    }
    state.viewport = next[0];
    state.padding_start = next[1];
    state.padding_end = next[2];
    state.restore(held);
}

void ListWindow::set_lanes(uint32_t lanes) {
    State& state = *state_;
    lanes = std::clamp(lanes, 1U, max_lanes);
    if (lanes != state.lanes.count()) {
        const Hold held = state.hold();
        state.seen = held.spot;
        state.lanes.set_count(lanes);
        state.remake_lines();
        state.restore(held);
    }
}

uint32_t ListWindow::lanes() const {
    return state_->lanes.count();
}

void ListWindow::set_row_size(float size) {
    State& state = *state_;
    const float old_size = state.lines.usual_size();
    if (views::exact_length(size, min_row_size) == old_size) {
        return;
    }
    Hold held = state.hold();
    state.lines.set_usual_size(size);
    // As large a share of the row stays hidden, so that it cannot shrink out of view.
    if (!state.def.variable && held.start < offset()) {
        held.start =
            offset() -
            views::exact_length(static_cast<float>(offset() - held.start) * (state.lines.usual_size() / old_size), 0);
    }
    state.restore(held);
}

uint32_t ListWindow::count() const {
    return state_->count;
}

bool ListWindow::edit(const RowEdit& edit) {
    State& state = *state_;
    const bool is_valid = edit.kind == RowEdit::Kind::Insert ? edit.count <= state.most_rows() - state.count
                          : edit.kind == RowEdit::Kind::Remove
                              ? edit.count <= state.count - edit.first
                              : edit.count == 1 && std::max(edit.first, edit.to) < state.count;
    if (edit.first > state.count || !is_valid) {
        return false;
    }
    const Hold held = state.hold_for(edit);
    state.apply(edit);
    state.seen = held.spot;
    if (state.goal && state.goal->spot.row != no_row) {
        state.goal->spot.row = edit.renumber(state.goal->spot.row);
        state.goal = state.goal->spot.row != no_row ? state.goal : std::nullopt;
    }
    state.restore(held);
    return true;
}

bool ListWindow::resize(uint32_t first, std::span<const float> sizes) {
    State& state = *state_;
    uint32_t line = state.lanes.line_of(first);
    if (!state.def.variable || first >= state.count || sizes.size() > state.lines.count() - line) {
        return false;
    }
    if (sizes.size() == 1 && views::exact_length(sizes[0], min_row_size) == state.lines.size(line)) {
        return true;
    }
    const Hold held = state.hold_for_resize();
    std::array<float, 256> exact;
    while (!sizes.empty()) {
        const size_t run = std::min(sizes.size(), exact.size());
        std::ranges::transform(sizes.first(run), exact.begin(),
                               [](float size) { return views::exact_length(size, min_row_size); });
        state.lines.set_sizes(line, std::span(exact).first(run));
        line += static_cast<uint32_t>(run);
        sizes = sizes.subspan(run);
    }
    // The same row must hold through a run of resizes, though one of them brings another row into view.
    state.seen = held.is_end ? state.seen : held.spot;
    state.restore(held);
    return true;
}

bool ListWindow::reset(uint32_t count, uint32_t row, double position, std::span<const ShownRow> known) {
    State& state = *state_;
    if (count > state.most_rows()) {
        return false;
    }
    Hold held = state.hold({});
    held.spot = state.seen = {row};
    held.start = offset() + position;
    if (state.goal && state.goal->spot.row >= count && state.goal->spot.row != no_row) {
        state.goal.reset();
    }
    state.count = count;
    state.remake_lines();
    for (const ShownRow& each : known) {
        if (state.def.variable && each.row < count) {
            const float size = views::exact_length(each.size, min_row_size);
            state.lines.set_sizes(state.lanes.line_of(each.row), {&size, 1});
        }
    }
    state.restore(held);
    return true;
}

double ListWindow::row_start(uint32_t row) const {
    return row < count() ? state_->start(line_of(row)) : 0;
}

float ListWindow::row_size(uint32_t row) const {
    return row < count() ? state_->lines.size(line_of(row)) : 0;
}

uint32_t ListWindow::row_at(double position) const {
    if (count() == 0 || std::isnan(position)) {
        return no_row;
    }
    const double reach = state_->def.loop ? 2 * loop_reach : content_size();
    return state_->spot_of(state_->first_after(std::clamp(position, -reach, reach))).row;
}

uint32_t ListWindow::line_of(uint32_t row) const {
    return state_->lanes.line_of(row);
}

uint32_t ListWindow::row_in(uint32_t line, uint32_t lane) const {
    if (line >= state_->lines.count()) {
        return no_row;
    }
    const uint32_t first = state_->lanes.first_row(line);
    return first + std::min(lane, state_->end_of(line) - first - 1);
}

bool ListWindow::spans(uint32_t row) const {
    return state_->lanes.is_header(row);
}

double ListWindow::content_size() const {
    return state_->content_size();
}

Scroller& ListWindow::scroller() {
    return state_->scroller;
}

const Scroller& ListWindow::scroller() const {
    return state_->scroller;
}

bool ListWindow::scroll_to_row(uint32_t row, ScrollAlign align, Pace pace) {
    State& state = *state_;
    if (row >= state.count) {
        return false;
    }
    find_headers();
    Spot spot{row};
    if (state.def.loop) {
        const double ahead =
            state.scroller.target() -
            state.offset_for(state.line_of(spot), align == ScrollAlign::Nearest ? ScrollAlign::Center : align);
        spot.lap = static_cast<int64_t>(std::floor(ahead / (state.lines.length() + state.lines.gap()) + 0.5));
    }
    state.go_to({spot, align}, pace);
    return true;
}

void ListWindow::scroll_to_end(Pace pace) {
    state_->go_to({}, pace);
}

bool ListWindow::is_at_end() const {
    return state_->is_at_end();
}

void ListWindow::find_headers() {
    State& state = *state_;
    if (!state.was_edited || state.sections() == nullptr) {
        return;
    }
    const Hold held = state.hold();
    if (const uint32_t changed = state.find_headers(); changed != no_row) {
        state.fit_lines(changed);
        state.seen = held.spot;
    }
    state.restore(held);
}

std::span<const ShownRow> ListWindow::rows() {
    find_headers();
    if (has_changed()) {
        state_->list_rows();
    }
    return state_->shown;
}

bool ListWindow::has_changed() const {
    const State& state = *state_;
    const double now = offset();
    return state.is_stale || (now != state.listed_at && (now <= state.same_from || now >= state.same_to));
}

ShownRow ListWindow::sticky() const {
    const State& state = *state_;
    if (state.def.sections == nullptr || state.count == 0) {
        return {};
    }
    const uint32_t top = row_at(offset());
    const uint32_t header = state.header_of(top);
    if (header == no_row || row_start(header) >= offset()) {
        return {};
    }
    const float size = row_size(header);
    const double reach = size + state.lines.gap();
    double start = offset();
    for (uint32_t row = top + 1; row < state.count && row_start(row) < start + reach; ++row) {
        if (state.header_of(row) == row) {
            start = row_start(row) - reach;
        }
    }
    return {header, 0, start, size};
}

void ListWindow::present() {
    State& state = *state_;
    if (state.viewport == 0 || state.count == 0) {
        return;
    }
    if (state.scroller.motion() != Scroller::Motion::Gliding) {
        state.goal.reset();
    }
    // A row stays the anchor while it is in the top line, so that a grid does not creep as its lanes change.
    const int64_t top = state.first_after(offset());
    if (state.seen.row >= state.count || state.line_of(state.seen) != top) {
        state.seen = state.spot_of(top);
    }
}

} // namespace gesso
