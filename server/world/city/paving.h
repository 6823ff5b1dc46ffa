// The floor of a city, in tiles. Grading makes it the ground, and populating stands things on it.
#pragma once

#include "server/world/city/lots.h"

enum { PAVING_SIDE = (GROUND_SIDE << (PAVED_LEVELS - 1)) / TILE };

struct paving {
    struct rect tiles;                        // in tiles from the world's origin
    uint8_t blocks[PAVING_SIDE][PAVING_SIDE]; // air where the city has laid nothing
};

static inline struct rect tiles_touching(struct rect area) {
    return (struct rect){
        {area.min[0] >> TILE_LOG2, area.min[1] >> TILE_LOG2},
        {((area.max[0] - 1) >> TILE_LOG2) + 1, ((area.max[1] - 1) >> TILE_LOG2) + 1}};
}

static inline uint8_t paving_at(const struct paving *paving, int32_t tile_x, int32_t tile_z) {
    assert(rect_holds(paving->tiles, tile_x, tile_z));
    return paving->blocks[tile_z - paving->tiles.min[1]][tile_x - paving->tiles.min[0]];
}

// The result is the planner's, and lasts until the next call.
const struct paving *pave(struct planner *planner, struct rect area);

enum park_style { PARK_FORMAL, PARK_WALK, PARK_MEADOW, PARK_WOOD };

enum park_style park_style(const struct world *world, struct block block);

// The two by two tiles in the middle of an area, where a fountain may stand.
struct rect middle_tiles(struct rect area);
