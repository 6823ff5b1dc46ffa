#include <float.h>
#include <string.h>

#include <cglm/vec3.h>

#include "common/basics.h"
#include "common/gltf/writer.h"

enum {
    GL_UNSIGNED_BYTE = 5121,
    GL_UNSIGNED_SHORT = 5123,
    GL_FLOAT = 5126,
    GL_ARRAY_BUFFER = 34962,
    GL_ELEMENT_ARRAY_BUFFER = 34963,
};

// As it lies in the file, where only those that are tinted or painted have the colour.
struct gltf_vertex {
    float position[3], normal[3], uv[2];
    uint8_t colour[4];
};

// A buffer view as it is filled.
struct gltf_vertex_view {
    int index;
    uint32_t count;
    size_t stride;
    uint8_t *next;
    vec3 min, max;
};

static struct gltf_vertex_view begin_vertices(struct gltf *gltf, uint32_t count, bool tinted) {
    size_t stride = tinted ? sizeof(struct gltf_vertex) : offsetof(struct gltf_vertex, colour);
    cJSON *view = cJSON_CreateObject();
    json_add_integer(view, "byteStride", stride);
    json_add_integer(view, "target", GL_ARRAY_BUFFER);

    void *bytes;
    int index = gltf_add_view(&gltf->document, view, count * stride, &bytes);
    return (struct gltf_vertex_view){
        index, count, stride, bytes, {FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
}

// Writes all but the colour, which it returns the place of.
static inline uint8_t *put_vertex(struct gltf_vertex_view *view, vec3 position, const vec3 normal,
                                  const float uv[2]) {
    glm_vec3_minv(view->min, position, view->min);
    glm_vec3_maxv(view->max, position, view->max);

    uint8_t *next = mempcpy(view->next, position, sizeof(vec3));
    view->next += view->stride;
    return mempcpy(mempcpy(next, normal, sizeof(vec3)), uv, sizeof(vec2));
}

static cJSON *make_accessor(int view, size_t offset, uint32_t count, const char *type,
                            int component) {
    cJSON *accessor = cJSON_CreateObject();
    json_add_integer(accessor, "bufferView", view);
    if (offset)
        json_add_integer(accessor, "byteOffset", offset);
    json_add_integer(accessor, "count", count);
    cJSON_AddItemToObjectCS(accessor, "type", cJSON_CreateStringReference(type));
    json_add_integer(accessor, "componentType", component);
    return accessor;
}

static int add_accessor(struct gltf *gltf, cJSON *accessor) {
    return gltf_add_item(&gltf->document, GLTF_ACCESSORS, accessor);
}

static struct gltf_attributes end_vertices(struct gltf *gltf, struct gltf_vertex_view view) {
#define ACCESSOR(member, type, component) \
    make_accessor(view.index, offsetof(struct gltf_vertex, member), view.count, type, component)
    cJSON *position = ACCESSOR(position, "VEC3", GL_FLOAT);
    json_add_floats(position, "min", view.min, 3);
    json_add_floats(position, "max", view.max, 3);

    struct gltf_attributes attributes = {.position = add_accessor(gltf, position),
                                         .colour = NO_INDEX};
    attributes.normal = add_accessor(gltf, ACCESSOR(normal, "VEC3", GL_FLOAT));
    attributes.uv = add_accessor(gltf, ACCESSOR(uv, "VEC2", GL_FLOAT));
    if (view.stride == sizeof(struct gltf_vertex)) {
        cJSON *colour = ACCESSOR(colour, "VEC3", GL_UNSIGNED_BYTE);
        cJSON_AddTrueToObject(colour, "normalized");
        attributes.colour = add_accessor(gltf, colour);
    }
    return attributes;
}

static int add_indices(struct gltf *gltf, const struct buffer *indices) {
    cJSON *view = cJSON_CreateObject();
    json_add_integer(view, "target", GL_ELEMENT_ARRAY_BUFFER);
    void *bytes;
    int index = gltf_add_view(&gltf->document, view, indices->size, &bytes);
    memcpy(bytes, indices->bytes, indices->size);

    uint32_t count = (uint32_t)(indices->size / sizeof(uint16_t));
    gltf->totals.triangles += count / 3;
    return add_accessor(gltf, make_accessor(index, 0, count, "SCALAR", GL_UNSIGNED_SHORT));
}

static void add_primitive(cJSON *primitives, struct gltf_attributes attributes, int indices,
                          int material) {
    cJSON *primitive = cJSON_CreateObject();
    json_add_integer(primitive, "indices", indices);
    json_add_integer(primitive, "material", material);
    cJSON_AddItemToArray(primitives, primitive);

    cJSON *accessors = cJSON_AddObjectToObject(primitive, "attributes");
    json_add_integer(accessors, "POSITION", attributes.position);
    json_add_integer(accessors, "NORMAL", attributes.normal);
    json_add_integer(accessors, "TEXCOORD_0", attributes.uv);
    if (attributes.colour != NO_INDEX)
        json_add_integer(accessors, "COLOR_0", attributes.colour);
}

static struct gltf_attributes add_batch_vertices(struct gltf *gltf, const struct batch *batch,
                                                 const float pivot[3]) {
    bool tinted = gltf_catalogue(gltf)->materials[batch->material].tinted;
    const struct batch_vertex *from = (const void *)batch->vertices.bytes;
    struct gltf_vertex_view view =
        begin_vertices(gltf, batch_vertex_count(batch), tinted || batch->painted);
    vec3 to_colour;
    glm_vec3_div((vec3){UINT8_MAX, UINT8_MAX, UINT8_MAX},
                 tinted ? gltf->cache->tint_range : GLM_VEC3_ONE, to_colour);

    for (uint32_t i = 0; i < view.count; i++, from++) {
        vec3 position;
        glm_vec3_sub((float *)from->position, (float *)pivot, position);
        uint8_t *colour = put_vertex(&view, position, from->normal, from->uv);
        if (!tinted && !batch->painted)
            continue;
        for (int channel = 0; channel < 3; channel++)
            colour[channel] = (uint8_t)(from->tint[channel] * to_colour[channel] + 0.5f);
        colour[3] = 0; // padding
    }
    return end_vertices(gltf, view);
}

int gltf_add_mesh(struct gltf *gltf, const char *name, const struct batches *batches,
                  const float pivot[3]) {
    cJSON *mesh = gltf_named_item(name), *primitives = cJSON_AddArrayToObject(mesh, "primitives");
    for (uint32_t i = 0; i < batch_count(batches); i++) {
        const struct batch *batch = batch_at(batches, i);
        struct gltf_attributes attributes = add_batch_vertices(gltf, batch, pivot);
        int indices = add_indices(gltf, &batch->indices);
        add_primitive(primitives, attributes, indices,
                      gltf_material(gltf, batch->material, VARIANT_PLAIN));
    }
    return gltf_add_item(&gltf->document, GLTF_MESHES, mesh);
}

// A model's meshes differ in their materials alone, and share its vertices and indices.
static void add_model_data(struct gltf *gltf, int model) {
    const struct model_mesh *mesh = &gltf->cache->assets->models[model];
    struct gltf_vertex_view view = begin_vertices(gltf, mesh->vertex_count, false);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        put_vertex(&view, mesh->vertices[i].position, mesh->vertices[i].normal,
                   mesh->vertices[i].uv);
    }
    gltf->shared.model_attributes[model] = end_vertices(gltf, view);

    struct buffer indices[FINISHES] = {0};
    for (const uint16_t *triangle = mesh->indices; triangle < mesh->indices + mesh->index_count;
         triangle += 3) {
        struct buffer *own = &indices[mesh->vertices[triangle[0]].finish];
        memcpy(or_exit(buffer_extend(own, 3 * sizeof *triangle)), triangle, 3 * sizeof *triangle);
    }
    for (int finish = 0; finish < FINISHES; finish++) {
        if (indices[finish].size)
            gltf->shared.model_indices[model][finish] = add_indices(gltf, &indices[finish]);
        buffer_free(&indices[finish]);
    }
}

static int variant_of(int finish, int paint) {
    if (finish == FINISH_PAINT)
        return VARIANT_PAINT + paint;
    if (finish < FINISH_RED)
        return VARIANT_PLAIN;
    return finish == FINISH_RED + paint ? VARIANT_LIT : VARIANT_DARK;
}

int gltf_model_mesh(struct gltf *gltf, int model, int paint) {
    if (gltf->shared.model_attributes[model].position == NO_INDEX)
        add_model_data(gltf, model);

    const struct model_info *info = &gltf_catalogue(gltf)->models[model];
    const int *indices = gltf->shared.model_indices[model];
    if (indices[FINISH_PAINT] == NO_INDEX && info->light != LIGHT_SIGNAL)
        paint = 0;
    int *index = &gltf->shared.model_meshes[model][paint];
    if (*index != NO_INDEX)
        return *index;

    enum material material = info->material;
    cJSON *mesh = gltf_named_item(gltf_catalogue(gltf)->materials[material].name);
    cJSON *primitives = cJSON_AddArrayToObject(mesh, "primitives");
    for (int finish = 0; finish < FINISHES; finish++)
        if (indices[finish] != NO_INDEX)
            add_primitive(primitives, gltf->shared.model_attributes[model], indices[finish],
                          gltf_material(gltf, material, variant_of(finish, paint)));
    return *index = gltf_add_item(&gltf->document, GLTF_MESHES, mesh);
}
