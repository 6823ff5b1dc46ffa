// The scene: a node for each chunk, and under it one for each building and prop.
#include <inttypes.h>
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
    gltf->document = (struct document){.file = file, .start = file->size};
    memset(&gltf->made, NOT_YET, sizeof gltf->made);
    return gltf;
}

static struct buffer *add_node(struct gltf *gltf, struct buffer *siblings, const char *name) {
    struct item node = document_add(&gltf->document, GLTF_NODES);
    json_print(node.json, "'name':'%s'", name);
    buffer_put(siblings, &node.index, sizeof node.index);
    return node.json;
}

// Gives the node a mesh of the batches, unless there are none, and frees them.
static void take_batches(struct gltf *gltf, struct buffer *node, const char *name,
                         struct batches *batches, const float pivot[3]) {
    if (batches->failed)
        abort();
    if (batch_count(batches))
        json_print(node, ",'mesh':%d", gltf_add_mesh(gltf, name, batches, pivot));
    batches_free(batches);
}

static void add_building(struct gltf *gltf, struct buffer *siblings, const struct chunk *chunk,
                         const struct building *building) {
    char name[32];
    snprintf(name, sizeof name, "building_%" PRIu64, building_id(chunk->key, building));
    struct buffer *node = add_node(gltf, siblings, name);
    const float foot[3] = {(float)building->x / FINE_PER_METRE, building->y,
                           (float)building->z / FINE_PER_METRE};
    json_print_floats(node, "translation", foot, 3);

    struct batches batches = {.chunk = chunk};
    shape_building(chunk->key, building, chunk->grid ? BUILDING_PLAIN : BUILDING_FULL,
                   batches_sink(&batches));
    take_batches(gltf, node, name, &batches, foot);
    gltf->totals.buildings++;
}

static void add_prop(struct gltf *gltf, struct buffer *siblings, struct key key,
                     const struct prop *prop) {
    char name[64];
    snprintf(name, sizeof name, "%s_%" PRIu64, material_info[MATERIAL_MODEL + prop->model].name,
             prop_id(key, prop));
    struct buffer *node = add_node(gltf, siblings, name);
    json_print(node, ",'mesh':%d", gltf_model_mesh(gltf, prop->model, prop->paint));

    float matrix[4][4];
    prop_transform(prop, matrix);
    float half_turn = atan2f(matrix[2][0], matrix[0][0]) / 2, scale = matrix[1][1];
    json_print_floats(node, "translation", matrix[3], 3);
    if (prop->yaw)
        json_print_floats(node, "rotation", (float[]){0, sinf(half_turn), 0, cosf(half_turn)}, 4);
    if (prop->scale != PROP_UNIT_SCALE)
        json_print_floats(node, "scale", (float[]){scale, scale, scale}, 3);
    gltf->totals.props++;
}

static struct buffer add_children(struct gltf *gltf, const struct chunk *chunk) {
    struct buffer children = {0};
    for (uint32_t i = 0; i < chunk->building_count; i++)
        add_building(gltf, &children, chunk, &chunk->buildings[i]);
    for (uint32_t i = 0; i < chunk->prop_count; i++)
        add_prop(gltf, &children, chunk->key, &chunk->props[i]);
    for (uint32_t i = 0; gltf->options.grass && i < chunk->lawn_count; i++) {
        for (uint32_t index = 0; index < lawn_tuft_count(&chunk->lawns[i]); index++) {
            struct prop tuft = lawn_tuft(chunk->key, &chunk->lawns[i], index);
            add_prop(gltf, &children, chunk->key, &tuft);
        }
    }
    return children;
}

void gltf_add_chunk(struct gltf *gltf, const struct chunk *chunk) {
    struct key key = chunk->key;
    char name[64];
    snprintf(name, sizeof name, "chunk_%d_%d_%d", key.level, key.x, key.z);
    struct buffer children = add_children(gltf, chunk);
    struct buffer *node = add_node(gltf, &gltf->chunk_nodes, name);
    json_print_indices(node, "children", &children);
    const double *origin = gltf->options.origin;
    json_print(node, ",'translation':[%.15g,%.15g,%.15g]", key_origin_x(key) - origin[0],
               0 - origin[1], key_origin_z(key) - origin[2]);

    struct batches batches = {.chunk = chunk};
    batches_add_land(&batches, 1);
    take_batches(gltf, node, name, &batches, GLM_VEC3_ZERO);
}

bool gltf_finish(struct gltf *gltf, struct gltf_totals *totals, struct error *error) {
    const double *origin = gltf->options.origin;
    struct buffer *scene = document_add(&gltf->document, GLTF_SCENES).json;
    json_print(scene, "'extras':{'origin':[%.15g,%.15g,%.15g]", origin[0], origin[1], origin[2]);
    if (gltf->options.world_id)
        json_print(scene, ",'world':'%s'", gltf->options.world_id);
    json_print(scene, "}");
    json_print_indices(scene, "nodes", &gltf->chunk_nodes);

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
