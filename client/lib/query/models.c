#include "client/lib/query/models.h"

#include <string.h>

#include <cglm/mat4.h>

#include "common/basics.h"
#include "common/buffer.h"

enum { UNITS_PER_METRE = 256 }; // of a model's boxes

static struct bvh *box_triangles(const struct model_mesh *mesh) {
    struct buffer items = {0};
    for (uint32_t first = 0; first < mesh->index_count; first += 3) {
        const float *a = mesh->vertices[mesh->indices[first]].position;
        const float *b = mesh->vertices[mesh->indices[first + 1]].position;
        const float *c = mesh->vertices[mesh->indices[first + 2]].position;
        struct bvh_item item = {.id = first};
        for (int i = 0; i < 3; i++) {
            item.box.min[i] = (int32_t)floorf(MIN(MIN(a[i], b[i]), c[i]) * UNITS_PER_METRE) - 1;
            item.box.max[i] = (int32_t)ceilf(MAX(MAX(a[i], b[i]), c[i]) * UNITS_PER_METRE) + 1;
        }
        buffer_put(&items, &item, sizeof item);
    }
    return bvh_build(&items);
}

struct named_mesh {
    char name[CATALOGUE_NAME_BYTES];
    struct model_mesh mesh;
};

static struct named_mesh *named_mesh_at(const struct buffer *list, size_t index) {
    struct named_mesh *all = (struct named_mesh *)list->bytes;
    return index < list->size / sizeof *all ? &all[index] : NULL;
}

static void free_named_meshes(struct buffer *list) {
    struct named_mesh *named;
    for (size_t i = 0; (named = named_mesh_at(list, i)); i++)
        model_mesh_free(&named->mesh);
    buffer_free(list);
}

static bool load_mesh(const struct models *models, int model, struct model_mesh *mesh) {
    const char *name = model_material(world_pack_catalogue(models->pack), model)->name;
    const struct named_mesh *named;
    for (size_t i = 0; (named = named_mesh_at(&models->replacements, i)); i++)
        if (strcmp(named->name, name) == 0)
            return model_mesh_copy(&named->mesh, mesh);

    struct pack pack = world_pack_view(models->pack);
    return pack_read_model(&pack, model, mesh, &(struct error){0});
}

const struct model_mesh *models_get(struct models *models, int model) {
    struct model_mesh *mesh = &models->meshes[model];
    if (!models->triangles[model] && (mesh->vertices || load_mesh(models, model, mesh)))
        models->triangles[model] = box_triangles(mesh);
    return models->triangles[model] ? mesh : NULL;
}

static void forget_meshes(struct models *models) {
    for (int model = 0; model < MAX_MODELS; model++) {
        model_mesh_free(&models->meshes[model]);
        free(models->triangles[model]);
        models->triangles[model] = NULL;
    }
}

bool models_replace(struct models *models, const struct assets *assets) {
    struct buffer copies = {0};
    for (int model = 0; model < (int)assets->catalogue.model_count; model++) {
        struct named_mesh *named = buffer_extend(&copies, sizeof *named);
        if (!named || !model_mesh_copy(&assets->models[model], &named->mesh)) {
            free_named_meshes(&copies);
            return false;
        }
        memcpy(named->name, model_material(&assets->catalogue, model)->name, sizeof named->name);
    }

    forget_meshes(models);
    free_named_meshes(&models->replacements);
    models->replacements = copies;
    return true;
}

void models_use_pack(struct models *models, struct world_pack *pack) {
    if (pack != models->pack)
        forget_meshes(models);
    world_pack_replace(&models->pack, pack);
}

void models_free(struct models *models) {
    forget_meshes(models);
    free_named_meshes(&models->replacements);
    world_pack_replace(&models->pack, NULL);
}

struct placed_mesh {
    const struct model_mesh *mesh;
    mat4 transform;
    struct polygon_sink sink;
    struct polygon triangle;
};

static void shape_triangle(void *context, uint32_t first) {
    struct placed_mesh *placed = context;
    const struct model_mesh *mesh = placed->mesh;
    for (int i = 0; i < 3; i++)
        glm_mat4_mulv3(placed->transform, mesh->vertices[mesh->indices[first + i]].position, 1,
                       placed->triangle.corners[i].position);
    placed->sink.take(placed->sink.context, &placed->triangle);
}

// The transform only turns and scales, so its transpose undoes it. A box grows to stay upright.
static struct probe probe_in_model(const struct probe *probe, mat4 transform) {
    double factor = UNITS_PER_METRE / glm_vec3_norm2(transform[0]);
    struct probe turned = {.until = probe->until};
    for (int to = 0; to < 3; to++) {
        for (int from = 0; from < 3; from++) {
            double share = factor * transform[to][from];
            turned.from[to] += share * (probe->from[from] - transform[3][from]);
            turned.motion[to] += share * probe->motion[from];
            turned.half_size[to] += fabs(share) * probe->half_size[from];
        }
    }
    return turned;
}

void models_shape_prop(const struct models *models, const struct chunk *chunk,
                       const struct prop *prop, const struct probe *probe,
                       struct polygon_sink sink) {
    struct placed_mesh placed = {
        .mesh = &models->meshes[prop->model],
        .sink = sink,
        .triangle = {.material = prop_model(chunk, prop)->material,
                     .instance = prop_id(chunk, prop),
                     .corner_count = 3},
    };
    prop_transform(prop, placed.transform);

    struct probe turned = probe_in_model(probe, placed.transform);
    bvh_search(models->triangles[prop->model], &turned, shape_triangle, &placed);
}
