#include "common/assets.h"

#include <stdlib.h>

#include <cglm/vec3.h>

const char *const effect_names[EFFECT_COUNT] = {
    [EFFECT_CLOUDS] = "clouds", [EFFECT_STARS] = "stars",     [EFFECT_MOON] = "moon",
    [EFFECT_WAVES] = "waves",   [EFFECT_WINDOWS] = "windows",
};

void assets_free(struct assets *assets) {
    if (!assets)
        return;
    for (int material = 0; material < MATERIAL_COUNT; material++)
        free(assets->textures[material].rgba);
    for (int effect = 0; effect < EFFECT_COUNT; effect++)
        free(assets->effects[effect].rgba);
    for (int model = 0; model < MODEL_COUNT; model++) {
        model_mesh_free(&assets->models[model]);
        model_mesh_free(&assets->far_models[model]);
    }
    free(assets);
}

void model_mesh_measure(struct model_mesh *mesh) {
    glm_vec3_fill(mesh->min, INFINITY);
    glm_vec3_fill(mesh->max, -INFINITY);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        glm_vec3_minv(mesh->min, mesh->vertices[i].position, mesh->min);
        glm_vec3_maxv(mesh->max, mesh->vertices[i].position, mesh->max);
    }
}

void model_mesh_free(struct model_mesh *mesh) {
    free(mesh->vertices);
    free(mesh->indices);
    *mesh = (struct model_mesh){0};
}
