// The roads between towns, and the villages along them. docs/roads.md tells how they are planned.
#pragma once

#include "server/world/builder.h"
#include "server/world/ground.h"

enum { ROAD_LEVELS = 7 }; // on coarser ones a road would not show

// The planner's memos of roads. NULL if memory ran out.
struct road_memos *road_memos_create(void);
void road_memos_destroy(struct road_memos *memos);

// Makes the beds of roads and villages, and bores the tunnels; on a grid, paints them too. Returns
// whether it changed anything.
struct planner;
bool roads_grade(struct planner *planner, struct ground *ground);

// Lists what lies on those beds. The cover is that of the builder's chunk.
struct cover;
void roads_populate(struct planner *planner, struct builder *builder, const struct cover *cover);

// The next two plan the roads of each region that they touch, which takes about 0.4 ms at first.

enum { VILLAGE_METRES = 200 }; // all of a village lies this near its middle

struct village {
    struct point at;  // its middle, on the street
    uint16_t heading; // of the street
    uint64_t id;      // random bits, which no other village is likely to have
};

// Those whose middles lie in an area, in a fixed order. Returns how many, up to `most`.
int villages_in(struct planner *planner, struct rect area, struct village villages[], int most);

// Metres from a place to the middle of the nearest road above ground, or to the edge of a village,
// up to `most`, which is at most 256. It takes a few microseconds near a road.
int32_t roads_distance(struct planner *planner, int32_t x, int32_t z, int32_t most);
