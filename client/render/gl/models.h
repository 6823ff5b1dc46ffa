// The models on the GPU. The instances of each shape take one draw call.
#pragma once

#include "client/render/gl/buffers.h"
#include "client/render/scene/props.h"

extern const struct vertex_layout MODEL_LAYOUT, INSTANCE_LAYOUT;

struct gl_models {
    GLuint vertex_array, vertices, indices, stream;
    struct span corners[MODEL_SHAPES]; // of the indices, and of the vertices that a wireframe takes
    struct buffer by_shape;            // of model_draw; kept for its memory
};

void gl_models_create(struct gl_models *models, const struct assets *assets);
void gl_models_destroy(struct gl_models *models);

// Draws with the bound program. Returns the draw calls.
uint32_t gl_models_draw(struct gl_models *models, const struct model_draw *draws, uint32_t count,
                        bool wireframe);
