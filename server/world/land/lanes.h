// Arithmetic on as many 32-bit integers as the vector path holds. No lane ever reads another, so
// the width never shows in a result. For *.simd.c files, where signed overflow wraps.
#pragma once

#include <stdbool.h>

#include "server/world/land/fraction.h"
#include "server/world/mesh/lanes.h"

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
#else
    return choose(a < b, a, b);
#endif
}

INLINE lanes greater(lanes a, lanes b) {
#ifdef NATIVE
    return (lanes)NATIVE(max_epi32, (native)a, (native)b);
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
#else
    return mask[0] | mask[1] | mask[2] | mask[3];
#endif
}

// Two signed 16-bit numbers in each lane.
INLINE lanes pair(lanes low, lanes high) {
    return (low & 0xffff) | high << 16;
}

INLINE lanes pair_low(lanes both) {
    return both << 16 >> 16;
}

INLINE lanes pair_high(lanes both) {
    return both >> 16;
}

INLINE lanes pair_dot(lanes a, lanes b) {
#if defined(NATIVE)
    return (lanes)NATIVE(madd_epi16, (native)a, (native)b);
#elif defined(__SSE2__)
    return (lanes)_mm_madd_epi16((__m128i)a, (__m128i)b);
#else
    return pair_low(a) * pair_low(b) + pair_high(a) * pair_high(b);
#endif
}

INLINE lanes magnitude(lanes a) {
    return greater(a, -a);
}

INLINE lanes clamp(lanes a, int32_t low, int32_t high) {
    return lesser(greater(a, all(low)), all(high));
}

// Within 3% of the hypotenuse.
INLINE lanes length(lanes x, lanes z) {
    lanes most = greater(magnitude(x), magnitude(z)), least = lesser(magnitude(x), magnitude(z));
    return greater(most, most - (most >> 3) + (least >> 1));
}

// The product of two fractions, which must lie between -2 and 2.
INLINE lanes times(lanes a, lanes b) {
    return a * b >> FRACTION_BITS;
}

// A share, from 0 to ONE, of a number too large for `times`.
INLINE lanes share_of(lanes whole, lanes share) {
    return ((whole >> 8) * share + ((whole & 255) * share >> 8)) >> (FRACTION_BITS - 8);
}

// The result must lie between -2 and 2; the steps on the way may wrap.
INLINE lanes mix(lanes from, lanes to, lanes share) {
    return (from * ONE + (to - from) * share) >> FRACTION_BITS;
}

// 0 at `from` and ONE at `to`, and level beyond them. Either may be the larger.
INLINE lanes ramp(lanes value, int32_t from, int32_t to) {
    lanes within = from < to ? clamp(value, from, to) : clamp(value, to, from);
    return lesser((within - from) * (ONE * ONE / (to - from) + (from < to ? 1 : -1)) >>
                      FRACTION_BITS,
                  all(ONE));
}

// Curves from 0 to ONE that level off at both ends, and at the top alone.
INLINE lanes smooth(lanes share) {
    return times(times(share, share), 3 * ONE - 2 * share);
}

INLINE lanes ease_out(lanes share) {
    return times(share, 2 * ONE - share);
}
