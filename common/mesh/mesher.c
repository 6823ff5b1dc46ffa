#include "common/mesh/mesher.h"

#include <assert.h>

#include "common/basics.h"
#include "common/mesh/sweep.h"

struct mesher {
    sweep_slab_function *sweep_slab;
    struct quad_arrays arrays[QUAD_GROUPS];
};

struct mesher *mesher_create(enum vector_path path) {
    struct mesher *mesher = malloc(sizeof *mesher);
    if (mesher)
        mesher->sweep_slab = VECTOR_PICK(sweep_slab, path);
    return mesher;
}

void mesher_destroy(struct mesher *mesher) {
    free(mesher);
}

void mesh_begin(struct mesher *mesher, struct quads groups[QUAD_GROUPS]) {
    for (int group = 0; group < QUAD_GROUPS; group++) {
        struct quad_arrays *arrays = &mesher->arrays[group];
        groups[group] = (struct quads){.x = arrays->x,
                                       .y = arrays->y,
                                       .z = arrays->z,
                                       .width = arrays->width,
                                       .height = arrays->height,
                                       .block = arrays->block};
    }
}

void mesh_slab(struct mesher *mesher, const struct slab *slab, struct quads groups[QUAD_GROUPS]) {
    assert(groups[0].x == mesher->arrays[0].x); // mesh_begin came first
    mesher->sweep_slab(slab, mesher->arrays, groups);
}

// Takes the last stretch of water of the last row, and as many rows before it as have all of it.
// That finds the quads last first.
void mesh_water(struct mesher *mesher, const uint64_t wet[CHUNK_CELLS],
                struct quads groups[QUAD_GROUPS]) {
    struct quad_arrays *out = &mesher->arrays[FACE_WATER];
    uint64_t left[CHUNK_CELLS];
    for (int z = 0; z < CHUNK_CELLS; z++)
        left[z] = wet[z];

    uint32_t at = CHUNK_CELLS * CHUNK_CELLS;
    for (int last_z = CHUNK_CELLS - 1; last_z >= 0; last_z--) {
        while (left[last_z]) {
            uint64_t row = left[last_z];
            int x = 63 - __builtin_clzll(row & ~(row << 1)), z = last_z;
            uint64_t stretch = row >> x << x;
            for (; z >= 0 && (left[z] & stretch) == stretch; z--)
                left[z] ^= stretch;
            at--;
            out->x[at] = (uint8_t)x;
            out->y[at] = -1;
            out->z[at] = (uint8_t)(z + 1);
            out->width[at] = (uint8_t)__builtin_popcountll(stretch);
            out->height[at] = (uint8_t)(last_z - z);
            out->block[at] = MATERIAL_WATER;
        }
    }

    groups[FACE_WATER] = (struct quads){.count = CHUNK_CELLS * CHUNK_CELLS - at,
                                        .x = out->x + at,
                                        .y = out->y + at,
                                        .z = out->z + at,
                                        .width = out->width + at,
                                        .height = out->height + at,
                                        .block = out->block + at};
}

void mesh_bounds(const struct quads groups[QUAD_GROUPS], int32_t level, struct bounds *bounds) {
    int16_t low = INT16_MAX, high = INT16_MIN;
    for (int group = 0; group < QUAD_GROUPS; group++) {
        const struct quads *quads = &groups[group];
        bool upright = quad_axes(group).height == 1;
        for (uint32_t i = 0; i < quads->count; i++) {
            int16_t top = (int16_t)(quads->y[i] + (upright ? quads->height[i] : 1));
            low = MIN(low, quads->y[i]);
            high = MAX(high, top);
        }
    }

    int32_t cell = 1 << level, side = CHUNK_CELLS * cell;
    *bounds = low > high ? (struct bounds){0}
                         : (struct bounds){{0, low * cell, 0}, {side, high * cell, side}};
}
