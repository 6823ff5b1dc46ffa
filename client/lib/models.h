// The built-in models, each parsed when it is first needed.
#pragma once

#include "common/assets.h"

// Starts zeroed.
struct models {
    struct model_mesh meshes[MODEL_COUNT];
};

// NULL if memory ran out.
static inline const struct model_mesh *models_get(struct models *models, enum model model) {
    struct model_mesh *mesh = &models->meshes[model];
    struct error error;
    return mesh->vertices || assets_load_model(NULL, model, mesh, &error) ? mesh : NULL;
}

static inline void models_free(struct models *models) {
    for (int model = 0; model < MODEL_COUNT; model++)
        model_mesh_free(&models->meshes[model]);
}
