#include "common/assets.h"

#include <stdlib.h>
#include <string.h>

#include <cglm/vec3.h>

#include "common/assets/image.h"

const char *const effect_names[EFFECT_COUNT] = {
    [EFFECT_CLOUDS] = "clouds", [EFFECT_STARS] = "stars",     [EFFECT_MOON] = "moon",
    [EFFECT_WAVES] = "waves",   [EFFECT_WINDOWS] = "windows",
};

void assets_average(struct assets *assets) {
    struct srgb_table srgb = srgb_table();
    for (uint32_t material = 0; material < assets->catalogue.material_count; material++)
        if (catalogue_has_material(&assets->catalogue, material))
            image_average(material_texture(assets, material), &srgb, assets->average[material]);
}

void assets_free(struct assets *assets) {
    if (!assets)
        return;
    for (int texture = 0; texture < MAX_TEXTURES; texture++)
        free(assets->textures[texture].rgba);
    for (int effect = 0; effect < EFFECT_COUNT; effect++)
        free(assets->effects[effect].rgba);
    for (int model = 0; model < MAX_MODELS; model++) {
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

bool model_mesh_copy(const struct model_mesh *mesh, struct model_mesh *copy) {
    *copy = *mesh;
    if (!mesh->vertices)
        return true;

    size_t vertex_bytes = mesh->vertex_count * sizeof *mesh->vertices,
           index_bytes = mesh->index_count * sizeof *mesh->indices;
    copy->vertices = malloc(vertex_bytes);
    copy->indices = malloc(index_bytes);
    if (!copy->vertices || !copy->indices) {
        model_mesh_free(copy);
        return false;
    }
    memcpy(copy->vertices, mesh->vertices, vertex_bytes);
    memcpy(copy->indices, mesh->indices, index_bytes);
    return true;
}

void model_mesh_free(struct model_mesh *mesh) {
    free(mesh->vertices);
    free(mesh->indices);
    *mesh = (struct model_mesh){0};
}
