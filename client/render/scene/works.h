// Ribbons and pads, as quads.
#pragma once

#include "client/render/list.h"
#include "common/shapes.h"

enum { WORKS_TINT_UNIT = 128 };
enum { WORKS_LAMPLIT = 1, WORKS_GLOWS = 2, WORKS_ALOFT = 4, WORKS_LAYER_SHIFT = 3 }; // traits

struct works_look {
    uint8_t tint[3], traits;
    uint16_t texture, label;
};

// A fan of two triangles. The second may have no area.
struct works_quad {
    struct corner corners[4];
    float normal[3];
    struct works_look look;
};

// Quads are sorted by rank. Those of rank 0 always show, and the rest belong to posts that are at
// most a metre thick, half a metre, and so on.
enum { WORKS_RANKS = 7 };

struct scene_works {
    uint32_t rank_ends[WORKS_RANKS];
};

// Fills an empty list of works_quad.
struct scene_works works_mesh(const struct chunk *chunk, struct buffer *quads);

// How many of the quads to draw, to leave out the posts that are thinner than this.
uint32_t works_quads_shown(const struct scene_works *works, float least_metres);
