// The built-in textures and models, as stock engines take them.
#include <string.h>

#include "client/lib/sprawl.h"
#include "common/assets.h"
#include "common/basics.h"

// A model's two meshes share their vertices.
struct converted_model {
    sprawl_mesh meshes[2];
    sprawl_vertex *vertices;
    uint16_t *indices;
};

struct catalogue {
    sprawl_assets public;
    struct assets *assets;
    sprawl_material materials[MATERIAL_COUNT];
    sprawl_model models[MODEL_COUNT];
    struct converted_model converted[MODEL_COUNT];
};

static sprawl_material describe_material(const struct assets *assets, int material) {
    const struct material_info *info = &material_info[material];
    if (!info->name)
        return (sprawl_material){0};
    return (sprawl_material){
        .name = info->name,
        .label = label_names[info->label],
        .rgba = assets->textures[material].rgba,
        .size = (uint32_t)assets->textures[material].width,
        .solid = info->solid,
    };
}

// Returns how many indices it wrote.
static uint32_t pick_triangles(const struct model_mesh *mesh, bool painted, uint16_t *indices) {
    uint32_t count = 0;
    for (uint32_t first = 0; first < mesh->index_count; first += 3) {
        if ((mesh->vertices[mesh->indices[first]].finish == FINISH_PAINT) == painted) {
            memcpy(indices + count, mesh->indices + first, 3 * sizeof *indices);
            count += 3;
        }
    }
    return count;
}

static bool convert_model(struct catalogue *catalogue, int model) {
    const struct model_mesh *mesh = &catalogue->assets->models[model];
    struct converted_model *converted = &catalogue->converted[model];
    converted->vertices = malloc(mesh->vertex_count * sizeof *converted->vertices);
    converted->indices = malloc(mesh->index_count * sizeof *converted->indices);
    if (!converted->vertices || !converted->indices)
        return false;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const struct model_vertex *from = &mesh->vertices[i];
        sprawl_vertex *to = &converted->vertices[i];
        *to = (sprawl_vertex){.uv = {from->uv[0], from->uv[1]}, .tint = {1, 1, 1}};
        memcpy(to->position, from->position, sizeof to->position);
        memcpy(to->normal, from->normal, sizeof to->normal);
    }

    const struct material_info *info = &material_info[MATERIAL_MODEL + model];
    uint16_t *indices = converted->indices;
    uint32_t mesh_count = 0;
    for (int painted = 0; painted < 2; painted++) {
        uint32_t index_count = pick_triangles(mesh, painted, indices);
        converted->meshes[mesh_count] = (sprawl_mesh){
            .vertices = converted->vertices,
            .indices = indices,
            .vertex_count = mesh->vertex_count,
            .index_count = index_count,
            .material = MATERIAL_MODEL + model,
            .solid = info->solid,
            .painted = painted,
        };
        indices += index_count;
        mesh_count += index_count > 0;
    }
    catalogue->models[model] = (sprawl_model){info->name, converted->meshes, mesh_count};
    return true;
}

sprawl_assets *sprawl_load_assets(void) {
    struct catalogue *catalogue = calloc(1, sizeof *catalogue);
    if (!catalogue)
        return NULL;
    catalogue->public =
        (sprawl_assets){catalogue->materials, catalogue->models, MATERIAL_COUNT, MODEL_COUNT};
    struct error error;
    catalogue->assets = assets_load(NULL, &error);
    bool loaded = catalogue->assets != NULL;
    for (int material = 0; loaded && material < MATERIAL_COUNT; material++)
        catalogue->materials[material] = describe_material(catalogue->assets, material);
    for (int model = 0; loaded && model < MODEL_COUNT; model++)
        loaded = convert_model(catalogue, model);
    if (loaded)
        return &catalogue->public;
    sprawl_free_assets(&catalogue->public);
    return NULL;
}

void sprawl_free_assets(sprawl_assets *assets) {
    if (!assets)
        return;
    struct catalogue *catalogue = CONTAINER_OF(assets, struct catalogue, public);
    for (int model = 0; model < MODEL_COUNT; model++) {
        free(catalogue->converted[model].vertices);
        free(catalogue->converted[model].indices);
    }
    assets_free(catalogue->assets);
    free(catalogue);
}
