// The skeleton of a city: which crossings of its avenues are on dry land and linked to each other.
// All other streets grow from it, so none is cut off. A node is numbered as the quarter whose
// north-west corner it is.
#pragma once

#include "server/world/city/gates.h"

enum { MAX_NODES_ACROSS = 30 };

enum node_flags {
    NODE_LINKS_EAST = 1 << AXIS_X,
    NODE_LINKS_SOUTH = 1 << AXIS_Z,
    NODE_LIVE = 4, // an avenue of the skeleton comes here, if only on a bridge
};

struct avenue_map {
    struct rect nodes;
    uint8_t flags[MAX_NODES_ACROSS][MAX_NODES_ACROSS];
};

static inline int avenue_map_at(const struct avenue_map *map, int32_t column, int32_t row) {
    return rect_holds(map->nodes, column, row)
               ? map->flags[row - map->nodes.min[1]][column - map->nodes.min[0]]
               : 0;
}

// The stretch of an avenue from the skeleton to a gate. Its places are lines of the grid.
struct gate_spur {
    bool exists;
    int32_t across, from, to;
};

// Each is tried only in a town that the ones before leave without a gate. From one that stops
// short, the road has to bridge or tunnel its own way out.
enum spur_resort { SPUR_OVER_LAND, SPUR_OVER_WATER, SPUR_WITHIN_TOWN, SPUR_ANYWHERE, SPUR_RESORTS };

// How far from the edge of a map its links are those that a wider one would have.
enum { AVENUE_MAP_MARGIN = 3 };

// In the endless city a network is left out unless it reaches across more nodes than this.
enum { ISLET_NODES = 6 };

// Finds the links among some nodes. In a city that ends, it keeps only the largest network.
void avenues_survey(struct planner *planner, const struct site *site, const struct slope *slope,
                    struct rect nodes, struct avenue_map *map);

// The endless city's links within a window, but for those that islets would have.
void avenues_survey_window(struct planner *planner, const struct site *site,
                           const struct slope *slope, struct rect window, struct avenue_map *map);

struct gate_spur avenues_find_spur(struct planner *planner, const struct site *site,
                                   const struct slope *slope, const struct avenue_map *map,
                                   int compass, enum spur_resort resort);
