// The height grids of far chunks.
#pragma once

#include "client/render/gl/draws.h"
#include "client/render/scene/grid_paint.h"
#include "client/render/view.h"

enum { GRID_STEPS = 4 }; // squares of 1, 2, 4 and 8 cells

// Ranges of the indices.
struct grid_step {
    struct span surface, skirts[FACE_WATER];
};

struct grids {
    const struct assets *assets;
    struct arena points; // a unit holds one grid
    GLuint vertex_array, indices, colours, forms;
    struct grid_step steps[GRID_STEPS];
    struct draws dry, wet;
    struct buffer owners; // for each layer of the two textures, its paint or NULL
    struct buffer new_points;
};

struct grid_mesh {
    struct span points;
    int layer;
    struct grid_paint *paint;
    float errors[GRID_STEPS]; // metres by which each step strays from the finest
};

void grids_create(struct grids *grids, const struct assets *assets, bool high);
void grids_destroy(struct grids *grids);

struct grid_mesh grids_upload(struct grids *grids, const struct chunk *chunk);
void grids_release(struct grids *grids, const struct grid_mesh *mesh);

// The lowest that a chunk's skirts hang, in metres.
int32_t grid_skirt_bottom(const struct chunk *chunk);

// `skirts` has a bit for each side whose skirt is to be drawn.
void grids_select(struct grids *grids, const struct grid_mesh *mesh, unsigned skirts,
                  const struct view *view, const struct sighting *sighting);
