#pragma once

#include <memory_resource>

namespace gesso::test {

/// A host allocator that counts what passes through it.
class CountingMemory final : public std::pmr::memory_resource {
public:
    size_t allocations = 0;
    size_t live_bytes = 0;

private:
    void* do_allocate(size_t bytes, size_t alignment) override {
        ++allocations;
        live_bytes += bytes;
        return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    }
    void do_deallocate(void* pointer, size_t bytes, size_t alignment) override {
        live_bytes -= bytes;
        std::pmr::new_delete_resource()->deallocate(pointer, bytes, alignment);
    }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

} // namespace gesso::test
