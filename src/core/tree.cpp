#include "core/tree.hpp"

namespace gesso {

namespace {

/// Holds a node's rectangle and row while it moves between parents.
constexpr uint32_t spare_slot = 1;
constexpr uint32_t first_child_slot = 2;

} // namespace

Tree::Tree(std::pmr::memory_resource* memory, size_t row_size)
    : memory_(memory), row_size_(row_size), links_(memory), slot_nodes_(memory), slot_rects_(memory),
      slot_rows_(memory) {
    reserve(64);
    links_.push_back({.generation = 1, .slot = 0, .parent = no_node});
    resize_slots(first_child_slot);
    slot_nodes_[0] = root;
    slot_rects_[0] = {};
}

void Tree::reserve(size_t nodes) {
    links_.reserve(nodes);
    const size_t slots = nodes + nodes / 4;
    slot_nodes_.reserve(slots);
    resize_slots(slot_nodes_.size());
}

void Tree::resize_slots(size_t count) {
    slot_nodes_.resize_for_overwrite(count);
    const size_t capacity = slot_nodes_.capacity();
    if (slot_rects_.size() != capacity) {
        slot_rects_.reserve(capacity);
        slot_rects_.resize_for_overwrite(capacity);
        slot_rows_.reserve(capacity * row_size_);
        slot_rows_.resize_for_overwrite(capacity * row_size_);
    }
}

void Tree::remove(NodeIndex node) {
    assert(node != root);
    if (observer_ != nullptr) {
        observer_->removing_subtree(node);
    }
    close_slot(parent(node), links_[node].slot);

    // Last child first, so that a parent's shrinking count is all the stack there is.
    for (NodeIndex current = node;;) {
        Links& entry = links_[current];
        if (entry.child_count != 0) {
            current = slot_nodes_[entry.first_child_slot + --entry.child_count];
            continue;
        }
        const NodeIndex above = entry.parent;
        entry.slot = entry.depth = no_node;
        // An index whose generation wraps is retired, or a very old id would come back to life.
        if (++entry.generation != 0) {
            entry.parent = std::exchange(first_free_, current);
        }
        --size_;
        if (current == node) {
            return;
        }
        current = above;
    }
}

void Tree::move(NodeIndex node, NodeIndex parent, uint32_t position) {
    assert(!is_within(parent, node));
    const NodeIndex old_parent = links_[node].parent;
    const uint32_t old_slot = links_[node].slot;
    move_slots(old_slot, spare_slot, 1);
    close_slot(old_parent, old_slot);
    move_slots(spare_slot, open_slot(parent, position), 1);
    links_[node].parent = parent;

    if (depth(node) != depth(parent) + 1) {
        for (NodeIndex below = node; below != no_node; below = next(below, node)) {
            links_[below].depth = depth(links_[below].parent) + 1;
        }
    }
    if (observer_ != nullptr) {
        observer_->node_moved(node, old_parent);
    }
}

bool Tree::is_within(NodeIndex node, NodeIndex top) const {
    while (depth(node) > depth(top)) {
        node = parent(node);
    }
    return node == top;
}

uint32_t Tree::open_slot(NodeIndex parent, uint32_t position) {
    Links& block = links_[parent];
    if (block.child_count == block.child_capacity) {
        grow_children(parent);
    }
    position = std::min(position, block.child_count);
    const uint32_t slot = block.first_child_slot + position;
    if (position != block.child_count) {
        move_slots(slot, slot + 1, block.child_count - position);
    }
    ++block.child_count;
    return slot;
}

void Tree::close_slot(NodeIndex parent, uint32_t slot) {
    // Shifting the shorter side makes removal cheap at both ends, which is where logs and queues remove.
    Links& block = links_[parent];
    const uint32_t before = slot - block.first_child_slot;
    const uint32_t after = --block.child_count - before;
    if (before < after) {
        move_slots(block.first_child_slot, block.first_child_slot + 1, before);
        ++block.first_child_slot;
        --block.child_capacity;
    } else {
        move_slots(slot + 1, slot, after);
    }
    if (block.child_count == 0) {
        block.first_child_slot = block.child_capacity = 0;
    }
}

/// A block at the end of the slots grows in place, so a row that is filled in one go has no slack. Any other block
/// moves to the end with room to double, and leaves a hole for compact().
inline void Tree::grow_children(NodeIndex parent) {
    Links& block = links_[parent];
    const uint32_t doubled = std::max(4U, 2 * block.child_count);
    if (slot_nodes_.size() + doubled > slot_nodes_.capacity() && slot_nodes_.size() > 2 * size_t{size_}) {
        compact();
    }
    const auto end = static_cast<uint32_t>(slot_nodes_.size());
    if (block.child_count == 0) {
        block.first_child_slot = end;
    }
    if (block.first_child_slot + block.child_capacity == end) {
        resize_slots(end + 1);
        ++block.child_capacity;
        return;
    }
    resize_slots(end + doubled);
    std::fill_n(slot_nodes_.data() + end, doubled, root);
    move_slots(block.first_child_slot, end, block.child_count);
    block.first_child_slot = end;
    block.child_capacity = doubled;
}

void Tree::move_slots(uint32_t from, uint32_t to, uint32_t count) {
    std::memmove(slot_nodes_.data() + to, slot_nodes_.data() + from, count * sizeof(NodeIndex));
    std::memmove(slot_rects_.data() + to, slot_rects_.data() + from, count * sizeof(Rect));
    if (row_size_ != 0) {
        std::memmove(slot_rows_.data() + to * row_size_, slot_rows_.data() + from * row_size_, count * row_size_);
    }
    for (uint32_t slot = to; slot < to + count; ++slot) {
        links_[slot_nodes_[slot]].slot = slot;
    }
}

/// Slides every block down over the holes, in place, so that a tree which is edited for ever allocates nothing.
void Tree::compact() {
    uint32_t end = first_child_slot;
    for (uint32_t slot = first_child_slot; slot < slot_nodes_.size();) {
        const Links& occupant = links_[slot_nodes_[slot]];
        if (occupant.slot != slot) {
            ++slot;
            continue;
        }
        Links& block = links_[occupant.parent];
        move_slots(slot, end, block.child_count);
        slot += block.child_count;
        block.first_child_slot = end;
        // A growing block keeps some slack, or its next child would move it and undo this work.
        block.child_capacity = std::min(block.child_capacity, block.child_count + block.child_count / 2);
        end += block.child_capacity;
    }
    resize_slots(end);
}

} // namespace gesso
