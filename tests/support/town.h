// Cities for tests of their rules.
#pragma once

#include "server/world/city/network.h"
#include "server/world/city/planner.h"
#include "server/world/generator.h"

// Worlds differ in seed and preset, and every other one in its settings too.
struct world town_world(int number);

// A place near the origin for some numbers, and 10^9 m out in either direction for the others.
int32_t town_whereabouts(int number);

struct test_town {
    struct generator *generator;
    struct planner *planner;
    struct site site; // of its downtown
    const struct town *town;
};

// The city nearest to a world's whereabouts.
struct test_town town_open(int number);
struct test_town town_in(struct world world, int32_t far);
void town_close(struct test_town *town);

// All of it, or in the endless city as much as a city of its own would take.
struct rect town_area(const struct test_town *town);

// Somewhere between downtown and the edge.
struct key town_key(const struct test_town *town, int32_t level, struct rng *rng);
