// The values that every part of a chunk is made of. Each put_ returns the end of what it wrote.
#pragma once

#include "common/basics.h"
#include "common/buffer.h"
#include "common/material.h"

static inline uint8_t take_byte(struct reader *reader) {
    if (!reader->left) {
        reader->failed = true;
        return 0;
    }
    reader->left--;
    return *reader->next++;
}

// A "count" is LEB128: groups of seven bits, the lowest first, and each but the last has its top
// bit set. It has so few bits that the sum of a few cannot overflow.
enum { GROUP_BITS = 7, MORE_GROUPS = 1 << GROUP_BITS, MOST_GROUPS = 4 };

static inline uint8_t *put_count(uint8_t *out, uint32_t count) {
    for (; count >= MORE_GROUPS; count >>= GROUP_BITS)
        *out++ = (uint8_t)(count | MORE_GROUPS);
    *out++ = (uint8_t)count;
    return out;
}

static inline int32_t take_count(struct reader *reader) {
    int32_t count = 0;
    for (int group = 0; group < MOST_GROUPS; group++) {
        uint8_t byte = take_byte(reader);
        count |= byte % MORE_GROUPS << group * GROUP_BITS;
        if (byte < MORE_GROUPS)
            return count;
    }
    reader->failed = true;
    return 0;
}

// A "number" has a sign: 0, -1, 1, -2 ... go as the counts 0, 1, 2, 3 ...
static inline uint32_t zigzag(int32_t number) {
    return (uint32_t)number << 1 ^ (uint32_t)(number >> 31);
}

static inline uint8_t *put_number(uint8_t *out, int32_t number) {
    return put_count(out, zigzag(number));
}

static inline int32_t take_number(struct reader *reader) {
    int32_t count = take_count(reader);
    return count >> 1 ^ -(count & 1);
}

// Fails the reader unless the number lies from `low` to `high`, and then gives `low`.
static inline int32_t within(struct reader *reader, int32_t number, int32_t low, int32_t high) {
    if (number >= low && number <= high)
        return number;
    reader->failed = true;
    return low;
}

static inline int32_t take_at_most(struct reader *reader, int32_t limit) {
    return within(reader, take_count(reader), 0, limit);
}

static inline uint8_t take_block(struct reader *reader, enum material least) {
    return (uint8_t)within(reader, take_count(reader), least, BLOCK_NUMBERS - 1);
}
