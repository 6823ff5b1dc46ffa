// What packing and unpacking share. Each part of the format has both in one file, side by side.
#pragma once

#include "common/basics.h"
#include "common/codec/packed.h"

// A "count" goes in groups of seven bits, the lowest first, and each but the last has its top bit
// set.
static inline uint8_t *put_count(uint8_t *out, uint32_t count) {
    for (; count > 127; count >>= 7)
        *out++ = (uint8_t)(count | 128);
    *out++ = (uint8_t)count;
    return out;
}

// It has at most 28 bits, so the sum of a few cannot overflow.
static inline int32_t take_count(struct reader *reader) {
    int32_t count = 0;
    for (int shift = 0; shift < 28 && reader->left; shift += 7) {
        uint8_t byte = *reader->next++;
        reader->left--;
        count |= (byte & 127) << shift;
        if (byte < 128)
            return count;
    }
    reader->failed = true;
    return 0;
}

// A "number" has a sign: 0, -1, 1, -2 ... go as the counts 0, 1, 2, 3 ...
static inline uint8_t *put_number(uint8_t *out, int32_t number) {
    return put_count(out, (uint32_t)number << 1 ^ (uint32_t)(number >> 31));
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

static inline uint8_t *packed_end(struct packed_chunk *packed) {
    return packed->bytes + packed->size;
}

static inline void pack_up_to(struct packed_chunk *packed, const uint8_t *end) {
    packed->size = (size_t)(end - packed->bytes);
}

static inline void pack_count(struct packed_chunk *packed, uint32_t count) {
    pack_up_to(packed, put_count(packed_end(packed), count));
}

static inline void pack_number(struct packed_chunk *packed, int32_t number) {
    pack_up_to(packed, put_number(packed_end(packed), number));
}

static inline uint8_t *pack_room(struct packed_chunk *packed, size_t size) {
    packed->size += size;
    return packed->bytes + packed->size - size;
}

static inline void end_plane(struct packed_chunk *packed) {
    packed->plane_ends[packed->plane_count++] = packed->size;
}

static inline bool is_wall(enum quad_group group) {
    return quad_axes(group).normal != 1;
}

// Unpacking fills arrays that are there, zeroed, for counts that are known.
void pack_quads(const struct chunk *chunk, struct packed_chunk *packed);
void unpack_quads(struct reader *reader, struct chunk *chunk);

// The flat quads pass chunk_check. False if memory ran out, or the walls are not a mesher's.
bool pack_walls(const struct chunk *chunk, struct packed_chunk *packed);
bool unpack_walls(struct reader *reader, struct chunk *chunk);

void pack_lattices(const struct chunk *chunk, struct packed_chunk *packed);
void unpack_lattices(struct reader *reader, struct chunk *chunk);

void pack_lists(const struct chunk *chunk, struct packed_chunk *packed);
void unpack_lists(struct reader *reader, struct chunk *chunk);
