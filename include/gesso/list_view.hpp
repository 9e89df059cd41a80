#pragma once

#include "gesso/list_window.hpp"
#include "gesso/scroll_view.hpp"

namespace gesso {

/// Names a row for as long as it lives, wherever it moves. The host chooses keys and keeps them with its data.
enum class RowKey : uint64_t {};

/// The host's rows. These functions may edit the cell that they are given, but must not edit or destroy the list.
class ListSource : public Sections {
public:
    /// Builds what a cell of this kind holds. The list then sets the cell's placement, size and offset.
    virtual void create(NodeId cell, uint32_t kind) = 0;
    /// Makes a cell show a row. It may have shown any other row of the same kind.
    virtual void bind(NodeId cell, uint32_t row) = 0;

    /// Rows share cells only with rows of their kind.
    virtual uint32_t kind_of(uint32_t /*row*/) const { return 0; }
    /// For Sizing::Given.
    virtual float size_of(uint32_t /*row*/) const { return 0; }
    /// For ListDef::sticky_headers.
    uint32_t header_of(uint32_t /*row*/) const override { return no_row; }
    /// For edits by key, and reload(). Override both or neither; row_of gives no_row for a key that is gone.
    virtual RowKey key_of(uint32_t row) const { return RowKey{row}; }
    virtual uint32_t row_of(RowKey key) const { return key < RowKey{no_row} ? static_cast<uint32_t>(key) : no_row; }

protected:
    ~ListSource() = default;
};

enum class Sizing : uint8_t {
    Fixed,    ///< Every row has ListDef::row_size.
    Given,    ///< That is an estimate until the row is bound, when ListSource::size_of is asked.
    Measured, ///< That is an estimate until the row is bound. Its cell hugs, and is followed as it changes.
};

struct ListDef {
    /// It must not hug. Its padding scrolls with the rows, and its gap lies between them.
    Style style{.width = fill(), .height = fill()};
    Axis axis = Axis::Vertical;
    uint32_t count = 0;
    Sizing sizing = Sizing::Fixed;
    float row_size = 32;    ///< The default stands in for one that is not above 0.
    float rows_in_view = 0; ///< If above 0, the row size follows the view so that this many rows fill it.

    float overscan = 0; ///< Rows this near the view have cells too, for content that overflows them.
    bool sticky_headers = false;
    bool loop = false;
    bool stick_to_end = false;
    bool pack_at_end = false;
    /// NearStart and NearEnd are raised when no more than this many rows lie beyond the view, and again after the list
    /// has grown or been scrolled away.
    std::optional<uint32_t> load_margin = 10;
    Timing shift = at_once; ///< How cells go to their new places after an edit.

    Scrollbars scrollbars = Scrollbars::WhenNeeded;
    std::optional<ScrollAlign> snap;
    ScrollFeel feel;
};

/// How a grid divides its breadth. In a horizontal grid the columns lie on their sides.
struct Columns {
    uint32_t count = 0;   ///< 0 for as many as fit.
    float min_width = 96; ///< For as many as fit. Columns share out the rest.
    float aspect = 0;     ///< If above 0, the row size follows so that a cell's width over its height is this.
};

/// A list of any length that has nodes only for the rows in view. Cells are rebound as it scrolls, and never removed
/// or hidden. Change the data, then tell the list before the next frame; what is in view stays where it is.
class ListView : public Scrollable {
public:
    /// `source` must outlive the list.
    ListView(Views& views, NodeId parent, ListSource& source, const ListDef& def = {});

    uint32_t count() const { return window_.count(); }

    // Edits. They fail as ListWindow's do, and from inside ListSource's functions.

    bool insert(uint32_t first, uint32_t count = 1) { return edit({RowEdit::Kind::Insert, first, count}); }
    bool remove(uint32_t first, uint32_t count = 1) { return edit({RowEdit::Kind::Remove, first, count}); }
    bool move(uint32_t from, uint32_t to) { return edit({RowEdit::Kind::Move, from, 1, to}); }
    /// Replaces estimates, as ListWindow::resize does. For a row in view the source or the cell has the last word.
    bool resize(uint32_t row, float size) { return window_.resize(row, size); }
    bool resize(uint32_t first, std::span<const float> sizes) { return window_.resize(first, sizes); }
    /// Has the rows that have cells bound again.
    void refresh(uint32_t first = 0, uint32_t count = no_row);

    // The same by key. The source must know the key: call insert after changing the data, remove and move before.

    bool insert(RowKey key) { return insert(source_.row_of(key)); }
    bool remove(RowKey key) { return remove(source_.row_of(key)); }
    bool move(RowKey key, uint32_t to) { return move(source_.row_of(key), to); }
    bool resize(RowKey key, float size) { return resize(source_.row_of(key), size); }
    void refresh(RowKey key) { refresh(source_.row_of(key), 1); }
    /// After any change at all, such as a sort or a filter. The first key in view that is left keeps its place, cells
    /// follow their keys and are bound again, and rows out of view go back to the estimated size.
    bool reload(uint32_t count);

