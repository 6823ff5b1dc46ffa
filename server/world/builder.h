// How planners put things into a chunk. They describe a whole thing, in the world's coordinates,
// and never clip it. The builder keeps what has its middle in the chunk, which of a ribbon is some
// of its segments. It grows the bounds, and leaves out what would pass one of the chunk's limits,
// or share an id with another thing.
#pragma once

#include "server/world/geometry.h"

// NULL if memory ran out.
struct builder *builder_create(void);
void builder_destroy(struct builder *builder);

// Empties the lists of a chunk that has its key and the land's bounds, and lends it the arrays.
void builder_begin(struct builder *builder, struct chunk *chunk);

int32_t builder_level(const struct builder *builder);
struct rect builder_area(const struct builder *builder); // the chunk's, in metres

// Whether anything within `reach` of a point can belong to the chunk: ask before working it out.
bool builder_is_near(const struct builder *builder, struct point point, int64_t reach);

// A station, in the world.
struct waypoint {
    struct point at;
    uint16_t heading;
    int16_t bank, spread;
    int32_t drop;
};

// `part` / `whole` of the way from one to the other.
static inline struct waypoint waypoint_between(const struct waypoint *from,
                                               const struct waypoint *to, int32_t part,
                                               int32_t whole) {
    int32_t turn = between(0, heading_change(from->heading, to->heading), part, whole);
    return (struct waypoint){point_between(from->at, to->at, part, whole),
                             (uint16_t)(from->heading + turn),
                             (int16_t)between(from->bank, to->bank, part, whole),
                             (int16_t)between(from->spread, to->spread, part, whole),
                             between(from->drop, to->drop, part, whole)};
}

struct ribbon_plan {
    const struct cross_section *section; // copied, once for all that are alike
    const struct waypoint *points;
    int count;
    uint8_t layer, paint;
    // For a part of a longer line: the way to its first point, and the ends that get no lid.
    int64_t along;
    bool goes_back, goes_on;
};

// Returns the way to the last point, which is the next part's `along`.
int64_t build_ribbon(struct builder *builder, struct ribbon_plan plan);

// Gives points their headings from their places, with a mitre at each bend. A line that ends where
// it starts is a loop.
void aim_waypoints(struct waypoint *points, int count);

// A straight ribbon.
void build_beam(struct builder *builder, const struct cross_section *section, struct point from,
                struct point to);

// The polygon is convex, and may run either way round. Fitted, a texture's bottom left is at the
// first corner, and its bottom runs to the one that follows counter-clockwise.
void build_pad(struct builder *builder, struct pad_style style, const struct point *corners,
               int count);

// A level pad that stands `style.depth` high on `foot`, with its texture turned to the heading.
void build_box(struct builder *builder, struct pad_style style, struct point foot, uint16_t heading,
               int32_t width, int32_t length);

struct prop_plan {
    struct point at;
    uint16_t heading;
    uint16_t model;
    uint8_t scale; // 0 means PROP_UNIT_SCALE
    uint8_t paint;
    int32_t pitch, roll; // the slopes by which it rises to its front, and to its right
};

void build_prop(struct builder *builder, struct prop_plan plan);

// Sets the building's place. Returns whether the chunk lists it.
bool build_building(struct builder *builder, struct point foot, struct building building);
