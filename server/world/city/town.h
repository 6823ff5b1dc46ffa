// A site as it is once the land under all of it has been surveyed.
#pragma once

#include "server/world/city/avenues.h"
#include "server/world/city/streets_recipe.h"

struct town {
    struct site site;
    struct slope slope;
    struct avenue_map avenues; // empty in the endless city, which surveys them piece by piece
    struct gate_spur spurs[4]; // by compass
};

// A memo, which lasts until the planner is asked for another town.
const struct town *town_of(struct planner *planner, const struct site *site);

// The node_flags of a crossing of avenues.
int town_node(struct planner *planner, const struct town *town, int32_t column, int32_t row);

// Whether the skeleton runs along `axis` from line `along` to the next, on line `across`.
bool town_has_link(struct planner *planner, const struct town *town, int axis, int32_t along,
                   int32_t across);

// The way out of town if a gate lies where two lines cross.
enum { NO_GATE = -1 };
int town_gate_at(const struct town *town, int32_t column, int32_t row);

// Whether a cell of the grid lies beside the road beyond a gate.
bool town_keeps_clear(const struct town *town, int32_t column, int32_t row);

// The type of the avenue that is line `index` of an axis.
const struct street_type *avenue_type(const struct world *world, const struct street_grid *grid,
                                      int axis, int32_t index);

// Those that touch an area of the world, and may hold any of the town.
struct rect town_quarters_touching(const struct town *town, struct rect area);
