#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>

namespace gesso::views {

/// A sequence of sizes with its running sums. Reading or editing n neighbours takes time n + log(count).
///
/// It is a treap of blocks that are at least half full, so an entry takes from 5 to 10 bytes.
class SizeTree {
public:
    explicit SizeTree(std::pmr::memory_resource* memory) : memory_(memory) {}
    SizeTree(const SizeTree&) = delete;
    SizeTree& operator=(const SizeTree&) = delete;
    ~SizeTree() { destroy(root_); }

    uint32_t count() const;
    /// The entry at `index`, and as many after it as are stored with it.
    std::span<const float> sizes_from(uint32_t index) const;
    /// Of the entries before `index`, which may be count().
    double sum_before(uint32_t index) const;
    /// The entry that holds `position` when each is followed by `gap`, or the nearest. There must be one.
    uint32_t find(double position, double gap) const;

    /// Allocates nothing.
    void set(uint32_t first, std::span<const float> sizes);
    /// Puts `added` entries of one size in the place of `removed` others.
    void splice(uint32_t first, uint32_t removed, uint32_t added, float size);

    struct Block;

private:
    Block* new_block(Block*& spares);
    void destroy(Block* block);

    std::pmr::memory_resource* memory_;
    Block* root_ = nullptr;
    uint32_t random_ = 1;
};

} // namespace gesso::views
