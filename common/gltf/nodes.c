// The scene: a node for each chunk, and under it one for each building and prop.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <cglm/quat.h>

#include "common/basics.h"
#include "common/gltf/writer.h"
#include "common/shapes/works.h"

struct gltf *gltf_begin(struct gltf_asset_cache *cache, const struct gltf_options *options,
                        struct buffer *file) {
    struct gltf *gltf = or_exit(calloc(1, sizeof *gltf));
    gltf->cache = cache;
    gltf->options = *options;
    gltf->document = (struct gltf_document){.file = file, .start = file->size};
    gltf->chunk_nodes = cJSON_CreateArray();
    memset(&gltf->shared, NO_INDEX, sizeof gltf->shared);
    return gltf;
}

static void add_node(struct gltf *gltf, cJSON *siblings, cJSON *node) {
    cJSON_AddItemToArray(siblings, json_integer(gltf_add_item(&gltf->document, GLTF_NODES, node)));
}

// glTF forbids an empty list.
static void take_nodes(cJSON *object, const char *key, cJSON *nodes) {
    if (cJSON_GetArrayItem(nodes, 0))
        cJSON_AddItemToObject(object, key, nodes);
    else
        cJSON_Delete(nodes);
}

// Gives the node a mesh of the batches, unless there are none, and frees them.
static void take_batches(struct gltf *gltf, cJSON *node, const char *name, struct batches *batches,
                         const float pivot[3]) {
    if (batches->failed)
        fatal(OUT_OF_MEMORY);
    if (batch_count(batches))
        json_add_integer(node, "mesh", gltf_add_mesh(gltf, name, batches, pivot));
    batches_free(batches);
}

static void add_building(struct gltf *gltf, cJSON *siblings, const struct chunk *chunk,
                         const struct building *building) {
    char name[GLTF_NAME_BYTES];
    snprintf(name, sizeof name, "building_%" PRIu64, building_id(chunk->key, building));
    cJSON *node = gltf_named_item(name);
    float foot[3];
    building_base(building, foot);
    json_add_floats(node, "translation", foot, 3);

    struct batches batches = {.chunk = chunk};
    shape_building(chunk->key, building, chunk->grid ? BUILDING_PLAIN : BUILDING_FULL,
                   batches_sink(&batches));
    take_batches(gltf, node, name, &batches, foot);
    add_node(gltf, siblings, node);
    gltf->totals.buildings++;
}

static void place_prop(struct gltf *gltf, cJSON *node, const struct prop *prop) {
    float matrix[4][4];
    prop_transform(prop, matrix);
    json_add_floats(node, "translation", matrix[3], 3);

    float size = (float)prop->scale / PROP_UNIT_SCALE;
    glm_mat4_scale(matrix, 1 / size);
    versor turn;
    glm_mat4_quat(matrix, turn);

    // Most props share their turns and sizes with others.
    cJSON **rotation = &gltf->rotations[prop->yaw], **scale = &gltf->scales[prop->scale];
    if (!*scale)
        *scale = json_floats((float[]){size, size, size}, 3);
    if (prop->yaw_fraction || prop->pitch || prop->roll) {
        json_add_floats(node, "rotation", turn, 4);
    } else if (prop->yaw) {
        if (!*rotation) {
            float half_turn = -glm_rad(prop_yaw_degrees(prop)) / 2;
            *rotation = json_floats((float[]){0, sinf(half_turn), 0, cosf(half_turn)}, 4);
        }
        cJSON_AddItemReferenceToObject(node, "rotation", *rotation);
    }
    if (prop->scale != PROP_UNIT_SCALE)
        cJSON_AddItemReferenceToObject(node, "scale", *scale);
}

static void add_prop(struct gltf *gltf, cJSON *siblings, const struct chunk *chunk,
                     const struct prop *prop) {
    char name[GLTF_NAME_BYTES];
    snprintf(name, sizeof name, "%s_%" PRIu64, prop_material(chunk, prop)->name,
             prop_id(chunk, prop));
    cJSON *node = gltf_named_item(name);
    json_add_integer(node, "mesh", gltf_model_mesh(gltf, prop->model, prop->paint));
    place_prop(gltf, node, prop);
    add_node(gltf, siblings, node);
    gltf->totals.props++;
}

struct tuft_nodes {
    struct gltf *gltf;
    cJSON *siblings;
    const struct chunk *chunk;
};

static void add_tuft(void *context, const struct tuft *tuft) {
    const struct tuft_nodes *nodes = context;
    add_prop(nodes->gltf, nodes->siblings, nodes->chunk, &tuft->prop);
}

static cJSON *add_children(struct gltf *gltf, const struct chunk *chunk) {
    cJSON *children = cJSON_CreateArray();
    for (uint32_t i = 0; i < chunk->building_count; i++)
        add_building(gltf, children, chunk, &chunk->buildings[i]);
    for (uint32_t i = 0; i < chunk->prop_count; i++)
        add_prop(gltf, children, chunk, &chunk->props[i]);
    if (gltf->options.grass)
        scatter_tufts(chunk,
                      (struct tuft_sink){add_tuft, &(struct tuft_nodes){gltf, children, chunk}});
    return children;
}

void gltf_add_chunk(struct gltf *gltf, const struct chunk *chunk) {
    struct key key = chunk->key;
    char name[GLTF_NAME_BYTES];
    snprintf(name, sizeof name, "chunk_%d_%d_%d", key.level, key.x, key.z);
    cJSON *node = gltf_named_item(name);
    take_nodes(node, "children", add_children(gltf, chunk));

    const double *origin = gltf->options.origin;
    const double corner[3] = {key_origin_x(key) - origin[0], 0 - origin[1],
                              key_origin_z(key) - origin[2]};
    cJSON_AddItemToObject(node, "translation", cJSON_CreateDoubleArray(corner, 3));

    struct batches batches = {.chunk = chunk};
    batches_add_land(&batches, 1);
    take_batches(gltf, node, name, &batches, GLM_VEC3_ZERO);
    add_node(gltf, gltf->chunk_nodes, node);
}

bool gltf_finish(struct gltf *gltf, struct gltf_totals *totals, struct error *error) {
    cJSON *scene = cJSON_CreateObject(), *extras = cJSON_AddObjectToObject(scene, "extras");
    cJSON_AddItemToObject(extras, "origin", cJSON_CreateDoubleArray(gltf->options.origin, 3));
    if (gltf->options.world_id)
        cJSON_AddStringToObject(extras, "world", gltf->options.world_id);
    take_nodes(scene, "nodes", gltf->chunk_nodes);
    gltf_add_item(&gltf->document, GLTF_SCENES, scene);
    gltf_add_images(gltf);

    bool done = gltf_close_document(&gltf->document, error);
    if (totals)
        *totals = gltf->totals;

    for (int i = 0; i <= UINT8_MAX; i++) {
        cJSON_Delete(gltf->rotations[i]);
        cJSON_Delete(gltf->scales[i]);
    }
    free(gltf);
    return done;
}

bool gltf_write_chunk(struct gltf_asset_cache *cache, const struct chunk *chunk,
                      struct buffer *file, struct error *error) {
    struct gltf_options options = {
        .origin = {key_origin_x(chunk->key), 0, key_origin_z(chunk->key)}};
    struct gltf *gltf = gltf_begin(cache, &options, file);
    gltf_add_chunk(gltf, chunk);
    return gltf_finish(gltf, NULL, error);
}
