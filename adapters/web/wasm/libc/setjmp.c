// What clang's -wasm-enable-sjlj expects of the C library.

#include "setjmp.h"

void __wasm_setjmp(jmp_buf buffer, unsigned label, void* frame) {
    buffer->frame = frame;
    buffer->label = label;
}

unsigned __wasm_setjmp_test(jmp_buf buffer, void* frame) {
    return buffer->frame == frame ? buffer->label : 0;
}

void __wasm_longjmp(jmp_buf buffer, int value) {
    enum { longjmp_tag = 1 };
    buffer->thrown_buffer = buffer;
    buffer->thrown_value = value != 0 ? value : 1;
    __builtin_wasm_throw(longjmp_tag, &buffer->thrown_buffer);
}
