// The points of light that lamps, signals and the beacons on towers show at night. They stay
// visible long after what carries them has become too small to draw.
#pragma once

#include "client/render/gl/draws.h"

struct flares {
    struct arena quads;
    GLuint vertex_array;
    struct draws draws;
};

void flares_create(struct flares *flares, GLuint quad_indices);
void flares_destroy(struct flares *flares);

// Returns the chunk's quads in the arena.
struct span flares_upload(struct flares *flares, const struct chunk *chunk);
