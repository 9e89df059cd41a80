#pragma once

#include "gesso/gesso.h"

#include <cstdlib>
#include <cstring>
#include <memory_resource>
#include <new>
#include <span>
#include <type_traits>

// What every part of the C API does at the border: borrow the host's memory, and cross between twin structs.
namespace gesso::capi {

/// The same bytes as the other language's struct. Where C++ has a bool, call with_bools on the C side first.
template <class To, class From>
To twin(const From& from) {
    static_assert(sizeof(To) == sizeof(From) && std::is_trivially_copyable_v<To>);
    To to;
    std::memcpy(static_cast<void*>(&to), &from, sizeof to);
    return to;
}

/// An array that C++ wrote, for C to read.
template <class To, class From>
const To* twins(std::span<const From> items) {
    static_assert(sizeof(To) == sizeof(From) && alignof(To) == alignof(From));
    return reinterpret_cast<const To*>(items.data());
}

/// A C++ bool may hold only 0 or 1.
template <class... Bytes>
void with_bools(Bytes&... switches) {
    ((switches = switches != 0), ...);
}

template <class T>
uint32_t count_of(const T& items) {
    return static_cast<uint32_t>(items.size());
}

inline gesso_result argument_result(bool is_valid) {
    return is_valid ? GESSO_OK : GESSO_ERROR_ARGUMENT;
}

/// Runs `call` on every number below `count`, and returns the first error.
template <class Call>
gesso_result for_each(uint32_t count, Call call) {
    gesso_result first_error = GESSO_OK;
    for (uint32_t i = 0; i < count; ++i) {
        const gesso_result result = call(i);
        first_error = first_error != GESSO_OK ? first_error : result;
    }
    return first_error;
}

/// Writes a result that the host need not ask for.
template <class T>
void give(T* out, const std::type_identity_t<T>& value) {
    if (out != nullptr) {
        *out = value;
    }
}

inline bool is_array(const void* items, uint32_t count) {
    return items != nullptr || count == 0;
}

class HostMemory final : public std::pmr::memory_resource {
public:
    static bool is_valid(const gesso_allocator& host) {
        return (host.allocate == nullptr) == (host.release == nullptr);
    }

    explicit HostMemory(const gesso_allocator& host) : host_(host) {}

    void* try_allocate(size_t size, size_t alignment) const {
        return host_.allocate != nullptr ? host_.allocate(host_.user, size, alignment) :
                                         operator new (size, std::align_val_t{alignment}, std::nothrow);
    }

private:
    void* do_allocate(size_t size, size_t alignment) override {
        void* memory = try_allocate(size, alignment);
        if (memory == nullptr) {
            std::abort(); // No exception may cross into C, and a half-made edit cannot be undone.
        }
        return memory;
    }
    void do_deallocate(void* memory, size_t size, size_t alignment) override {
        if (host_.release != nullptr) {
            host_.release(host_.user, memory, size, alignment);
        } else {
            operator delete (memory, std::align_val_t{alignment});
        }
    }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    gesso_allocator host_;
};

/// Makes a `Made` from `def` in the host's memory. It must have a HostMemory named `memory`.
template <class Made, class Handle, class Def>
gesso_result create(uint32_t abi, const gesso_allocator& allocator, const Def& def, Handle** handle) {
    if (handle == nullptr) {
        return GESSO_ERROR_ARGUMENT;
    }
    *handle = nullptr;
    if (abi != GESSO_ABI) {
        return GESSO_ERROR_VERSION;
    }
    if (!HostMemory::is_valid(allocator)) {
        return GESSO_ERROR_ARGUMENT;
    }
    void* room = HostMemory(allocator).try_allocate(sizeof(Made), alignof(Made));
    if (room == nullptr) {
        return GESSO_ERROR_MEMORY;
    }
    *handle = new (room) Made(def);
    return GESSO_OK;
}

/// The host's def, or zeroes. One from another ABI may have another size, so it is not read.
template <class Def>
Def def_or_zeroes(uint32_t abi, const Def* def) {
    return def != nullptr && abi == GESSO_ABI ? *def : Def{};
}

template <class Made>
void destroy(Made* made) {
    if (made == nullptr) {
        return;
    }
    HostMemory memory = made->memory;
    made->~Made();
    memory.deallocate(made, sizeof(Made), alignof(Made));
}

} // namespace gesso::capi
