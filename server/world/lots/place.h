// Putting things on a plot. Each call claims its room at every level, and lists the thing only
// where it is large enough to see.
#pragma once

#include "server/world/buildings/design.h"
#include "server/world/lots/plot.h"

// Whether something of this size is worth listing at the chunk's level.
bool plot_shows(const struct plot *plot, int32_t size);

// Where this does not show, no furniture is worked out.
enum { CAR_SIZED = TICKS(4.5) };

// From 1, a surface lies over those of lower layers. NO_NAME as a material lays nothing.
void lay_ground(const struct estate *estate, struct rect rect, int32_t material);
void lay_surface(const struct plot *plot, struct rect rect, int32_t material, int layer);
void pave(struct plot *plot, struct rect rect, int32_t material);

// A bed or a planter, which stands `height` proud of the ground.
void raise_bed(struct plot *plot, struct rect rect, int32_t top, int32_t sides, int32_t height);

// One of the recipe's, or NULL.
const struct fence *choose_fence(struct plot *plot, const struct recipe_weights *fences);

// Just inside a side of a rectangle, with a gap wherever a path has been claimed across it.
void fence_side(const struct plot *plot, struct rect rect, int side, const struct fence *fence);

// Along a side of a plot, unless that is its neighbour's to fence.
void fence_boundary(const struct plot *plot, struct rect rect, int side, const struct fence *fence);

// A prop that has been drawn from a choice. Its sizes are in ticks.
struct drawn_prop {
    struct prop_plan plan;
    int32_t half_width, half_length, height;
};

// False, as often as the choice's percent says, if the place stays empty.
bool draw_prop(struct plot *plot, const struct prop_choice *choice, struct drawn_prop *prop);

// With no regard for room. Its foot is `plan.at.y` above the ground, or above the sea if it floats.
void list_prop(const struct plot *plot, struct drawn_prop prop, struct plan_point at, int facing);
void float_prop(const struct plot *plot, struct drawn_prop prop, struct plan_point at, int facing);

// In the middle of a bay, if it fits there. A bay may be paved, so only what is tall is in the way.
bool stand_prop(struct plot *plot, const struct prop_choice *choice, struct rect bay, int facing);

// Wherever an area is unclaimed. There is a place to every 25 square metres, times `percent`.
enum { SPARSELY = 50, AS_USUAL = 100, THICKLY = 200 };
void scatter_props(struct plot *plot, const struct prop_choice *choice, struct rect area,
                   int32_t percent);

// The climate's trees, and then its shrubs.
void scatter_trees(struct plot *plot, struct rect area, int32_t percent);
void scatter_shrubs(struct plot *plot, struct rect area, int32_t percent);

// Paving runs this far in under a wall, which on a curve may stand askew.
enum { UNDER_WALL = TICKS(1.5) };

// A building as it stands in the plan.
struct premises {
    bool exists;
    struct rect rect;
    int front;
    int32_t door; // from the left of the front
    struct building building;
    struct point foot;
};

struct building_brief {
    struct building_order order; // its style, storeys, party walls and notch
    struct rect rect;
    int front;
    bool in_garden; // with room before and behind it
    bool minor;     // an outbuilding, which is not listed as far out as the layout's others
};

struct premises erect(struct plot *plot, struct building_brief brief, struct rng *rng);

// A way of this width from its door to the plot's edge.
struct rect way_to_door(const struct plot *plot, const struct premises *premises, int32_t width);

// Fittings on its flat roofs, and a mast if it is tall.
void furnish_roof(struct plot *plot, const struct premises *premises);

// Whether a place lies this far outside the walls of a building that fills only some of its rect.
bool is_clear_of(const struct premises *premises, struct plan_point place, int32_t clearance);

static inline uint8_t wall_of(int front, int side) {
    return (uint8_t)(WALL_FRONT << (side + SIDES - front % SIDES) % SIDES);
}
