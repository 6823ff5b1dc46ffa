// The models, and the instances of them that are to be drawn. Each takes one draw.
#pragma once

#include "client/render/gl/draws.h"
#include "client/render/view.h"

enum { MODEL_SHAPES = 2 * MODEL_COUNT }; // the models, then their far stand-ins

struct instances {
    const struct assets *assets;
    GLuint vertex_array, vertices, indices, stream;
    struct {
        struct span indices;
        uint32_t base_vertex;
        struct buffer selected;
    } shapes[MODEL_SHAPES];
    struct buffer corners; // a mesh_vertex for each index, for drawing on the CPU
    struct buffer all_selected;
};

struct instance {
    vec3 origin;
    mat3 axes;
    vec3 paint;
    uint32_t lens; // the finish that is alight
    uint64_t id;
};

void instances_create(struct instances *instances, const struct assets *assets);
void instances_destroy(struct instances *instances);

// `box` lies around the instance. Both are relative to the view's origin.
void instances_select(struct instances *instances, int shape, struct instance instance,
                      struct box box, const struct view *view);

// Draws what was selected with the bound program, and forgets it.
bool instances_any_selected(const struct instances *instances);
void instances_submit(struct instances *instances, struct frame_stats *stats);
