#pragma once

#include "gesso/id.hpp"
#include "gesso/style.hpp"

#include <memory_resource>
#include <span>
#include <string_view>

namespace gesso {

class Tree;
namespace layout {
class Engine;
}

struct Measurement {
    Vec2 size;
    float baseline = unset; ///< Of the first line, from the top. Unset means the bottom.
};

/// Gives the size of content whose height depends on its width, such as wrapped text.
class Measurer {
public:
    /// `max_width` is the room inside the node's padding, or `unbounded` to ask for the natural size. Answers are
    /// kept until Layout::content_changed, and a width that holds the natural size is taken to give the natural size.
    virtual Measurement measure(NodeId node, float max_width) = 0;

protected:
    ~Measurer() = default;
};

/// The children that a CustomLayout places: those that are neither absolute nor collapsed.
class CustomChildren {
public:
    virtual size_t count() const = 0;
    virtual NodeId id(size_t child) const = 0;
    /// Sizes a child by its own units, as if `room` were its cell, and returns the size with its margins. On an
    /// unbounded axis Fill hugs. The first call for a child decides; one that is never sized gets unbounded room.
    virtual Vec2 size(size_t child, Vec2 room) = 0;
    /// Puts the top left of the child's margins at `position`, measured from inside the container's padding.
    virtual void place(size_t child, Vec2 position) = 0;

protected:
    ~CustomChildren() = default;
};

/// An arrangement of the host's own. It runs once to place the children and, where the container hugs, earlier to
/// measure, so it must give the same answer to the same question until Layout::content_changed.
class CustomLayout {
public:
    /// `room` is the space inside the padding, `unbounded` on an axis that is being measured. Returns the space used.
    virtual Vec2 arrange(NodeId container, Vec2 room, CustomChildren& children) = 0;

protected:
    ~CustomLayout() = default;
};

/// One piece of work that a solve was asked for.
struct Dirtied {
    enum class Phase : uint8_t {
        Measure,    ///< Find the node's content size.
        Distribute, ///< Size and place its children.
        Place,      ///< Size and place this node alone: it is absolute, or the root.
        Move,       ///< Apply its offset and snapping.
    };
    enum class Reason : uint8_t { Style, Content, Children, ChildSize, OwnSize, Inherited, Viewport };

    NodeId node;
    NodeId cause; ///< The node that was edited, or whose new size passed the change on.
    Phase phase;
    Reason reason;
};

/// What the last solve did.
struct LayoutCounts {
    uint32_t measured = 0;
    uint32_t distributed = 0;
    uint32_t measurer_calls = 0;
};

/// A tree of nodes and their rectangles. Edit it at any time, then solve(), which redoes only what the edits touch.
///
/// A stale id is harmless: an edit does nothing and returns false or no node, and a query returns a default. So are
/// edits made from inside a callback. Use a Layout from one thread at a time.
class Layout {
public:
    static constexpr uint32_t at_end = UINT32_MAX;

    /// Starts with a root that hugs. `memory` must outlive the layout.
    explicit Layout(std::pmr::memory_resource* memory = std::pmr::new_delete_resource());
    Layout(const Layout&) = delete;
    Layout& operator=(const Layout&) = delete;
    ~Layout();

    // Hierarchy

    NodeId root() const { return {0, 1}; }
    /// Makes room for this many nodes in all, so that building them copies nothing.
    void reserve(size_t nodes);
    /// Adds a child. A position past the last child appends.
    NodeId add(NodeId parent, const Style& style = {}, uint32_t position = at_end);
    /// Removes the node and all below it. Fails for the root.
    bool remove(NodeId node);
    /// Makes `node` child number `position` of `parent`. Fails if `parent` is the node or lies below it.
    bool move(NodeId node, NodeId parent, uint32_t position = at_end);

    bool contains(NodeId node) const;
    size_t node_count() const;
    NodeId parent(NodeId node) const;
    uint32_t child_count(NodeId node) const;
    NodeId child(NodeId node, uint32_t position) const;
    /// The node after this one, parents before children, starting from root(). No node after the last.
    NodeId next(NodeId node) const;

    bool set_name(NodeId node, std::string_view name);
    /// Valid until the next set_name or remove.
    std::string_view name(NodeId node) const;
    /// The first node with this name, by a search of the whole tree.
    NodeId find(std::string_view name) const;

    // Intent. Setting what is already set dirties nothing.

    bool set_style(NodeId node, const Style& style);
    Style style(NodeId node) const;
    /// Quicker than set_style, for what changes most.
    bool set_width(NodeId node, Size width);
    bool set_height(NodeId node, Size height);
    bool set_content(NodeId node, Vec2 content);
    bool set_offset(NodeId node, Vec2 offset);

    /// A grid's tracks, as in "120 25% auto 2fr minmax(80, 1fr) repeat(3, 1fr)". Fails, and changes nothing, where
    /// track_list_error finds a fault.
    bool set_columns(NodeId node, std::string_view tracks);
    bool set_rows(NodeId node, std::string_view tracks);
    /// As they were set. Valid until the next edit.
    std::string_view columns(NodeId node) const;
    std::string_view rows(NodeId node) const;

    /// The measurer takes the place of `content` and must outlive its use. Null removes it.
    bool set_measurer(NodeId node, Measurer* measurer);
    /// Also makes the node's arrangement Custom. `custom` must outlive its use. Null removes it.
    bool set_custom_layout(NodeId node, CustomLayout* custom);
    CustomLayout* custom_layout(NodeId node) const;
    /// Says that the node's measurer or custom layout would now answer differently.
    bool content_changed(NodeId node);

    /// What the root's Fill and Percentage refer to. Unbounded at first, where Fill hugs.
    void set_viewport(Vec2 size);
    Vec2 viewport() const;
    /// Rounds every edge to a whole pixel in absolute coordinates, at this many pixels a unit. 0 turns it off.
    void set_pixel_snapping(float pixels_per_unit);
    float pixel_snapping() const;

    // Results

    /// Brings every rectangle up to date, and returns the nodes whose rectangles changed within their parents, each
    /// once, parents before children. The list is valid until the next solve.
    std::span<const NodeId> solve();
    /// As of the last solve, from the parent's top left corner. All zeroes for a collapsed node.
    Rect rect(NodeId node) const;
    /// From the root's top left corner. Takes a step for each ancestor.
    Rect absolute_rect(NodeId node) const;
    /// As it lies on the screen: left and right change places under Direction::RightToLeft.
    Edges padding(NodeId node) const;
    /// Whether the node or an ancestor is collapsed.
    bool is_collapsed(NodeId node) const;
    /// By its own direction or the one that it inherits, as of the last solve.
    bool is_right_to_left(NodeId node) const;

    LayoutCounts counts() const;
    /// Starts or stops recording what edits dirty, and why.
    void set_tracing(bool on);
    /// While tracing: the work of the last solve, in the order in which it was asked for.
    std::span<const Dirtied> dirtied() const;

    /// For Gesso's later stages. Tree is not a public type.
    Tree& tree();
    const Tree& tree() const;

private:
    layout::Engine* engine_;
};

/// Says what is wrong with a track list, or nothing if it is valid.
std::string_view track_list_error(std::string_view tracks);

} // namespace gesso
