#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

// Four floats at once. GCC and Clang turn their vector types into SSE, NEON or WebAssembly SIMD; any other compiler
// gets plain loops that give the same bits. Define GESSO_NO_SIMD to force the loops.
#if defined(__GNUC__) && !defined(GESSO_NO_SIMD)
#define GESSO_VECTOR_TYPES 1
#if defined(__SSE2__)
#include <emmintrin.h>
#endif
#endif

namespace gesso {

#ifdef GESSO_VECTOR_TYPES

using Float4 = float __attribute__((vector_size(16)));
using Mask4 = int32_t __attribute__((vector_size(16))); ///< A lane is -1 for true and 0 for false.

inline Float4 select(Mask4 mask, Float4 if_true, Float4 if_false) {
    return std::bit_cast<Float4>((mask & std::bit_cast<Mask4>(if_true)) | (~mask & std::bit_cast<Mask4>(if_false)));
}

/// Picks four lanes: 0 to 3 from `a`, 4 to 7 from `b`.
template <int X, int Y, int Z, int W>
Float4 shuffle(Float4 a, Float4 b) {
    return __builtin_shufflevector(a, b, X, Y, Z, W);
}

#else

using Float4 = std::array<float, 4>;
using Mask4 = std::array<int32_t, 4>;

#define GESSO_LANEWISE(Out, In, op, sign)                                                                              \
    inline Out operator op(In a, In b) {                                                                               \
        return {sign(a[0] op b[0]), sign(a[1] op b[1]), sign(a[2] op b[2]), sign(a[3] op b[3])};                       \
    }
GESSO_LANEWISE(Float4, Float4, +, +)
GESSO_LANEWISE(Float4, Float4, -, +)
GESSO_LANEWISE(Float4, Float4, *, +)
GESSO_LANEWISE(Float4, Float4, /, +)
GESSO_LANEWISE(Mask4, Float4, <, -)
GESSO_LANEWISE(Mask4, Float4, >, -)
GESSO_LANEWISE(Mask4, Float4, <=, -)
GESSO_LANEWISE(Mask4, Float4, !=, -)
GESSO_LANEWISE(Mask4, Mask4, ==, -)
GESSO_LANEWISE(Mask4, Mask4, &, +)
GESSO_LANEWISE(Mask4, Mask4, |, +)
#undef GESSO_LANEWISE

inline Float4 select(Mask4 mask, Float4 if_true, Float4 if_false) {
    for (size_t lane = 0; lane < 4; ++lane) {
        if_false[lane] = mask[lane] != 0 ? if_true[lane] : if_false[lane];
    }
    return if_false;
}

template <int X, int Y, int Z, int W>
Float4 shuffle(Float4 a, Float4 b) {
    const auto lane = [&](size_t index) { return index < 4 ? a[index] : b[index - 4]; };
    return {lane(X), lane(Y), lane(Z), lane(W)};
}

#endif

#if defined(GESSO_VECTOR_TYPES) && defined(__SSE2__)

inline Float4 min(Float4 a, Float4 b) {
    return _mm_min_ps(a, b);
}
inline Float4 max(Float4 a, Float4 b) {
    return _mm_max_ps(a, b);
}
/// Bit i is set where lane i is true.
inline unsigned lane_bits(Mask4 mask) {
    return static_cast<unsigned>(_mm_movemask_ps(std::bit_cast<Float4>(mask)));
}

#else

inline Float4 min(Float4 a, Float4 b) {
    return select(a < b, a, b);
}
inline Float4 max(Float4 a, Float4 b) {
    return select(a > b, a, b);
}
inline unsigned lane_bits(Mask4 mask) {
    return static_cast<unsigned>((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
}

#endif

/// Bit i is set where lane i differs in any bit, so -0 differs from 0 and a NaN equals itself.
inline unsigned bits_differ(Float4 a, Float4 b) {
    return lane_bits(std::bit_cast<Mask4>(a) == std::bit_cast<Mask4>(b)) ^ 0xF;
}

inline Float4 splat(float value) {
    return Float4{value, value, value, value};
}

/// Reads four floats from any address.
inline Float4 load4(const void* from) {
    Float4 value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

inline void store4(void* to, Float4 value) {
    std::memcpy(to, &value, sizeof value);
}

} // namespace gesso
