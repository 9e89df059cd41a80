#pragma once

#include "gesso/scroller.hpp"

#include <memory_resource>
#include <optional>
#include <span>

namespace gesso {

inline constexpr uint32_t no_row = UINT32_MAX;
inline constexpr uint32_t max_fixed_rows = 2'000'000'000;
inline constexpr uint32_t max_variable_rows = 100'000'000;
inline constexpr uint32_t max_shown_rows = 65'536;
inline constexpr uint32_t max_lanes = 1024;
/// A row's size is cut to these, and rounded to 1/65,536.
inline constexpr float min_row_size = 1.0F / 256;
inline constexpr float max_row_size = 1e6F;

/// Divides a list among headers that stick to the start of the viewport. Loops ignore it.
class Sections {
public:
    /// The last header that is not after `row`, or no_row.
    virtual uint32_t header_of(uint32_t row) const = 0;

protected:
    ~Sections() = default;
};

struct WindowDef {
    /// Must outlive the window, as must `sections`.
    std::pmr::memory_resource* memory = std::pmr::new_delete_resource();
    float row_size = 32;   ///< Along the axis. For variable rows it is the estimate, until resize() says better.
    bool variable = false; ///< Keeps a size for each row.
    float gap = 0;
    float overscan = 0;        ///< Rows this near the viewport are listed too.
    bool loop = false;         ///< The first row follows the last, without end. Padding is ignored.
    bool stick_to_end = false; ///< While the view is at the end, it stays there as the list grows.
    bool pack_at_end = false;  ///< A list that is shorter than the viewport stands at its end.
    /// Scrolling comes to rest with a row aligned like this, inside the padding.
    std::optional<ScrollAlign> snap;
    ScrollFeel feel;
    const Sections* sections = nullptr;
    /// With several lanes, each header takes a line of its own. Without this, a grid ignores `sections`.
    bool headers_span = false;
};

/// A row that needs a cell.
struct ShownRow {
    uint32_t row = no_row;
    uint32_t lane = 0; ///< Its column, in a grid that scrolls vertically.
    double start = 0;  ///< Within the content. Less the window's offset, it is the position in the viewport.
    float size = 0;
};

/// How an edit renumbers rows, for whoever holds row numbers of their own.
struct RowEdit {
    enum class Kind : uint8_t { Insert, Remove, Move };

    Kind kind = Kind::Insert;
    uint32_t first = 0;
    uint32_t count = 1; ///< A Move takes one row.
    uint32_t to = 0;    ///< For a Move: the row's number afterwards.

    /// The new number of `row`, or no_row if it is gone.
    uint32_t renumber(uint32_t row) const;
};

/// The arithmetic of a virtual list or grid: which rows are in view and where, as the list scrolls and changes. It
/// knows no nodes, so an adapter can drive a host's own cells with it. A frame goes:
///
///     window.advance(seconds);
///     do { /* bind window.rows(); measure them and call resize() */ } while (window.has_changed());
///     window.present();
///
/// Every edit leaves what is in view where it is. One that names a row outside the list, or would pass a limit, does
/// nothing and returns false.
class ListWindow {
public:
    explicit ListWindow(const WindowDef& def = {});
    ListWindow(const ListWindow&) = delete;
    ListWindow& operator=(const ListWindow&) = delete;
    ~ListWindow();

    // Shape

    /// The padding scrolls with the rows.
    void set_viewport(float size, float padding_start = 0, float padding_end = 0);
    /// Puts rows side by side, from 1 to max_lanes of them. They share one size, and a change forgets all sizes.
    void set_lanes(uint32_t lanes);
    uint32_t lanes() const;
    /// For variable rows, the estimate for those that are added later.
    void set_row_size(float size);

    // Rows. Edits take logarithmic time, and for variable rows a step more for each row added or removed.

    uint32_t count() const;
    bool edit(const RowEdit& edit);
    bool insert(uint32_t first, uint32_t count = 1) { return edit({RowEdit::Kind::Insert, first, count}); }
    bool remove(uint32_t first, uint32_t count = 1) { return edit({RowEdit::Kind::Remove, first, count}); }
    bool move(uint32_t from, uint32_t to) { return edit({RowEdit::Kind::Move, from, 1, to}); }
    /// Fails for fixed rows.
    bool resize(uint32_t row, float size) { return resize(row, {&size, 1}); }
    /// Sizes `first` and the rows after it; in a grid, a line of rows for each size.
    bool resize(uint32_t first, std::span<const float> sizes);
    /// Starts over with `count` rows of the estimated size. If `row` is one of them it is put at `position` in the
    /// viewport; otherwise the offset is kept. Variable rows in `known` have the sizes given there.
    bool reset(uint32_t count, uint32_t row = no_row, double position = 0, std::span<const ShownRow> known = {});

    /// Within the content, and in a loop within its first lap. 0 for a row outside the list.
    double row_start(uint32_t row) const;
    float row_size(uint32_t row) const;
    /// The first row that ends after this point of the content, else the last, or no_row in an empty list.
    uint32_t row_at(double position) const;
    /// Rows that stand side by side share a line.
    uint32_t line_of(uint32_t row) const;
    /// The row of a line that is nearest to `lane`, or no_row if there is no such line.
    uint32_t row_in(uint32_t line, uint32_t lane = 0) const;
    /// Whether the row is a header that takes all of several lanes.
    bool spans(uint32_t row) const;
    /// With the padding.
    double content_size() const;

    // Scrolling

    /// For dragging, the wheel and scrolling to an offset. The window sets its range.
    Scroller& scroller();
    const Scroller& scroller() const;
    double offset() const { return scroller().offset(); }
    /// Holds the row to its place through every resize, until it has arrived and been presented. It keeps clear of a
    /// sticky header, and goes the shorter way round a loop.
    bool scroll_to_row(uint32_t row, ScrollAlign align = ScrollAlign::Start, Pace pace = Pace::Instant);
    void scroll_to_end(Pace pace = Pace::Instant);
    /// Whether the view is at the end or gliding to it.
    bool is_at_end() const;

    // Frames

    void advance(float seconds) { scroller().advance(seconds); }
    /// If there has been an edit, asks where the headers now are. Edits never do; rows() and scroll_to_row() call this.
    void find_headers();
    /// The rows in view, in order; a short loop repeats them. Valid until the next call.
    std::span<const ShownRow> rows();
    /// Whether rows() may differ from its last answer. Most frames of scrolling change only the offset.
    bool has_changed() const;
    /// The header that has left its place to stay in view, where it now is. Its row is no_row if there is none.
    ShownRow sticky() const;
    /// Says that the user has seen these rows, so rows that are measured later must give way to them.
    void present();

private:
    struct State;

    State* state_;
};

} // namespace gesso
