// Floats in lanes, alone and in threes, and the few steps on them that differ between CPUs.
#pragma once

#include <cglm/types.h>

#include "common/simd.h"

typedef float floats __attribute__((vector_size(VECTOR_BYTES), may_alias));

#if defined(__AVX512F__)
#define ON_FLOATS(x86, arm, ...) _mm512_##x86##_ps(__VA_ARGS__)
#elif defined(__AVX2__)
#define ON_FLOATS(x86, arm, ...) _mm256_##x86##_ps(__VA_ARGS__)
#elif defined(__x86_64__)
#define ON_FLOATS(x86, arm, ...) _mm_##x86##_ps(__VA_ARGS__)
#else
#define ON_FLOATS(x86, arm, ...) v##arm##q_f32(__VA_ARGS__)
#endif

INLINE floats splat(float value) {
    return value - (floats){0};
}

INLINE floats load_floats(const float *from) {
    return (floats)load((const int32_t *)from);
}

INLINE void store_floats(float *to, floats values) {
    store((int32_t *)to, (lanes)values);
}

INLINE floats to_floats(lanes whole) {
    return __builtin_convertvector(whole, floats);
}

INLINE float to_float(int whole) {
    return (float)whole;
}

// Rounds towards zero.
INLINE lanes to_ints(floats value) {
    return __builtin_convertvector(value, lanes);
}

INLINE lanes floor_to_ints(floats value) {
    lanes whole = to_ints(value);
    return whole + (value < to_floats(whole));
}

INLINE floats pick(lanes mask, floats yes, floats no) {
    return (floats)choose(mask, (lanes)yes, (lanes)no);
}

INLINE floats masked(lanes mask, floats value) {
    return (floats)(mask & (lanes)value);
}

INLINE floats one_if(lanes mask) {
    return masked(mask, splat(1));
}

// These give `b` where `a` is not a number.
INLINE floats minimum(floats a, floats b) {
    return ON_FLOATS(min, minnm, a, b);
}

INLINE floats maximum(floats a, floats b) {
    return ON_FLOATS(max, maxnm, a, b);
}

INLINE floats clamp_floats(floats value, float low, float high) {
    return minimum(maximum(value, splat(low)), splat(high));
}

INLINE floats above_zero(floats value) {
    return maximum(value, splat(0));
}

INLINE floats saturate(floats value) {
    return clamp_floats(value, 0, 1);
}

INLINE floats root(floats value) {
    return ON_FLOATS(sqrt, sqrt, value);
}

INLINE floats absolute(floats value) {
    return (floats)((lanes)value & INT32_MAX);
}

INLINE floats fractional(floats value) {
    return value - to_floats(floor_to_ints(value));
}

INLINE floats square(floats value) {
    return value * value;
}

INLINE floats lerp(floats from, floats to, floats share) {
    return from + (to - from) * share;
}

// 0 at `from`, 1 at `to`, straight between.
INLINE floats ramp(float from, float to, floats value) {
    return saturate((value - from) * (1 / (to - from)));
}

// One bit for each lane of a mask.
INLINE unsigned mask_bits(lanes mask) {
#if defined(__AVX512F__)
    return _mm512_movepi32_mask((native)mask);
#elif defined(__x86_64__)
    return ON_FLOATS(movemask, , (floats)mask);
#else
    return vaddvq_s32(mask & (lanes){1, 2, 4, 8});
#endif
}

// A point, a direction or a colour in each lane.
struct floats3 {
    floats x, y, z;
};

INLINE struct floats3 splat3(const vec3 point) {
    return (struct floats3){splat(point[0]), splat(point[1]), splat(point[2])};
}

INLINE struct floats3 add3(struct floats3 a, struct floats3 b) {
    return (struct floats3){a.x + b.x, a.y + b.y, a.z + b.z};
}

INLINE struct floats3 sub3(struct floats3 a, struct floats3 b) {
    return (struct floats3){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINE struct floats3 mul3(struct floats3 a, struct floats3 b) {
    return (struct floats3){a.x * b.x, a.y * b.y, a.z * b.z};
}

INLINE struct floats3 scale3(struct floats3 a, floats factor) {
    return (struct floats3){a.x * factor, a.y * factor, a.z * factor};
}

// sum + vector * factor
INLINE struct floats3 add_scaled(struct floats3 sum, const vec3 vector, floats factor) {
    return add3(sum, scale3(splat3(vector), factor));
}

INLINE struct floats3 lerp3(struct floats3 from, struct floats3 to, floats share) {
    return add3(from, scale3(sub3(to, from), share));
}

INLINE struct floats3 pick3(lanes mask, struct floats3 yes, struct floats3 no) {
    return (struct floats3){pick(mask, yes.x, no.x), pick(mask, yes.y, no.y),
                            pick(mask, yes.z, no.z)};
}

INLINE floats dot(struct floats3 a, struct floats3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE struct floats3 cross(struct floats3 a, struct floats3 b) {
    return (struct floats3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

INLINE struct floats3 normalize(struct floats3 a) {
    return scale3(a, 1 / root(dot(a, a)));
}

INLINE struct floats3 transform(const vec3 columns[3], struct floats3 a) {
    return add_scaled(add_scaled(scale3(splat3(columns[0]), a.x), columns[1], a.y), columns[2],
                      a.z);
}

// By the transposed matrix, which undoes a rotation.
INLINE struct floats3 transform_back(const vec3 columns[3], struct floats3 a) {
    return (struct floats3){dot(splat3(columns[0]), a), dot(splat3(columns[1]), a),
                            dot(splat3(columns[2]), a)};
}
