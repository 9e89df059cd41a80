#pragma once

#include "core/array.hpp"
#include "gesso/geometry.hpp"
#include "gesso/id.hpp"

#include <array>
#include <bit>
#include <cstddef>
#include <span>

namespace gesso {

/// The index part of a NodeId. Stages key their side tables by it, because it never changes while a node lives.
using NodeIndex = uint32_t;
inline constexpr NodeIndex no_node = UINT32_MAX;

/// How a later stage (the canvas) follows a tree that an earlier one (a solver) edits and lays out.
class TreeObserver {
public:
    virtual void node_inserted(NodeIndex node) = 0;
    /// Called once for the top of the subtree, while all of it is still there.
    virtual void removing_subtree(NodeIndex top) = 0;
    /// The node has a new parent or a new place among its siblings.
    virtual void node_moved(NodeIndex node, NodeIndex old_parent) = 0;
    /// These rectangles changed within their parents.
    virtual void rects_changed(std::span<const NodeId> nodes) = 0;
    /// The room that the node's padding leaves has changed, though its rectangle may not have.
    virtual void padding_changed(NodeIndex /*node*/) {}

protected:
    ~TreeObserver() = default;
};

/// The hierarchy, and each node's rectangle relative to its parent's top left corner.
///
/// Nodes are stored twice over. Links are found by node index and never move. What a solver reads child after child
/// (the rectangle and a row of the solver's own) is found by slot: the children of one parent hold consecutive slots,
/// in order. Any insert, remove or move may change any slot, so slots must not be kept across edits.
///
/// Functions that take a NodeIndex trust it; public entry points check ids with contains() first.
class Tree {
public:
    static constexpr NodeIndex root = 0;
    static constexpr uint32_t at_end = UINT32_MAX;

    struct Links {
        uint32_t generation; ///< Odd while the node lives.
        uint32_t slot;
        NodeIndex parent; ///< In a free entry, the next free one.
        uint32_t depth;   ///< In a free entry, no_node.
        uint32_t first_child_slot;
        uint32_t child_count;
        uint32_t child_capacity;
    };

    /// Starts with the root alone. Each slot gets `row_size` bytes for the solver, which the tree moves with the
    /// node and never reads or initialises.
    explicit Tree(std::pmr::memory_resource* memory = std::pmr::new_delete_resource(), size_t row_size = 0);

    std::pmr::memory_resource* memory() const { return memory_; }
    void set_observer(TreeObserver* observer) { observer_ = observer; }
    void reserve(size_t nodes);

    /// Adds a leaf with an empty rectangle. A position past the last child appends.
    NodeIndex insert(NodeIndex parent, uint32_t position = at_end);
    /// Removes a node other than the root, and all below it.
    void remove(NodeIndex node);
    /// Makes `node` child number `position` of `parent`, which must not lie in the node's own subtree.
    void move(NodeIndex node, NodeIndex parent, uint32_t position = at_end);

    /// A solver calls this after writing rectangles.
    void publish_rects(std::span<const NodeId> changed) const {
        if (observer_ != nullptr && !changed.empty()) {
            observer_->rects_changed(changed);
        }
    }

    void publish_padding(NodeIndex node) const {
        if (observer_ != nullptr) {
            observer_->padding_changed(node);
        }
    }

    uint32_t size() const { return size_; }
    /// Every node index is below this.
    uint32_t index_limit() const { return static_cast<uint32_t>(links_.size()); }
    bool contains(NodeId node) const {
        return node.index < links_.size() && links_[node.index].generation == node.generation &&
               (node.generation & 1) != 0;
    }
    NodeId id(NodeIndex node) const { return {node, links_[node].generation}; }

    const Links& links(NodeIndex node) const { return links_[node]; }
    NodeIndex parent(NodeIndex node) const { return links_[node].parent; }
    uint32_t depth(NodeIndex node) const { return links_[node].depth; }
    std::span<const NodeIndex> children(NodeIndex node) const {
        return {slot_nodes_.data() + links_[node].first_child_slot, links_[node].child_count};
    }
    uint32_t position_in_parent(NodeIndex node) const {
        return node == root ? 0 : links_[node].slot - links_[parent(node)].first_child_slot;
    }
    bool is_within(NodeIndex node, NodeIndex top) const;

