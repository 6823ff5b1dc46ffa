// A square of some city with all that stands on it, for tests of the city's rules.
#pragma once

#include "server/world/city/planner.h"

enum { TOWN_METRES = 768, TOWN_TILES = TOWN_METRES / TILE };

// Everything is measured from the town's corner.
struct town {
    struct world world;
    struct planner *planner;
    struct land *land;
    int32_t x, z;
    int32_t downtown[3]; // in the world

    struct tile {
        uint8_t block;
        int32_t base, height, deck; // as in struct ground
    } tiles[TOWN_TILES][TOWN_TILES];

    uint32_t building_count, prop_count, lawn_count;
    struct building buildings[512];
    struct prop props[1 << 15];
    struct town_lawn {
        struct rect area;
        int32_t y;
    } lawns[1 << 13];
};

// Worlds differ in seed and preset, and every other one in its settings too.
struct world town_world(int number);

// A place near the origin for some numbers, and 10^9 m out in either direction for the others.
int32_t town_whereabouts(int number);

// Towns lie anywhere from downtown to the edge. One lasts until the next call.
const struct town *town_of(int number);

// The tile under a point in fine units, or NULL outside the town.
const struct tile *town_tile(const struct town *town, int32_t x, int32_t z);

// The top of what one stands on, in metres.
int32_t tile_floor(const struct tile *tile);

// Base heights, graded. The result lasts until the next call.
const struct ground *town_grade(struct planner *planner, struct land *land, int32_t level,
                                int32_t x, int32_t z, int32_t side);

// A chunk with nothing in it but what the city lists.
struct chunk town_populate(struct planner *planner, struct key key);
