// Arithmetic on as many 32-bit integers as the vector path holds. For *.simd.c files, where signed
// overflow wraps.
#pragma once

#include "common/basics.h"

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm__)
#include <wasm_simd128.h>
#endif

#if defined(__AVX512VBMI2__)
enum { VECTOR_BYTES = 64 };
#elif defined(__AVX2__)
enum { VECTOR_BYTES = 32 };
#else
enum { VECTOR_BYTES = 16 };
#endif

#if defined(__AVX512F__)
#define NATIVE(operation, ...) _mm512_##operation(__VA_ARGS__)
typedef __m512i native;
#elif defined(__AVX2__)
#define NATIVE(operation, ...) _mm256_##operation(__VA_ARGS__)
typedef __m256i native;
#endif

enum { LANES = VECTOR_BYTES / 4 };

// A comparison gives a mask: -1 in the lanes where it holds, and 0 elsewhere.
typedef int32_t lanes __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t unsigned_lanes __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t short_lanes __attribute__((vector_size(LANES * 2)));
typedef uint8_t byte_lanes __attribute__((vector_size(LANES)));

INLINE lanes all(int32_t value) {
    return (lanes){0} + value;
}

INLINE lanes load(const int32_t *from) {
    typedef lanes unaligned __attribute__((aligned(4), may_alias));
    return *(const unaligned *)from;
}

INLINE void store(int32_t *to, lanes values) {
    typedef lanes unaligned __attribute__((aligned(4), may_alias));
    *(unaligned *)to = values;
}

INLINE lanes load_bytes(const uint8_t *from) {
#if defined(__AVX512F__)
    return (lanes)_mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)from));
#elif defined(__AVX2__)
    return (lanes)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)from));
#elif defined(__wasm__)
    return wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(from)));
#else
    typedef byte_lanes unaligned __attribute__((aligned(1), may_alias));
    short_lanes halfway = __builtin_convertvector(*(const unaligned *)from, short_lanes);
    return __builtin_convertvector(halfway, lanes);
#endif
}

INLINE void store_bytes(uint8_t *to, lanes values) {
    typedef byte_lanes unaligned __attribute__((aligned(1), may_alias));

#if defined(__AVX512F__)
    *(unaligned *)to = (byte_lanes)_mm512_cvtepi32_epi8((native)values);
#elif defined(__wasm__)
    v128_t low = wasm_i8x16_swizzle(values, wasm_i32x4_const_splat(0x0c080400));
    *(unaligned *)to = (byte_lanes)low[0];
#else
    short_lanes halfway = __builtin_convertvector(values, short_lanes);
    *(unaligned *)to = __builtin_convertvector(halfway, byte_lanes);
#endif
}

INLINE lanes lane_numbers(void) {
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load(numbers);
}

INLINE lanes choose(lanes mask, lanes yes, lanes no) {
    return (yes & mask) | (no & ~mask);
}

INLINE lanes lesser(lanes a, lanes b) {
#ifdef NATIVE
    return (lanes)NATIVE(min_epi32, (native)a, (native)b);
#elif defined(__wasm__)
    return wasm_i32x4_min(a, b);
#else
    return choose(a < b, a, b);
#endif
}

INLINE lanes greater(lanes a, lanes b) {
#ifdef NATIVE
    return (lanes)NATIVE(max_epi32, (native)a, (native)b);
#elif defined(__wasm__)
    return wasm_i32x4_max(a, b);
#else
    return choose(a > b, a, b);
#endif
}

// Only for skipping work whose result every lane would throw away.
INLINE bool any(lanes mask) {
#if defined(__AVX512F__)
    return _mm512_test_epi32_mask((native)mask, (native)mask);
#elif defined(__AVX2__)
    return !_mm256_testz_si256((native)mask, (native)mask);
#elif defined(__wasm__)
    return wasm_v128_any_true(mask);
#else
    return mask[0] | mask[1] | mask[2] | mask[3];
#endif
}

INLINE lanes magnitude(lanes a) {
#ifdef NATIVE
    return (lanes)NATIVE(abs_epi32, (native)a);
#elif defined(__wasm__)
    return wasm_i32x4_abs(a);
#else
    return greater(a, -a);
#endif
}

INLINE lanes clamp(lanes a, int32_t low, int32_t high) {
    return lesser(greater(a, all(low)), all(high));
}
