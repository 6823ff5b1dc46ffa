// The land before anyone builds on it: seas, rivers, plains and mountains.
#pragma once

#include "server/world/ground.h"
#include "server/world/land/climate.h"

// One thread's scratch memory for one world.
struct land *land_create(const struct world *world, enum vector_path path);
void land_destroy(struct land *land);

// Fills the lattice that the caller has put in x, z, level, columns and rows: base heights, and
// nothing built. The level may be up to MAX_LEVEL + 3. The cost follows rows times columns rounded
// up to 16, so ask for points in rows. Below 0 lies water: sea, lake or river. Coordinates may
// pass the world's edge by 2^20 m.
void land_sample(struct land *land, struct ground *ground);

// A place in metres, and the land there.
struct land_probe {
    int32_t x, z;
    int32_t height; // the base height, with all its detail
    int32_t bank;   // metres to the nearest river or lake, up to about 1,000; below 0 in one
    enum climate_zone zone;
    int32_t woods; // percent
};

// Fills in scattered places, at most GROUND_SIDE squared of them and within 32 km of each other.
void land_probe(struct land *land, struct land_probe probes[], int count);

// The same, and only this one sets their `zone` and `woods`.
void land_probe_climates(struct land *land, struct land_probe probes[], int count);

// Makes sampling quicker within a box, where many small lattices will be asked for. It changes no
// result, and does nothing if the box is wider than a ground of MAX_LEVEL.
void land_expect(struct land *land, const int32_t min[2], const int32_t max[2]);

// The same as land_sample, and what grows there besides.
struct biome_map;
void land_sample_biomes(struct land *land, struct ground *ground, struct biome_map *biomes);

// The same as land_sample at a level of grids, and the number of each cell's biome besides, but for
// the last row and column.
void land_survey(struct land *land, struct ground *ground, uint8_t biomes[][GROUND_SIDE]);

// The width of the circle about the origin that holds all the land, or 0 if there is no island.
int32_t land_island_metres(const struct land *land);

const struct land_params *land_params(const struct land *land);
