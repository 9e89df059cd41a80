// What every module needs: memory for JavaScript, and failures that trap without linking printf.

#include "border.hpp"

#include <cstdlib>
#include <new>

namespace {

void* or_trap(void* memory) {
    if (memory == nullptr) {
        __builtin_trap();
    }
    return memory;
}

} // namespace

const gesso::web::Items* gesso::web::answer(const void* data, size_t count) {
    static Items items;
    items = {data, count};
    return &items;
}

EXPORT(allocate) void* web_allocate(size_t size) {
    return operator new(size);
}

EXPORT(release) void web_release(void* memory) {
    operator delete(memory);
}

void* operator new(size_t size) {
    return or_trap(std::malloc(size));
}

void* operator new(size_t size, std::align_val_t alignment) {
    return or_trap(std::aligned_alloc(std::max(static_cast<size_t>(alignment), sizeof(void*)), size));
}

void std::__libcpp_verbose_abort(const char* /*format*/, ...) {
    __builtin_trap();
}

extern "C" void __cxa_pure_virtual() {
    __builtin_trap();
}

extern "C" void abort_message(const char* /*format*/, ...) {
    __builtin_trap();
}

/// FreeType asks, and wasi-libc's own would end the program for want of an environment.
extern "C" char* getenv(const char* /*name*/) {
    return nullptr;
}

// Gesso checks first what would make a library's header throw.
extern "C" void* __cxa_allocate_exception(size_t /*size*/) noexcept {
    __builtin_trap();
}

extern "C" void __cxa_throw(void* /*exception*/, std::type_info* /*type*/, void* (* /*destroy*/)(void*)) {
    __builtin_trap();
}

/// The one thread never ends.
extern "C" int __cxa_thread_atexit(void (* /*destroy*/)(void*), void* /*object*/, void* /*library*/) {
    return 0;
}
