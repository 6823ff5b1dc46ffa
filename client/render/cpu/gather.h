// Reads a table at another place in each lane, and takes apart what it finds.
#pragma once

#include <string.h>

#include "client/render/cpu/floats.h"

// From a table of things that are four bytes each.
INLINE lanes gather(const void *table, lanes indices) {
    lanes words;
    for (int lane = 0; lane < LANES; lane++) {
        int32_t word;
        memcpy(&word, (const int32_t *)table + indices[lane], sizeof word);
        words[lane] = word;
    }
    return words;
}

// Records of four words, with a lane for each record.
struct records {
    lanes word[4];
};

// Each record starts `stride` bytes times its index into the table.
INLINE struct records gather_records(const void *table, size_t stride, lanes indices) {
    typedef int32_t record __attribute__((vector_size(16), aligned(4), may_alias));
#define RECORD(lane) (*(const record *)((const char *)table + stride * (uint32_t)indices[lane]))
    // Four records go into each 16 bytes of four vectors, and are transposed there.
    lanes rows[4];
    for (int i = 0; i < 4; i++) {
#if defined(__AVX512F__)
        native low = _mm512_inserti32x4(_mm512_castsi128_si512((__m128i)RECORD(i)),
                                        (__m128i)RECORD(i + 4), 1);
        rows[i] = (lanes)_mm512_inserti32x4(_mm512_inserti32x4(low, (__m128i)RECORD(i + 8), 2),
                                            (__m128i)RECORD(i + 12), 3);
#elif defined(__AVX2__)
        rows[i] = (lanes)_mm256_set_m128i((__m128i)RECORD(i + 4), (__m128i)RECORD(i));
#else
        rows[i] = RECORD(i);
#endif
    }
#undef RECORD

    for (int round = 0; round < 2; round++) {
        const floats old[4] = {(floats)rows[0], (floats)rows[1], (floats)rows[2], (floats)rows[3]};
        for (int i = 0; i < 2; i++) {
            rows[2 * i] = (lanes)ON_FLOATS(unpacklo, zip1, old[i], old[i + 2]);
            rows[2 * i + 1] = (lanes)ON_FLOATS(unpackhi, zip2, old[i], old[i + 2]);
        }
    }
    return (struct records){{rows[0], rows[1], rows[2], rows[3]}};
}

// Of records that start with three floats.
INLINE struct floats3 records_vector(struct records records) {
    return (struct floats3){(floats)records.word[0], (floats)records.word[1],
                            (floats)records.word[2]};
}

INLINE lanes byte_of(lanes words, size_t index) {
    return words >> (8 * (int)index) & UINT8_MAX;
}

// A member of one byte, of records that are of `type`.
#define RECORDS_BYTE(records, type, member) \
    byte_of((records).word[offsetof(type, member) / 4], offsetof(type, member) % 4)

// The first or the second int16_t of each word.
INLINE lanes short_of(lanes words, size_t index) {
    return (index ? words : words << 16) >> 16;
}

#define RECORDS_SHORT(records, type, member) \
    short_of((records).word[offsetof(type, member) / 4], offsetof(type, member) % 4 / 2)

#define RECORDS_WORD(records, type, member) ((records).word[offsetof(type, member) / 4])
