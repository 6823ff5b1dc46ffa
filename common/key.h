// A key names a chunk: a full-height column of 64 x 64 cells, each 2^level metres wide.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    CHUNK_CELLS_LOG2 = 6,
    CHUNK_CELLS = 1 << CHUNK_CELLS_LOG2,
    MAX_LEVEL = 9,
    WORLD_REACH = 1 << 30, // X and Z span [-WORLD_REACH, WORLD_REACH) metres
};

struct key {
    int32_t level, x, z;
};

static inline int32_t key_cell_metres(struct key key) {
    return 1 << key.level;
}

static inline int32_t key_metres(struct key key) {
    return CHUNK_CELLS << key.level;
}

// The chunk's corner with the least X and Z. What lies in a chunk is placed relative to it.
static inline int32_t key_origin_x(struct key key) {
    return key.x * key_metres(key);
}

static inline int32_t key_origin_z(struct key key) {
    return key.z * key_metres(key);
}

static inline bool key_is_valid(struct key key) {
    if (key.level < 0 || key.level > MAX_LEVEL)
        return false;
    int32_t reach = WORLD_REACH / key_metres(key);
    return key.x >= -reach && key.x < reach && key.z >= -reach && key.z < reach;
}

// The chunk that holds the square metre whose least corner is (x, z).
static inline struct key key_at(int32_t level, int32_t x, int32_t z) {
    return (struct key){level, x >> (CHUNK_CELLS_LOG2 + level), z >> (CHUNK_CELLS_LOG2 + level)};
}

static inline struct key key_parent(struct key key) {
    return (struct key){key.level + 1, key.x >> 1, key.z >> 1};
}

// Bit 0 of `quarter` picks the half along X, bit 1 the half along Z.
static inline struct key key_child(struct key key, int quarter) {
    return (struct key){key.level - 1, 2 * key.x + (quarter & 1), 2 * key.z + (quarter >> 1)};
}

// A number that differs for every valid key.
static inline uint64_t key_number(struct key key) {
    const uint64_t axis = (1U << 28) - 1;
    return (uint64_t)key.level << 56 | ((uint64_t)key.x & axis) << 28 | ((uint64_t)key.z & axis);
}

static inline bool key_equals(struct key a, struct key b) {
    return a.level == b.level && a.x == b.x && a.z == b.z;
}
