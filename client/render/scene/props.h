// Instances of models: props, tufts of grass and the ship. Each model takes one draw.
#pragma once

#include "client/render/gl/draws.h"
#include "client/render/view.h"

enum { PROP_SHAPES = 2 * MODEL_COUNT }; // the models, then their far stand-ins

struct props {
    const struct assets *assets;
    GLuint vertex_array, vertices, indices, instances;
    struct {
        struct span indices;
        uint32_t base_vertex;
        struct buffer selected;
    } shapes[PROP_SHAPES];
    struct buffer corners; // a mesh_vertex for each index, for drawing on the CPU
    struct buffer all_selected;
};

struct prop_mesh {
    struct buffer props, tufts;
};

void props_create(struct props *props, const struct assets *assets);
void props_destroy(struct props *props);

struct prop_mesh props_prepare(const struct props *props, const struct chunk *chunk);
void props_release(struct prop_mesh *mesh);

void props_select(struct props *props, const struct prop_mesh *mesh, const struct view *view,
                  const struct sighting *sighting);
void props_select_model(struct props *props, const struct placed_model *model,
                        const struct view *view);

// Draws what was selected with the bound program, and forgets it.
bool props_any_selected(const struct props *props);
void props_submit(struct props *props, struct frame_stats *stats);