    /// Walks the subtree of `top` in paint order, parents first, with no stack. Gives no_node after the last.
    NodeIndex next(NodeIndex node, NodeIndex top) const {
        return links_[node].child_count != 0 ? slot_nodes_[links_[node].first_child_slot] : skip(node, top);
    }
    /// As next(), but passes over the descendants of `node`.
    NodeIndex skip(NodeIndex node, NodeIndex top) const {
        for (; node != top; node = parent(node)) {
            if (position_in_parent(node) + 1 < links_[parent(node)].child_count) {
                return slot_nodes_[links_[node].slot + 1];
            }
        }
        return no_node;
    }

    const Rect& rect(NodeIndex node) const { return slot_rects_[links_[node].slot]; }
    Rect& rect(NodeIndex node) { return slot_rects_[links_[node].slot]; }

    /// The rectangle of a node that layout leaves out, with all below it. It reads as zeroes, yet its bits differ
    /// from any result, so that going in or out of layout always counts as a change.
    static constexpr Rect unplaced{-0.0F, -0.0F, -0.0F, -0.0F};
    bool is_placed(NodeIndex node) const {
        using Bits = std::array<uint32_t, 4>;
        return std::bit_cast<Bits>(rect(node)) != std::bit_cast<Bits>(unplaced);
    }

    // Columns by slot.
    const NodeIndex* slot_nodes() const { return slot_nodes_.data(); }
    Rect* slot_rects() { return slot_rects_.data(); }
    const Rect* slot_rects() const { return slot_rects_.data(); }
    template <class Row>
    Row* slot_rows() {
        assert(sizeof(Row) == row_size_);
        return reinterpret_cast<Row*>(slot_rows_.data());
    }
    template <class Row>
    const Row* slot_rows() const {
        assert(sizeof(Row) == row_size_);
        return reinterpret_cast<const Row*>(slot_rows_.data());
    }

private:
    uint32_t open_slot(NodeIndex parent, uint32_t position);
    void close_slot(NodeIndex parent, uint32_t slot);
    void grow_children(NodeIndex parent);
    void resize_slots(size_t count);
    void move_slots(uint32_t from, uint32_t to, uint32_t count);
    void compact();

    std::pmr::memory_resource* memory_;
    TreeObserver* observer_ = nullptr;
    size_t row_size_;
    uint32_t size_ = 1;
    NodeIndex first_free_ = no_node;
    Array<Links> links_;
    Array<NodeIndex> slot_nodes_; ///< A slot that is not in use may hold any index.
    Array<Rect> slot_rects_;      ///< This and the rows are as long as slot_nodes_ has capacity, to spare checks.
    Array<std::byte> slot_rows_;
};

inline NodeIndex Tree::insert(NodeIndex parent, uint32_t position) {
    // Most children are appended to the block that ends the slots, which grows in place.
    Links& block = links_[parent];
    const uint32_t child_depth = block.depth + 1;
    auto slot = static_cast<uint32_t>(slot_nodes_.size());
    if (position >= block.child_count && block.first_child_slot + block.child_count == slot &&
        slot < slot_rects_.size()) {
        slot_nodes_.extend_reserved(1);
        block.child_capacity = ++block.child_count;
    } else {
        slot = open_slot(parent, position);
    }
    NodeIndex node = first_free_;
    uint32_t generation = 1;
    if (node != no_node) {
        first_free_ = links_[node].parent;
        generation = links_[node].generation + 1;
    } else {
        node = index_limit();
        links_.extend(1);
    }
    links_[node] = {.generation = generation, .slot = slot, .parent = parent, .depth = child_depth};
    slot_nodes_[slot] = node;
    slot_rects_[slot] = {};
    ++size_;
    if (observer_ != nullptr) [[unlikely]] {
        observer_->node_inserted(node);
    }
    return node;
}

} // namespace gesso
