// What packing and unpacking share. Each part of the format has both in one file, side by side.
#pragma once

#include "common/basics.h"
#include "common/codec/packed.h"

// 0, -1, 1, -2 ... become 0, 1, 2, 3 ..., in groups of seven bits, the lowest first.
static inline uint8_t *put_number(uint8_t *out, int32_t number) {
    uint32_t bits = (uint32_t)number << 1 ^ (uint32_t)(number >> 31);
    for (; bits > 127; bits >>= 7)
        *out++ = (uint8_t)(bits | 128);
    *out++ = (uint8_t)bits;
    return out;
}

// Numbers have at most 28 bits, so the sum of a few cannot overflow.
static inline int32_t take_number(struct reader *reader) {
    uint32_t bits = 0;
    for (int shift = 0; shift < 28 && reader->left; shift += 7) {
        uint8_t byte = *reader->next++;
        reader->left--;
        bits |= (uint32_t)(byte & 127) << shift;
        if (byte < 128)
            return (int32_t)(bits >> 1) ^ -(int32_t)(bits & 1);
    }
    reader->failed = true;
    return 0;
}

// Fails the reader unless the number lies from `low` to `high`, and then gives `low`.
static inline int32_t within(struct reader *reader, int32_t number, int32_t low, int32_t high) {
    if (number >= low && number <= high)
        return number;
    reader->failed = true;
    return low;
}

static inline void pack_number(struct packed_chunk *packed, int32_t number) {
    packed->size = (size_t)(put_number(packed->bytes + packed->size, number) - packed->bytes);
}

static inline uint8_t *pack_room(struct packed_chunk *packed, size_t size) {
    packed->size += size;
    return packed->bytes + packed->size - size;
}

static inline void end_plane(struct packed_chunk *packed) {
    packed->plane_ends[packed->plane_count++] = packed->size;
}

// Unpacking fills arrays that are there, zeroed, for counts that are known.
void pack_quads(const struct chunk *chunk, struct packed_chunk *packed);
void unpack_quads(struct reader *reader, struct chunk *chunk);

void pack_lattices(const struct chunk *chunk, struct packed_chunk *packed);
void unpack_lattices(struct reader *reader, struct chunk *chunk);

void pack_lists(const struct chunk *chunk, struct packed_chunk *packed);
void unpack_lists(struct reader *reader, struct chunk *chunk);
