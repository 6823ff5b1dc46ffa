// What the builder's files share.
#pragma once

#include "server/world/builder.h"

enum { ID_SLOTS = 2 * MAX_PROPS }; // never full

struct id_holder {
    uint64_t id;
    uint32_t index; // among the chunk's props, or its buildings
};

struct builder {
    struct chunk *chunk;
    struct point origin;
    int64_t side;       // ticks
    int64_t faces_left; // of MAX_WORKS_FACES

    // A hash table of the ids that the chunk has given out.
    uint64_t used_slots[ID_SLOTS / 64];
    struct id_holder holders[ID_SLOTS];

    struct building buildings[MAX_BUILDINGS];
    struct prop props[MAX_PROPS];
    struct cross_section sections[MAX_CROSS_SECTIONS];
    struct ribbon ribbons[MAX_RIBBONS];
    struct station stations[MAX_STATIONS];
    struct pad pads[MAX_PADS];
    struct pad_corner corners[MAX_PAD_CORNERS];
};

// These take ticks from the chunk's origin.
static inline bool builder_owns(const struct builder *builder, struct point middle) {
    return middle.x >= 0 && middle.x < builder->side && middle.z >= 0 && middle.z < builder->side;
}

// On a height grid, places are rounded to a small part of a pixel, which takes far fewer bytes.
static inline struct point builder_rounded(const struct builder *builder, struct point at) {
    enum { STEPS_PER_CELL = 16, RISES_PER_CELL = 128 };
    int32_t level = builder->chunk->key.level, cell = TICKS_PER_METRE << level;
    if (level < FIRST_GRID_LEVEL)
        return at;
    int64_t step = cell / STEPS_PER_CELL, rise = cell / RISES_PER_CELL;
    return (struct point){(at.x + step / 2) & -step, (at.y + rise / 2) & -rise,
                          (at.z + step / 2) & -step};
}

// Grows the bounds to hold an upright cylinder. False if no chunk may reach so far.
bool builder_hold(struct builder *builder, struct point axis, int64_t reach, int64_t bottom,
                  int64_t top);
