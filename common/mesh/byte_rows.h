// Rows of 64 bytes, and masks with a bit for each: all that the mesher and the codec do
// differently on each CPU.
#pragma once

#include <stdint.h>
#include <string.h>

#include "common/simd.h"

enum { ROW_BYTES = 64, MASK_LANES = VECTOR_BYTES / 8 };

typedef uint8_t bytes __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias));
// The masks of several rows, one above the other.
typedef uint64_t masks __attribute__((vector_size(VECTOR_BYTES), aligned(8), may_alias));

INLINE masks counting_from(int64_t first) {
    static const uint64_t lane_numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return *(const masks *)lane_numbers + first;
}

INLINE uint64_t equal_bytes(bytes a, bytes b) {
#if defined(__AVX512VBMI2__)
    return _mm512_cmpeq_epi8_mask((__m512i)a, (__m512i)b);
#elif defined(__AVX2__)
    return (uint32_t)_mm256_movemask_epi8((__m256i)(a == b));
#elif defined(__x86_64__)
    return (uint32_t)_mm_movemask_epi8((__m128i)(a == b));
#elif defined(__wasm__)
    return wasm_i8x16_bitmask((v128_t)(a == b));
#else
    const bytes bit = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t bits = (uint8x16_t)((bytes)(a == b) & bit);
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
#endif
}

// One bit for each lane that is not zero.
INLINE uint64_t nonzero_masks(masks rows) {
#if defined(__AVX512VBMI2__)
    return _mm512_test_epi64_mask((__m512i)rows, (__m512i)rows);
#elif defined(__AVX2__)
    return (uint64_t)_mm256_movemask_pd((__m256d)(rows == 0)) ^ 15;
#else
    return (uint64_t)(rows[0] != 0) | (uint64_t)(rows[1] != 0) << 1;
#endif
}

// `old`, but with `value` in the bytes that the low bits of `mask` name.
INLINE bytes replace_bytes(bytes old, uint64_t mask, uint8_t value) {
#if defined(__AVX512VBMI2__)
    return (bytes)_mm512_mask_set1_epi8((__m512i)old, mask, (char)value);
#else
    const uint64_t every_byte = 0x0101010101010101;
    const bytes bit = (bytes)((masks){0} + 0x8040201008040201);
#if defined(__AVX2__)
    const masks source = {0, every_byte, 2 * every_byte, 3 * every_byte};
    bytes spread = (bytes)_mm256_shuffle_epi8(_mm256_set1_epi32((int)mask), (__m256i)source);
#else
    bytes spread = (bytes)(masks){(mask & 255) * every_byte, (mask >> 8 & 255) * every_byte};
#endif
    bytes chosen = (bytes)((spread & bit) == bit);
    return (old & ~chosen) | (chosen & value);
#endif
}

INLINE uint64_t equal_in_rows(const uint8_t *a, const uint8_t *b) {
    uint64_t mask = 0;
    for (int x = 0; x < ROW_BYTES; x += VECTOR_BYTES)
        mask |= equal_bytes(*(const bytes *)(a + x), *(const bytes *)(b + x)) << x;
    return mask;
}

INLINE uint64_t value_in_row(const uint8_t *row, uint8_t value) {
    uint64_t mask = 0;
    for (int x = 0; x < ROW_BYTES; x += VECTOR_BYTES)
        mask |= equal_bytes(*(const bytes *)(row + x), (bytes){0} + value) << x;
    return mask;
}

INLINE uint64_t nonzero_in_row(const uint8_t *row) {
    return ~value_in_row(row, 0);
}

// The bytes that `mask` does not name become zero.
INLINE void fill_row(uint8_t *row, uint64_t mask, uint8_t value) {
    for (int x = 0; x < ROW_BYTES; x += VECTOR_BYTES)
        *(bytes *)(row + x) = replace_bytes((bytes){0}, mask >> x, value);
}

INLINE void set_in_row(uint8_t *row, uint64_t mask, int value) {
    for (int x = 0; x < ROW_BYTES; x += VECTOR_BYTES)
        *(bytes *)(row + x) = replace_bytes(*(bytes *)(row + x), mask >> x, (uint8_t)value);
}

// The mask has more than `count` bits.
INLINE uint64_t without_lowest_bits(uint64_t mask, int count) {
#if defined(__BMI2__)
    return _pdep_u64(UINT64_MAX << count, mask);
#else
    for (; count > 0; count--)
        mask &= mask - 1;
    return mask;
#endif
}

// Copies the bytes of `row` that `mask` names to `to`, side by side.
struct masked_copy {
    uint8_t *to;
    const uint8_t *row;
    uint64_t mask;
};

enum { JOB_COPIES = 4, JOB_FILLS = 2 };

// Copies whose masks have equally many bits, and values to write as many times.
struct compress_job {
    struct masked_copy copies[JOB_COPIES];
    uint8_t *fills[JOB_FILLS], values[JOB_FILLS];
};

// Returns that many. Up to a row of bytes is spoilt after each output.
INLINE int compress_rows(struct compress_job job) {
#if defined(__AVX512VBMI2__)
    int count = __builtin_popcountll(job.copies[0].mask);
    __m512i packed[JOB_COPIES];
    for (int i = 0; i < JOB_COPIES; i++)
        packed[i] =
            _mm512_maskz_compress_epi8(job.copies[i].mask, _mm512_loadu_si512(job.copies[i].row));
    if (__builtin_expect(count > (int)sizeof(__m128i), 0)) {
        for (int i = 0; i < JOB_COPIES; i++)
            _mm512_storeu_si512(job.copies[i].to, packed[i]);
        for (int i = 0; i < JOB_FILLS; i++)
            memset(job.fills[i], job.values[i], ROW_BYTES);
        return count;
    }
    for (int i = 0; i < JOB_COPIES; i++)
        _mm_storeu_si128((__m128i *)job.copies[i].to, _mm512_castsi512_si128(packed[i]));
    for (int i = 0; i < JOB_FILLS; i++)
        _mm_storeu_si128((__m128i *)job.fills[i], _mm_set1_epi8((char)job.values[i]));
    return count;
#else
    int count = 0;
    for (; job.copies[0].mask; count++) {
        for (int i = 0; i < JOB_COPIES; i++) {
            job.copies[i].to[count] = job.copies[i].row[__builtin_ctzll(job.copies[i].mask)];
            job.copies[i].mask &= job.copies[i].mask - 1;
        }
        for (int i = 0; i < JOB_FILLS; i++)
            job.fills[i][count] = job.values[i];
    }
    return count;
#endif
}
