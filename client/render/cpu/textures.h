// The pictures that the CPU samples, laid out so that a sample takes one read.
#pragma once

#include "client/render/pyramid.h"
#include "common/assets.h"

// A ripmap holds a square picture at every width and every height that is a power of two. Where a
// mipmap would blur the stripes of a street or the windows of a wall that is seen at a slant, it
// blurs only along the slant.
struct ripmaps {
    int size;
    struct texel *texels; // one ripmap after another
};

#define RIPMAP_TEXELS(size) (4 * (size) * (size))

// Where the copy of this width and height starts. Those that are lower, and then those that are
// narrower, come before it.
#define RIPMAP_START(size, width, height) ((height) * (2 * (size) + (width)))

// A value at the corners of a cell, from 0 to 255: two along X, then the two after them in Y.
struct corner_values {
    uint8_t corners[4];
};

// A cell for each value, which is its first corner. The last ones wrap around.
void corner_values_fill(struct corner_values *cells, const uint8_t *values, int width, int height);

// One channel of a picture that repeats, as a pyramid of cells, for sampling smoothly.
struct noise_map {
    int size;
    struct corner_values *cells;
};

struct cpu_textures {
    struct ripmaps materials, windows, moon;
    struct noise_map clouds, wisps, stars, waves;

    const struct assets *assets;
    struct light_means *means;
    bool is_made[MAX_TEXTURES];
};

struct cpu_textures cpu_textures_of(const struct assets *assets);

// A view shows few of the materials, so each one's ripmap takes time and memory only once this has
// asked for it. Until then it is black.
void cpu_textures_need(struct cpu_textures *textures, int texture);

void cpu_textures_free(struct cpu_textures *textures);
