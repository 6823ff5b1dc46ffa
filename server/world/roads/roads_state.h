// What the files of this folder share.
#pragma once

#include "server/world/city/planner.h"
#include "server/world/city/random.h"
#include "server/world/land/land.h"
#include "server/world/roads/highways_recipe.h"
#include "server/world/roads/line.h"
#include "server/world/roads/roads.h"
#include "server/world/sections.h"

static inline const struct highways *highways_of(const struct planner *planner) {
    return &planner->world.recipe->highways->highways;
}

enum { WALKWAY_WIDTH = TICKS(1), WALKWAY_KERB = TICKS(0.15) }; // on bridges and in tunnels

// From the road, up to a tunnel's vault and to the lowest that the land above it may be.
enum { TUNNEL_HEIGHT = TICKS(6.6), TUNNEL_COVER = TICKS(10) };

struct road_visitor {
    void (*node)(void *context, const struct road_node *node);
    void (*stretch)(void *context, const struct road_network *network,
                    const struct road_stretch *stretch);
};

// Gives it the junctions, villages and ends that reach into an area, and the stretches whose centre
// lines may. Either function may be NULL.
void visit_roads(struct planner *planner, struct rect area, const struct road_visitor *visitor,
                 void *context);

// A chunk that roads are built into.
struct roadworks {
    struct planner *planner;
    const struct highways *highways;
    struct builder *builder;
    int32_t level;
    const struct cover *cover;
};

// What grows by nature at a place in the chunk, or at the nearest place that is.
uint16_t natural_ground(const struct roadworks *works, struct point at);

// The two lanes, up to but not including their right edge.
void add_lanes(const struct highways *highways, bool may_overtake, struct cross_section *section);

// From `edge` to the right: a shoulder, unless its width is 0, and a slope down into the bed.
void add_verge(const struct roadworks *works, int32_t edge, int32_t shoulder, uint16_t ground,
               struct cross_section *section);

// Both lanes and both verges.
struct cross_section open_road_section(const struct roadworks *works, bool may_overtake,
                                       uint16_t ground);

// The points from `first` to `last` of a line, as a ribbon.
void build_part(const struct roadworks *works, const struct road_line *line, int first, int last,
                const struct cross_section *section);

void build_tunnel(const struct roadworks *works, const struct road_line *line, int first, int last);
void build_roadside(const struct roadworks *works, const struct road_network *network,
                    const struct road_stretch *stretch, const struct road_line *line);
void build_far_road(const struct roadworks *works, const struct road_line *line, int first,
                    int last);
void build_far_arms(const struct roadworks *works, const struct road_node *node);
void build_junction(const struct roadworks *works, const struct road_node *node);
void build_gate(const struct roadworks *works, const struct road_node *gate,
                const struct road_line *line, int end);
void build_turning_place(const struct roadworks *works, const struct road_node *node);
void build_village(const struct roadworks *works, const struct road_node *node);
