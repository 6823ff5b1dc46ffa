// Ribbons and pads as polygons, a piece at a time: a pad, or one segment of a ribbon.
#pragma once

#include <cglm/vec3.h>

#include "common/basics.h"
#include "common/shapes.h"

// Every polygon that shape_piece gives is part of one of these, and has three or four corners.
struct works_face {
    struct polygon polygon;
    int layer;
    float thickness; // in metres, of a post; infinity for what would leave a hole if left out
};

static inline const struct works_face *works_face_of(const struct polygon *polygon) {
    return CONTAINER_OF(polygon, const struct works_face, polygon);
}

// The pads come first. Then each station stands for the segment after it, if there is one.
static inline uint32_t piece_count(const struct works *works) {
    return works->pad_count + works->station_count;
}

void shape_piece(const struct chunk *chunk, uint32_t piece, struct polygon_sink sink);
void shape_works(const struct chunk *chunk, struct polygon_sink sink);

void polygon_grow_box(const struct polygon *polygon, vec3 min, vec3 max);

// Of a polygon that faces up, over a place. Elsewhere it is minus infinity.
float polygon_height_at(const struct polygon *polygon, float x, float z);

struct tuft {
    struct prop prop;
    bool is_tinted; // by the climate, as the ground under it is
};

struct tuft_sink {
    void (*take)(void *context, const struct tuft *tuft);
    void *context;
};

// All of a chunk's grass: that of its lawns, and of its pads.
void scatter_tufts(const struct chunk *chunk, struct tuft_sink sink);

// The rest is for the files that make the faces.
struct works_shaper {
    const struct chunk *chunk;
    struct polygon_sink sink;
    struct works_face face;
};

void shape_pad(struct works_shaper *shaper, const struct pad *pad);
void shape_segment(struct works_shaper *shaper, const struct station *from);

// Gives a convex polygon to the sink: its fan, in quads where they are flat, less what has no area.
void emit_fan(struct works_shaper *shaper, int material, const struct corner *corners, int count);
void emit_reversed(struct works_shaper *shaper, int material, const struct corner *corners,
                   int count);

// One of the props' paints, as a polygon has it.
uint32_t works_paint(uint8_t paint);

// Lays a texture from above, anchored in the world, with its top towards a heading.
void map_from_above(struct key key, uint16_t heading, float repeat, struct corner *corners,
                    int count);

static inline float metres_in(int32_t ticks) {
    return (float)ticks / TICKS_PER_METRE;
}

static inline float repeat_metres(uint16_t repeat) {
    return metres_in(repeat ? repeat : USUAL_REPEAT);
}

static inline double heading_radians(uint16_t heading) {
    return heading * (2 * GLM_PI / HEADING_TURN);
}
