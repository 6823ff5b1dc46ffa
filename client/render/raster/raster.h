// Draws solid things in low quality on the CPU, for drivers that would do so too. A view is a few
// hundred thousand polygons of a few pixels each, and such a driver shades a block of pixels for
// every one, hidden or not. This finds who owns each pixel first, and shades it once.
//
// There is no OpenGL in here. Files that stand in for shaders name them, and
// tests/unit/render/raster_test.c holds the two to the same picture.
#pragma once

#include "client/render/raster/piece.h"
#include "client/render/uniforms.h"
#include "common/vector_path.h"

enum { MARKINGS = 16 };

// All that one picture is drawn from.
struct sitting {
    int width, height;
    const struct pass_uniforms *pass;
    const struct frame_uniforms *frame;
    bool headlight, no_cull;
    const vec4 *markings; // MARKINGS of them, of which the first is none

    const struct piece *pieces; // the sooner the nearest come, the less is drawn
    uint32_t piece_count;
    const struct packed_quad *quads;
    const struct face *faces;
    const struct mesh_vertex *building_vertices, *prop_vertices;
    const struct texel *materials; // a pyramid for each
    int material_size;
    const uint16_t (*ground_map)[4]; // needed while the lamps are on
    int ground_map_size;
    struct texel backdrop; // shows where nothing is drawn
};

// Rows from the bottom up, `stride` pixels apart. Depth is reversed, from 0 to 1.
struct raster_picture {
    struct texel *colours;
    float *depths;
    int stride;
    uint32_t triangles; // that it was given
};

struct raster *raster_create(enum vector_path path);
void raster_destroy(struct raster *raster);

// The picture lasts until the next call.
struct raster_picture raster_draw(struct raster *raster, const struct sitting *sitting);
