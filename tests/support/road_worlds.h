// Worlds and regions for tests of roads.
#pragma once

#include "server/world/city/planner.h"
#include "server/world/roads/line.h"

struct road_world {
    char seed[16];
    const char *recipe; // its JSON
    struct world world;
    struct generator *generator;
    struct planner *planner;
    struct rect regions;
};

// Worlds differ in seed and recipe. The regions are a square of that side, anywhere in the world.
// One lasts until the next call.
const struct road_world *road_world(int number, int side);

// How many worlds to try: `usual`, unless ROAD_WORLDS in the environment asks for another number.
int road_world_count(int usual);

#define FOR_EACH_STRETCH(each, network)                            \
    for (const struct road_stretch *(each) = (network)->stretches; \
         (each) < (network)->stretches + (network)->stretch_count; (each)++)
