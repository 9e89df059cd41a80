#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <span>
#include <type_traits>
#include <utility>

namespace gesso {

/// A growing array of plain data on the host's allocator, for the hot loops. Unlike std::pmr::vector it can grow
/// without writing to the new elements, and it moves them with one memcpy.
template <class T>
class Array {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    explicit Array(std::pmr::memory_resource* memory) : memory_(memory) {}
    Array(const Array&) = delete;
    Array& operator=(const Array&) = delete;
    Array(Array&& other) noexcept : memory_(other.memory_) { swap(other); }
    Array& operator=(Array&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Array() { release(); }

    size_t size() const { return size_; }
    size_t capacity() const { return capacity_; }
    bool empty() const { return size_ == 0; }
    T* data() { return data_; }
    const T* data() const { return data_; }
    T* begin() { return data_; }
    T* end() { return data_ + size_; }
    const T* begin() const { return data_; }
    const T* end() const { return data_ + size_; }
    T& back() { return (*this)[size_ - 1]; }
    const T& back() const { return (*this)[size_ - 1]; }

    T& operator[](size_t index) {
        assert(index < size_);
        return data_[index];
    }
    const T& operator[](size_t index) const {
        assert(index < size_);
        return data_[index];
    }

    void clear() { size_ = 0; }
    void pop_back() { --size_; }
    T& push_back(T value) { return *extend(1) = value; }

    /// Adds `count` elements with no value yet and returns the first.
    T* extend(size_t count) {
        resize_for_overwrite(size_ + count);
        return data_ + size_ - count;
    }

    /// For loops that keep growth out of their way: make_room first, then extend_reserved.
    void make_room(size_t count) {
        resize_for_overwrite(size_ + count);
        size_ -= count;
    }
    T* extend_reserved(size_t count) {
        assert(size_ + count <= capacity_);
        return data_ + std::exchange(size_, size_ + count);
    }

    /// New elements have no value yet.
    void resize_for_overwrite(size_t size) {
        if (size > capacity_) [[unlikely]] {
            grow(size);
        }
        size_ = size;
    }

    void resize(size_t size, T fill = {}) {
        const size_t kept = std::min(size, size_);
        resize_for_overwrite(size);
        std::fill(data_ + kept, data_ + size, fill);
    }

    void assign(size_t size, T fill) {
        clear();
        resize(size, fill);
    }

    void reserve(size_t capacity) {
        if (capacity <= capacity_) {
            return;
        }
        T* grown = static_cast<T*>(memory_->allocate(capacity * sizeof(T), alignment));
        if (size_ != 0) {
            std::memcpy(static_cast<void*>(grown), static_cast<const void*>(data_), size_ * sizeof(T));
        }
        release();
        data_ = grown;
        capacity_ = capacity;
    }

    void swap(Array& other) noexcept {
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
        std::swap(memory_, other.memory_);
    }

private:
    static constexpr size_t min_capacity = 16;
    static constexpr size_t alignment = std::max<size_t>(alignof(T), 16);

    /// Out of line, so that the loops which rarely need it stay small.
    [[gnu::noinline]] void grow(size_t size) { reserve(std::max({size, capacity_ + capacity_ / 2, min_capacity})); }

    void release() {
        if (data_ != nullptr) {
            memory_->deallocate(static_cast<void*>(data_), capacity_ * sizeof(T), alignment);
        }
    }

    T* data_ = nullptr;
    size_t size_ = 0;
    size_t capacity_ = 0;
    std::pmr::memory_resource* memory_;
};

} // namespace gesso
