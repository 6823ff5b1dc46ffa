// Height grids on the GPU. Each has a layer of three texture arrays, and is drawn as instances of
// one square patch, so that one call draws every grid whatever its step.
#pragma once

#include "client/render/draw_list.h"
#include "client/render/gl/buffers.h"

// A grid with its ring of skirts is 66, 34, 18 or 10 squares wide, which these cover closely.
enum { PATCH_SQUARES = 10 };

extern const struct vertex_layout PATCH_LAYOUT;

struct gl_grids {
    GLuint vertex_array, indices, stream, heights, colours, forms;
    struct buffer owners; // for each layer, its scene_chunk or NULL
};

void gl_grids_create(struct gl_grids *grids, bool high);
void gl_grids_destroy(struct gl_grids *grids);

// Returns the chunk's layer.
int gl_grids_load(struct gl_grids *grids, const struct scene_chunk *chunk);
void gl_grids_unload(struct gl_grids *grids, int layer);
void gl_grids_bind_textures(const struct gl_grids *grids);

// Appends the patches that cover a grid, in squares of 1 << step cells.
void patches_add(struct buffer *patches, const struct chunk_draw *draw, int layer, int step);

// Draws with the bound program, and empties the list.
void gl_grids_draw(const struct gl_grids *grids, struct buffer *patches);
