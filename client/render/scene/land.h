// What voxels and grids share, so that they match from level to level.
#pragma once

#include <cglm/cglm.h>

#include "common/basics.h"
#include "common/chunk.h"

enum {
    SKIRT_CELLS = 16,       // how deep a skirt hangs beside a chunk of another level
    DEEPEST_WATER = 32,     // metres; deeper water looks no different
    PATTERN_METRES = 16384, // waves and mottling repeat this often
};

// How deep the water over a block looks, in metres.
static inline float seeming_depth(const struct chunk *chunk, uint8_t bed, float depth) {
    const float clear_metres = 0.75f;
    return chunk_material(chunk, bed)->lagoon ? MIN(depth, clear_metres) : depth;
}

// The lowest that a chunk's skirts hang, in metres.
static inline int32_t skirt_bottom(const struct chunk *chunk) {
    return chunk->bounds.min[1] - SKIRT_CELLS * key_cell_metres(chunk->key);
}

// X and Z are in cells.
static inline uint8_t climate_at(const struct chunk *chunk, float x, float z) {
    float across = x / CLIMATE_STEP, down = z / CLIMATE_STEP;
    int column = MIN((int)across, CLIMATE_POINTS - 2), row = MIN((int)down, CLIMATE_POINTS - 2);
    const uint8_t *upper = &chunk->climate[row][column], *lower = &chunk->climate[row + 1][column];
    float share = across - (float)column;
    float climate = glm_lerp(glm_lerp(upper[0], upper[1], share),
                             glm_lerp(lower[0], lower[1], share), down - (float)row);
    return (uint8_t)(climate + 0.5f);
}
