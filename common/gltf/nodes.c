// The scene: a node for each chunk, and under it one for each building and prop.
#include <stdio.h>
#include <string.h>

#include <cglm/vec3.h>

#include "common/basics.h"
#include "common/gltf/writer.h"

struct gltf *gltf_begin(struct gltf_kit *kit, const struct gltf_options *options,
                        struct buffer *file) {
    struct gltf *gltf = or_abort(calloc(1, sizeof *gltf));
    gltf->kit = kit;
    gltf->options = *options;
    gltf->document = document_begin(file);
    gltf->chunk_nodes = cJSON_CreateArray();
    memset(&gltf->made, NOT_YET, sizeof gltf->made);

    cJSON *asset = cJSON_AddObjectToObject(gltf->document.root, "asset");
    cJSON_AddStringToObject(asset, "version", "2.0");
    cJSON_AddStringToObject(asset, "generator", "Sprawl " SPRAWL_VERSION);
    return gltf;
}

static cJSON *add_node(struct gltf *gltf, cJSON *siblings, const char *name) {
    struct item node = document_add(&gltf->document, GLTF_NODES);
    cJSON_AddStringToObject(node.json, "name", name);
    cJSON_AddItemToArray(siblings, cJSON_CreateNumber(node.index));
    return node.json;
}

static void add_unless_empty(cJSON *object, const char *key, cJSON *array) {
    if (array->child)
        cJSON_AddItemToObject(object, key, array);
    else
        cJSON_Delete(array);
}

// Gives the node a mesh of the batches, unless there are none, and frees them.
static void take_batches(struct gltf *gltf, cJSON *node, const char *name, struct batches *batches,
                         const float pivot[3]) {
    if (batches->failed)
        abort();
    if (batch_count(batches))
        cJSON_AddNumberToObject(node, "mesh", gltf_add_mesh(gltf, name, batches, pivot));
    batches_free(batches);
}

static void add_building(struct gltf *gltf, cJSON *siblings, const struct chunk *chunk,
                         const struct building *building) {
    char name[32];
    snprintf(name, sizeof name, "building_%u", building_instance(chunk->key, building));
    cJSON *node = add_node(gltf, siblings, name);
    const float foot[3] = {(float)building->x / FINE_PER_METRE, building->y,
                           (float)building->z / FINE_PER_METRE};
    json_add_floats(node, "translation", foot, 3);

    struct batches batches = {.chunk = chunk};
    shape_building(chunk->key, building, chunk->grid ? BUILDING_PLAIN : BUILDING_FULL,
                   batches_sink(&batches));
    take_batches(gltf, node, name, &batches, foot);
    gltf->totals.buildings++;
}

static void add_prop(struct gltf *gltf, cJSON *siblings, struct key key, const struct prop *prop) {
    char name[64];
    snprintf(name, sizeof name, "%s_%u", material_info[MATERIAL_MODEL + prop->model].name,
             prop_instance(key, prop));
    cJSON *node = add_node(gltf, siblings, name);
    cJSON_AddNumberToObject(node, "mesh", gltf_model_mesh(gltf, prop->model, prop->paint));

    float matrix[4][4];
    prop_transform(prop, matrix);
    float half_turn = atan2f(matrix[2][0], matrix[0][0]) / 2, scale = matrix[1][1];
    json_add_floats(node, "translation", matrix[3], 3);
    if (prop->yaw)
        json_add_floats(node, "rotation", (float[]){0, sinf(half_turn), 0, cosf(half_turn)}, 4);
    if (prop->scale != PROP_UNIT_SCALE)
        json_add_floats(node, "scale", (float[]){scale, scale, scale}, 3);
    gltf->totals.props++;
}

static cJSON *add_children(struct gltf *gltf, const struct chunk *chunk) {
    cJSON *children = or_abort(cJSON_CreateArray());
    for (uint32_t i = 0; i < chunk->building_count; i++)
        add_building(gltf, children, chunk, &chunk->buildings[i]);
    for (uint32_t i = 0; i < chunk->prop_count; i++)
        add_prop(gltf, children, chunk->key, &chunk->props[i]);
    for (uint32_t i = 0; gltf->options.grass && i < chunk->lawn_count; i++) {
        for (uint32_t index = 0; index < lawn_tuft_count(&chunk->lawns[i]); index++) {
            struct prop tuft = lawn_tuft(chunk->key, &chunk->lawns[i], index);
            add_prop(gltf, children, chunk->key, &tuft);
        }
    }
    return children;
}

void gltf_add_chunk(struct gltf *gltf, const struct chunk *chunk) {
    struct key key = chunk->key;
    char name[64];
    snprintf(name, sizeof name, "chunk_%d_%d_%d", key.level, key.x, key.z);
    cJSON *node = add_node(gltf, gltf->chunk_nodes, name);
    const double *origin = gltf->options.origin;
    const double place[3] = {key_origin_x(key) - origin[0], 0 - origin[1],
                             key_origin_z(key) - origin[2]};
    cJSON_AddItemToObject(node, "translation", cJSON_CreateDoubleArray(place, 3));

    struct batches batches = {.chunk = chunk};
    batches_add_land(&batches, 1);
    take_batches(gltf, node, name, &batches, GLM_VEC3_ZERO);
    add_unless_empty(node, "children", add_children(gltf, chunk));
}

bool gltf_finish(struct gltf *gltf, struct gltf_totals *totals, struct error *error) {
    struct item scene = document_add(&gltf->document, GLTF_SCENES);
    cJSON_AddNumberToObject(gltf->document.root, "scene", scene.index);
    add_unless_empty(scene.json, "nodes", gltf->chunk_nodes);
    cJSON *extras = cJSON_AddObjectToObject(scene.json, "extras");
    cJSON_AddItemToObject(extras, "origin", cJSON_CreateDoubleArray(gltf->options.origin, 3));
    if (gltf->options.world_id)
        cJSON_AddStringToObject(extras, "world", gltf->options.world_id);

    bool done = document_finish(&gltf->document, error);
    if (totals)
        *totals = gltf->totals;
    free(gltf);
    return done;
}

bool gltf_write_chunk(struct gltf_kit *kit, const struct chunk *chunk, struct buffer *file,
                      struct error *error) {
    struct gltf_options options = {
        .origin = {key_origin_x(chunk->key), 0, key_origin_z(chunk->key)}};
    struct gltf *gltf = gltf_begin(kit, &options, file);
    gltf_add_chunk(gltf, chunk);
    return gltf_finish(gltf, NULL, error);
}
