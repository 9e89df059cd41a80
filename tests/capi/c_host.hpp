#pragma once

#include "gesso/gesso.h"
#include "support/counting_memory.hpp"

#include <gtest/gtest.h>

namespace gesso::test {

/// A host whose allocator must get back all that it gave.
class CHost : public testing::Test {
protected:
    ~CHost() override {
        EXPECT_EQ(gesso_destroy(context), GESSO_OK);
        gesso_destroy_window(window);
        EXPECT_EQ(memory.live_bytes, 0U);
    }

    CountingMemory memory;
    const gesso_allocator allocator{[](void* user, size_t size, size_t alignment) {
                                        return static_cast<CountingMemory*>(user)->allocate(size, alignment);
                                    },
                                    [](void* user, void* block, size_t size, size_t alignment) {
                                        static_cast<CountingMemory*>(user)->deallocate(block, size, alignment);
                                    },
                                    &memory};
    gesso_context* context = nullptr;
    gesso_window* window = nullptr;
};

} // namespace gesso::test