    // Scrolling

    bool scroll_to_row(uint32_t row, ScrollAlign align = ScrollAlign::Start, Pace pace = Pace::Instant) {
        return window_.scroll_to_row(row, align, pace);
    }
    void scroll_to_end(Pace pace = Pace::Instant) { window_.scroll_to_end(pace); }
    Scroller& scroller() { return window_.scroller(); }
    double offset() const { return window_.offset(); }
    const ListWindow& window() const { return window_; }
    /// Scrolls to a row, and in the next frame gives the focus to the first node of its cell that takes it.
    bool focus_row(uint32_t row);

    // Cells

    /// No node if the row is not in view.
    NodeId cell_of(uint32_t row) const;
    /// The row that is shown by the cell around `node`, or no_row.
    uint32_t row_of(NodeId node) const;
    size_t cell_count() const { return cells_.size(); }

    // The virtual functions are inline for the same reason as View's.
    bool handle(const Event& event) override { return steer_focus(event) || Scrollable::handle(event); }

protected:
    ListView(Views& views, NodeId parent, ListSource& source, const ListDef& def, const Columns& columns);

    bool arrange() override { return arrange_cells(); }
    void present() override { present_cells(); }

private:
    static constexpr uint32_t no_cell = UINT32_MAX;
    /// How far the view may get from origin_. Floats of this size are exact to a thousandth.
    static constexpr double max_drift = 8192;

    struct Cell {
        NodeId node;
        uint32_t kind = 0;
        uint32_t row = no_row;
        RowKey key{};
        Vec2 position; ///< Within its parent, from where reading starts.
        Vec2 size{-1, -1};
        bool is_stale = false; ///< It must be bound again.
        bool is_new = false;   ///< It has come to its row in this frame.
        bool is_parked = false;
        bool is_pinned = false; ///< It serves as a sticky header, and lies outside the content.
    };

    /// A row that is to have the focus once it has a cell.
    struct FocusRequest {
        uint32_t row = no_row;
        Key arrow = Key::Down; ///< Where to look next if nothing in the row takes the focus.
        uint32_t tries = 0;
    };

    // list_view.cpp
    bool edit(const RowEdit& edit);
    bool arrange_cells();
    void present_cells();
    void fit_view();
    float wanted_size(const Cell& cell, float known) const;
    void size_rows();
    void raise_near_ends();

    // list_cells.cpp
    void assign_cells();
    void keep_cells();
    bool is_lost(const Cell& cell) const;
    NodeId create_cell(uint32_t kind, bool is_pinned);
    uint32_t spare_cell(uint32_t kind, bool is_pinned);
    void bind(uint32_t index, uint32_t row);
    void place(Cell& cell, const ShownRow& row, double origin);
    void move_cell(Cell& cell, Vec2 position, const Timing& timing);
    void park(Cell& cell);
    void retire(uint32_t index);
    void park_strays();
    bool pin_header();
    bool move_content();

    // list_focus.cpp
    void reveal(NodeId target) override { reveal_row(row_of(target)); }
    void reveal_row(uint32_t row);
    bool steer_focus(const Event& event);
    void take_focus_from(const Cell& cell);
    Key arrow_along(int sign) const;
    bool move_focus(Key key);
    void request_focus(uint32_t row, Key arrow, uint32_t tries);
    uint32_t row_beyond(uint32_t row, Key arrow) const;
    bool grant_focus();

    ListSource& source_;
    ListDef def_;
    Columns columns_;
    int axis_;
    ListWindow window_;

    std::pmr::vector<Cell> cells_;
    std::pmr::vector<uint32_t> shown_cells_; ///< One for each of `shown_`.
    std::pmr::vector<uint32_t> spare_cells_;
    std::span<const ShownRow> shown_;
    uint32_t pinned_ = no_cell;
    bool needs_assigning_ = true;
    bool was_assigned_ = false; ///< In this frame.
    bool was_edited_ = false;
    bool is_in_source_ = false;

    /// The point of the list at which the content node starts. It follows the view, so that floats stay exact.
    double origin_ = 0;
    float content_position_ = 0;
    Vec2 view_size_;
    Edges padding_;
    float lane_size_ = 0;

    uint32_t focus_row_ = no_row; ///< Where the keys carry on from, once the focused cell has scrolled away.
    bool has_borrowed_focus_ = false;
    FocusRequest focus_request_;
    std::array<bool, 2> was_near_{};
};

/// A ListView whose rows stand side by side in columns.
class GridView final : public ListView {
public:
    GridView(Views& views, NodeId parent, ListSource& source, const ListDef& def = {}, const Columns& columns = {});
};

} // namespace gesso
