// Quads of four vertices each, drawn in runs. There is no base vertex, so one buffer holds the
// indices of every quad that the largest arena has room for.
#pragma once

#include "client/render/gl/buffers.h"
#include "client/render/list.h"

struct quad_indices {
    GLuint buffer;
    uint32_t quads;
};

// Makes and binds a vertex array that draws quads. `indices` starts zeroed.
GLuint quad_array_create(struct quad_indices *indices, const struct vertex_layout *layout,
                         GLuint vertices);
void quad_indices_reserve(struct quad_indices *indices, uint32_t quads);

// Runs of quads that go to the driver in one call, if it has multi-draw. Starts zeroed.
struct gl_quad_batch {
    struct buffer counts, offsets;
    uint32_t quads;
    uint32_t end; // of the last run
};

// The span counts from `base`.
void quad_batch_add(struct gl_quad_batch *batch, uint32_t base, struct span quads);

// Draws with the bound program and vertex array, and empties the batch. Returns the draw calls.
uint32_t quad_batch_draw(struct gl_quad_batch *batch);
void quad_batch_free(struct gl_quad_batch *batch);
