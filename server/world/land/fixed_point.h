// The generator's fixed-point arithmetic, on vectors. No lane ever reads another, so the width
// never shows in a result.
#pragma once

#include "common/mesh/byte_rows.h"
#include "server/world/land/fraction.h"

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
#elif defined(__wasm__)
    return wasm_i32x4_dot_i16x8(a, b);
#else
    return pair_low(a) * pair_low(b) + pair_high(a) * pair_high(b);
#endif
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
INLINE lanes ramp_by(lanes value, int32_t from, int32_t to, int32_t gain) {
    lanes within = clamp(value, MIN(from, to), MAX(from, to));
    return lesser((within - from) * gain >> FRACTION_BITS, all(ONE));
}

INLINE lanes ramp(lanes value, int32_t from, int32_t to) {
    return ramp_by(value, from, to, ramp_gain(from, to));
}

// Curves from 0 to ONE that level off at both ends, and at the top alone.
INLINE lanes smooth(lanes share) {
    return times(times(share, share), 3 * ONE - 2 * share);
}

INLINE lanes ease_out(lanes share) {
    return times(share, 2 * ONE - share);
}

// Two parabolas. The angle is in turns.
INLINE lanes sine(lanes angle) {
    lanes from_half = pair_low(angle * 2);
    return from_half * (ONE - magnitude(from_half)) >> (FRACTION_BITS - 2);
}
