// Textures and models, as stock engines take them.
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "client/lib/client.h"
#include "client/lib/compact.h"
#include "common/assets/pack.h"
#include "common/basics.h"

static_assert((int)SPRAWL_PAINT == FINISH_PAINT && (int)SPRAWL_GLOW == FINISH_GLOW &&
                  (int)SPRAWL_RED_LENS == FINISH_RED && (int)SPRAWL_GREEN_LENS == FINISH_GREEN,
              "finishes are handed out as they are");

// A mesh for each finish that the model has. They share their vertices.
struct split_model {
    sprawl_mesh meshes[FINISH_COUNT];
    uint32_t mesh_count;
    sprawl_vertex *vertices;
    uint16_t *indices;
};

struct library_assets {
    sprawl_assets public;
    struct assets *decoded;
    sprawl_material materials[MAX_MATERIALS];
    sprawl_model models[MAX_MODELS];
    struct split_model near[MAX_MODELS], far[MAX_MODELS];
};

static sprawl_material describe_material(const struct assets *assets, int material) {
    const struct material_info *info = &assets->catalogue.materials[material];
    if (!info->name[0])
        return (sprawl_material){0};
    return (sprawl_material){
        .name = info->name,
        .label = label_names[info->label],
        .rgba = material_texture(assets, material)->rgba,
        .size = (uint32_t)material_texture(assets, material)->width,
        .solid = info->solid,
    };
}

// Returns how many indices it wrote.
static uint32_t pick_triangles(const struct model_mesh *mesh, uint32_t finish, uint16_t *indices) {
    uint32_t count = 0;
    for (uint32_t first = 0; first < mesh->index_count; first += 3) {
        if (mesh->vertices[mesh->indices[first]].finish == finish) {
            memcpy(indices + count, mesh->indices + first, 3 * sizeof *indices);
            count += 3;
        }
    }
    return count;
}

static bool split_by_finish(const struct model_mesh *mesh, int material, bool solid,
                            struct split_model *split) {
    if (!mesh->vertex_count)
        return true;
    split->vertices = malloc(mesh->vertex_count * sizeof *split->vertices);
    split->indices = malloc(mesh->index_count * sizeof *split->indices);
    if (!split->vertices || !split->indices)
        return false;

    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const struct model_vertex *from = &mesh->vertices[i];
        sprawl_vertex *to = &split->vertices[i];
        *to = (sprawl_vertex){.uv = {from->uv[0], from->uv[1]}, .tint = {1, 1, 1}};
        memcpy(to->position, from->position, sizeof to->position);
        memcpy(to->normal, from->normal, sizeof to->normal);
    }

    uint16_t *indices = split->indices;
    for (uint32_t finish = 0; finish < FINISH_COUNT; finish++) {
        uint32_t index_count = pick_triangles(mesh, finish, indices);
        split->meshes[split->mesh_count] = (sprawl_mesh){
            .vertices = split->vertices,
            .indices = indices,
            .vertex_count = mesh->vertex_count,
            .index_count = index_count,
            .material = material,
            .solid = solid,
            .painted = finish == FINISH_PAINT,
            .finish = (sprawl_finish)finish,
        };
        indices += index_count;
        split->mesh_count += index_count > 0;
    }
    return true;
}

static bool describe_model(struct library_assets *assets, int model) {
    int material = assets->decoded->catalogue.models[model].material;
    const struct material_info *info = &assets->decoded->catalogue.materials[material];
    struct split_model *near = &assets->near[model], *far = &assets->far[model];
    if (!split_by_finish(&assets->decoded->models[model], material, info->solid, near) ||
        !split_by_finish(&assets->decoded->far_models[model], material, info->solid, far))
        return false;
    const struct split_model *distant = far->mesh_count ? far : near;
    assets->models[model] = (sprawl_model){info->name, near->meshes, near->mesh_count,
                                           distant->meshes, distant->mesh_count};
    return true;
}

// Takes `decoded`, which may be NULL.
static sprawl_assets *describe_assets(struct assets *decoded) {
    struct library_assets *assets = decoded ? calloc(1, sizeof *assets) : NULL;
    if (!assets) {
        assets_free(decoded);
        return NULL;
    }
    assets->decoded = decoded;
    assets->public =
        (sprawl_assets){assets->materials, assets->models, decoded->catalogue.material_count,
                        decoded->catalogue.model_count};

    for (uint32_t material = 0; material < assets->public.material_count; material++)
        assets->materials[material] = describe_material(decoded, material);
    for (uint32_t model = 0; model < assets->public.model_count; model++) {
        if (!describe_model(assets, model)) {
            sprawl_free_assets(&assets->public);
            return NULL;
        }
    }
    return &assets->public;
}

sprawl_assets *sprawl_load_assets(void) {
    return describe_assets(assets_built_in(&(struct error){0}));
}

sprawl_assets *sprawl_load_world_assets(sprawl_client *client) {
    sprawl_status status;
    sprawl_get_status(client, &status);
    struct pack pack = world_pack_view(compact_pack(client));
    return status.pack[0] ? describe_assets(pack_read(&pack, &(struct error){0})) : NULL;
}

sprawl_assets *sprawl_read_pack(const void *bytes, uint64_t size, char message[512]) {
    struct error error = {OUT_OF_MEMORY};
    struct pack pack;
    sprawl_assets *assets =
        pack_open(bytes, size, &pack, &error) ? describe_assets(pack_read(&pack, &error)) : NULL;
    if (message)
        snprintf(message, sizeof error.text, "%s", assets ? "" : error.text);
    return assets;
}

void sprawl_free_assets(sprawl_assets *assets) {
    if (!assets)
        return;
    struct library_assets *whole = CONTAINER_OF(assets, struct library_assets, public);
    for (int model = 0; model < MAX_MODELS; model++) {
        free(whole->near[model].vertices);
        free(whole->near[model].indices);
        free(whole->far[model].vertices);
        free(whole->far[model].indices);
    }
    assets_free(whole->decoded);
    free(whole);
}

bool compact_use_assets(sprawl_client *client, const struct assets *assets) {
    return scene_use_models(&client->scene, assets);
}

bool sprawl_use_assets(sprawl_client *client, const sprawl_assets *assets) {
    return compact_use_assets(client,
                              CONTAINER_OF(assets, const struct library_assets, public)->decoded);
}
