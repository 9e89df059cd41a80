#pragma once

// Debian's wasi-libc has no such header. Clang rewrites these calls into those of setjmp.c.

typedef struct {
    void* frame;
    unsigned label;
    void* thrown_buffer; // Clang reads this field and the next from a pointer to the first.
    int thrown_value;
} jmp_buf[1];

int setjmp(jmp_buf buffer) __attribute__((returns_twice));
void longjmp(jmp_buf buffer, int value) __attribute__((noreturn));
