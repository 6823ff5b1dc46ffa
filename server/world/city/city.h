// Everything that people built: cities, their fields, and the roads between them.
#pragma once

#include "server/world/ground.h"

// One thread's memos and scratch memory for one world. What it planned before never shows.
struct planner *planner_create(const struct world *world, enum vector_path path);
void planner_destroy(struct planner *planner);

// Takes base heights, with the other fields as the terrain leaves them, and builds on them. Where
// it sets `block`, that is the top of the column and no tree may stand. Returns whether it changed
// anything.
bool city_grade(struct planner *planner, struct ground *ground);

// Builds the chunk's share of every town.
struct builder;
void city_populate(struct planner *planner, struct builder *builder);

// The height in ticks of the pavements, gardens or quay over a place. False where the land is bare.
bool city_paving_at(struct planner *planner, int32_t x, int32_t z, int64_t *y);

// A view from above a city near the origin, facing downtown. False if there is no city to be found.
bool city_spawn(struct planner *planner, struct spawn *spawn);

// The same of one city.
struct site;
struct spawn city_view(struct planner *planner, const struct site *site);

// The ground at the middle of the nearest downtown. False if there is none within about 100 km.
bool city_nearest(struct planner *planner, int32_t x, int32_t z, int32_t centre[3]);
