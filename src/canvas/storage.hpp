#pragma once

#include "core/array.hpp"
#include "gesso/draw_list.hpp"

namespace gesso::canvas {

inline constexpr uint32_t none = UINT32_MAX;

/// Rows with stable indices, which are reused after a release.
template <class T>
class Pool {
public:
    explicit Pool(std::pmr::memory_resource* memory) : rows_(memory), free_(memory) {}

    uint32_t add(const T& value = {}) {
        if (free_.empty()) {
            *rows_.extend(1) = value;
            return index_limit() - 1;
        }
        const uint32_t index = free_.back();
        free_.pop_back();
        rows_[index] = value;
        return index;
    }
    /// The row stays readable until it is reused.
    void release(uint32_t index) { free_.push_back(index); }

    uint32_t index_limit() const { return static_cast<uint32_t>(rows_.size()); }
    T& operator[](uint32_t index) { return rows_[index]; }
    const T& operator[](uint32_t index) const { return rows_[index]; }

private:
    Array<T> rows_;
    Array<uint32_t> free_;
};

/// An array that a renderer keeps a copy of, with the ranges written since the last frame.
template <class T>
class Mirrored {
public:
    explicit Mirrored(std::pmr::memory_resource* memory) : items_(memory), changed_(memory) {}

    uint32_t size() const { return static_cast<uint32_t>(items_.size()); }
    const T& operator[](uint32_t index) const { return items_[index]; }
    bool has_changed() const { return !changed_.empty(); }
    Buffer<T> buffer() const { return {items_, changed_}; }
    void forget_changes() { changed_.clear(); }

    /// Gives `count` items to overwrite. They may lie past the end, but must leave no gap.
    T* write(uint32_t first, uint32_t count = 1) {
        if (first + count > size()) {
            items_.resize_for_overwrite(first + count);
        }
        note(first, first + count);
        return items_.data() + first;
    }

    /// Says whether that changed anything.
    bool set(uint32_t index, const T& value) {
        if (items_[index] == value) {
            return false;
        }
        *write(index) = value;
        return true;
    }

    void grow_to(uint32_t count) {
        if (const uint32_t first = size(); count > first) {
            std::fill_n(write(first, count - first), count - first, T{});
        }
    }

private:
    /// Copying a few unchanged items costs less than another upload, and so does one long upload than very many.
    static constexpr uint32_t bridged_gap = 256 / sizeof(T);
    static constexpr uint32_t max_ranges = 64;

    void note(uint32_t first, uint32_t end) {
        if (!changed_.empty()) {
            Range& last = changed_.back();
            if (first >= last.first && first <= last.first + last.count + bridged_gap) [[likely]] {
                last.count = std::max(last.count, end - last.first);
                return;
            }
        }
        add_range(first, end);
    }

    void add_range(uint32_t first, uint32_t end) {
        changed_.reserve(max_ranges);
        if (changed_.size() == max_ranges) {
            for (const Range& range : changed_) {
                first = std::min(first, range.first);
                end = std::max(end, range.first + range.count);
            }
            changed_.clear();
        }
        changed_.push_back({first, end - first});
    }

    Array<T> items_;
    Array<Range> changed_;
};

/// Hands out runs of quads in the vertex buffer. Sizes round up to four steps a doubling, each with a free list, so
/// that meshes which come and go for ever reuse the same room.
class QuadAllocator {
public:
    explicit QuadAllocator(std::pmr::memory_resource* memory) : free_blocks_(memory) { heads_.fill(none); }

    /// The first quad of a run of at least `quads`.
    uint32_t allocate(uint32_t quads) {
        uint32_t& head = heads_[size_class(quads)];
        if (head == none) {
            return std::exchange(end_, end_ + rounded(quads));
        }
        const FreeBlock block = free_blocks_[head];
        free_blocks_.release(std::exchange(head, block.next));
        return block.first_quad;
    }

    void release(uint32_t first_quad, uint32_t quads) {
        uint32_t& head = heads_[size_class(quads)];
        head = free_blocks_.add({first_quad, head});
    }

    /// Every run ends at or before this.
    uint32_t end() const { return end_; }

private:
    struct FreeBlock {
        uint32_t first_quad;
        uint32_t next;
    };

    static uint32_t step_bits(uint32_t quads) { return std::bit_width((quads - 1) >> 3); }
    static uint32_t rounded(uint32_t quads) { return (((quads - 1) >> step_bits(quads)) + 1) << step_bits(quads); }
    static uint32_t size_class(uint32_t quads) { return 4 * step_bits(quads) + ((quads - 1) >> step_bits(quads)); }

    Pool<FreeBlock> free_blocks_;
    std::array<uint32_t, 128> heads_{};
    uint32_t end_ = 0;
};

} // namespace gesso::canvas
