// Floats in lanes, and the few steps on them that differ from one CPU to another.
#pragma once

#include "common/simd.h"

typedef float reals __attribute__((vector_size(VECTOR_BYTES), may_alias));

#if defined(__AVX512F__)
#define ON_REALS(x86, arm, ...) _mm512_##x86##_ps(__VA_ARGS__)
#elif defined(__AVX2__)
#define ON_REALS(x86, arm, ...) _mm256_##x86##_ps(__VA_ARGS__)
#elif defined(__x86_64__)
#define ON_REALS(x86, arm, ...) _mm_##x86##_ps(__VA_ARGS__)
#else
#define ON_REALS(x86, arm, ...) v##arm##q_f32(__VA_ARGS__)
#endif

INLINE reals every(float value) {
    return value - (reals){0};
}

INLINE reals real(lanes whole) {
    return __builtin_convertvector(whole, reals);
}

INLINE lanes truncated(reals value) {
    return __builtin_convertvector(value, lanes);
}

INLINE reals pick(lanes mask, reals yes, reals no) {
    return (reals)choose(mask, (lanes)yes, (lanes)no);
}

INLINE reals only(lanes mask, reals value) {
    return (reals)(mask & (lanes)value);
}

// These give `b` where `a` is not a number.
INLINE reals least(reals a, reals b) {
    return ON_REALS(min, minnm, a, b);
}

INLINE reals most(reals a, reals b) {
    return ON_REALS(max, maxnm, a, b);
}

INLINE reals within(reals value, reals low, reals high) {
    return least(most(value, low), high);
}

INLINE reals root(reals value) {
    return ON_REALS(sqrt, sqrt, value);
}

INLINE reals absolute(reals value) {
    return (reals)((lanes)value & INT32_MAX);
}

INLINE reals square(reals value) {
    return value * value;
}

INLINE reals blend(reals from, reals to, reals share) {
    return from + (to - from) * share;
}

INLINE reals saturate(reals value) {
    return within(value, every(0), every(1));
}

// 0 at `from`, 1 at `to`, straight between.
INLINE reals ramp(float from, float to, reals value) {
    return saturate((value - from) * (1 / (to - from)));
}

INLINE reals smooth(reals share) {
    return square(share) * (3 - 2 * share);
}

// How far past a whole number.
INLINE reals fraction(reals value) {
    reals rest = value - real(truncated(value));
    return rest + only(rest < 0, every(1));
}

INLINE reals power_of_two(lanes exponent) {
    return (reals)((exponent + 127) << 23);
}

// e to the minus `value`, to three digits.
INLINE reals decay(reals value) {
    reals halvings = least(value * 1.442695f, every(64));
    lanes whole = truncated(halvings);
    reals rest = halvings - real(whole);
    return power_of_two(-whole) * (1 + rest * (-0.69157f + rest * (0.23113f - rest * 0.03956f)));
}

// One bit for each lane of a mask.
INLINE unsigned bits_of(lanes mask) {
#if defined(__AVX512F__)
    return _mm512_movepi32_mask((native)mask);
#elif defined(__x86_64__)
    return ON_REALS(movemask, , (reals)mask);
#else
    return vaddvq_s32(mask & (lanes){1, 2, 4, 8});
#endif
}

// The value in the first lane of a mask, which has one.
INLINE int32_t first_of(lanes mask, lanes values) {
    return values[__builtin_ctz(bits_of(mask))];
}

INLINE void replace(int32_t *old, lanes mask, lanes values) {
    store(old, choose(mask, values, load(old)));
}
