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

// As it lies in the file, where only those of a tinted material have the colour.
struct vertex {
    float position[3], normal[3], uv[2];
    uint8_t colour[4];
};

// A buffer view as it is filled.
struct vertex_view {
    int index;
    uint32_t count;
    size_t stride;
    uint8_t *next;
    vec3 min, max;
};

static struct vertex_view begin_vertices(struct gltf *gltf, uint32_t count, bool tinted) {
    size_t stride = tinted ? sizeof(struct vertex) : offsetof(struct vertex, colour);
    void *bytes;
    struct item view = document_add_view(&gltf->document, count * stride, &bytes);
    json_print(view.json, ",'byteStride':%zu,'target':%d", stride, GL_ARRAY_BUFFER);
    return (struct vertex_view){view.index,
                                count,
                                stride,
                                bytes,
                                {FLT_MAX, FLT_MAX, FLT_MAX},
                                {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
}

static void put_vertex(struct vertex_view *view, struct vertex *vertex) {
    glm_vec3_minv(view->min, vertex->position, view->min);
    glm_vec3_maxv(view->max, vertex->position, view->max);
    memcpy(view->next, vertex, view->stride);
    view->next += view->stride;
}

static struct item add_accessor(struct gltf *gltf, int view, size_t offset, uint32_t count,
                                const char *type, int component) {
    struct item accessor = document_add(&gltf->document, GLTF_ACCESSORS);
    json_print(accessor.json,
               "'bufferView':%d,'byteOffset':%zu,'count':%u,'type':'%s','componentType':%d", view,
               offset, count, type, component);
    return accessor;
}

static struct vertex_data end_vertices(struct gltf *gltf, const struct vertex_view *view) {
#define ACCESSOR(member, type, component) \
    add_accessor(gltf, view->index, offsetof(struct vertex, member), view->count, type, component)
    struct item position = ACCESSOR(position, "VEC3", GL_FLOAT);
    json_print_floats(position.json, "min", view->min, 3);
    json_print_floats(position.json, "max", view->max, 3);
    struct vertex_data data = {.position = position.index, .colour = NOT_YET};
    data.normal = ACCESSOR(normal, "VEC3", GL_FLOAT).index;
    data.uv = ACCESSOR(uv, "VEC2", GL_FLOAT).index;
    if (view->stride == sizeof(struct vertex)) {
        struct item colour = ACCESSOR(colour, "VEC3", GL_UNSIGNED_BYTE);
        json_print(colour.json, ",'normalized':true");
        data.colour = colour.index;
    }
    return data;
}

static int add_indices(struct gltf *gltf, const struct buffer *indices) {
    void *bytes;
    struct item view = document_add_view(&gltf->document, indices->size, &bytes);
    memcpy(bytes, indices->bytes, indices->size);
    json_print(view.json, ",'target':%d", GL_ELEMENT_ARRAY_BUFFER);
    uint32_t count = (uint32_t)(indices->size / sizeof(uint16_t));
    gltf->totals.triangles += count / 3;
    return add_accessor(gltf, view.index, 0, count, "SCALAR", GL_UNSIGNED_SHORT).index;
}

static struct item begin_mesh(struct gltf *gltf, const char *name) {
    struct item mesh = document_add(&gltf->document, GLTF_MESHES);
    json_print(mesh.json, "'name':'%s','primitives':[", name);
    return mesh;
}

static void add_primitive(struct item mesh, struct vertex_data data, int indices, int material) {
    json_print(mesh.json, "{'indices':%d,'material':%d,", indices, material);
    json_print(mesh.json, "'attributes':{'POSITION':%d,'NORMAL':%d,'TEXCOORD_0':%d", data.position,
               data.normal, data.uv);
    if (data.colour != NOT_YET)
        json_print(mesh.json, ",'COLOR_0':%d", data.colour);
    json_print(mesh.json, "}},");
}

// The bracket takes the place of the last primitive's comma.
static int end_mesh(struct item mesh) {
    mesh.json->bytes[mesh.json->size - 1] = ']';
    return mesh.index;
}

static struct vertex_data add_batch_vertices(struct gltf *gltf, const struct batch *batch,
                                             const float pivot[3]) {
    const struct batch_vertex *from = (const void *)batch->vertices.bytes;
    struct vertex_view view =
        begin_vertices(gltf, batch_vertex_count(batch), material_info[batch->material].tinted);
    vec3 to_colour;
    glm_vec3_div((vec3){UINT8_MAX, UINT8_MAX, UINT8_MAX}, gltf->kit->tint_range, to_colour);
    for (uint32_t i = 0; i < view.count; i++, from++) {
        struct vertex vertex = {.uv = {from->uv[0], from->uv[1]}};
        for (int axis = 0; axis < 3; axis++) {
            vertex.position[axis] = from->position[axis] - pivot[axis];
            vertex.normal[axis] = from->normal[axis];
            vertex.colour[axis] = (uint8_t)(from->tint[axis] * to_colour[axis] + 0.5f);
        }
        put_vertex(&view, &vertex);
    }
    return end_vertices(gltf, &view);
}

int gltf_add_mesh(struct gltf *gltf, const char *name, const struct batches *batches,
                  const float pivot[3]) {
    struct item mesh = begin_mesh(gltf, name);
    for (uint32_t i = 0; i < batch_count(batches); i++) {
        const struct batch *batch = batch_at(batches, i);
        struct vertex_data data = add_batch_vertices(gltf, batch, pivot);
        int indices = add_indices(gltf, &batch->indices);
        add_primitive(mesh, data, indices, gltf_material(gltf, batch->material, COAT_NONE));
    }
    return end_mesh(mesh);
}

// A model's meshes differ in their materials alone, and share its vertices and indices.
static void add_model_data(struct gltf *gltf, enum model model) {
    const struct model_mesh *mesh = &gltf->kit->assets->models[model];
    struct vertex_view view = begin_vertices(gltf, mesh->vertex_count, false);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        struct vertex vertex = {0};
        memcpy(vertex.position, mesh->vertices[i].position, sizeof vertex.position);
        memcpy(vertex.normal, mesh->vertices[i].normal, sizeof vertex.normal);
        memcpy(vertex.uv, mesh->vertices[i].uv, sizeof vertex.uv);
        put_vertex(&view, &vertex);
    }
    gltf->made.model_vertices[model] = end_vertices(gltf, &view);

    struct buffer indices[FINISHES] = {0};
    for (const uint16_t *triangle = mesh->indices; triangle < mesh->indices + mesh->index_count;
         triangle += 3) {
        struct buffer *own = &indices[mesh->vertices[triangle[0]].finish];
        memcpy(or_abort(buffer_extend(own, 3 * sizeof *triangle)), triangle, 3 * sizeof *triangle);
    }
    for (int finish = 0; finish < FINISHES; finish++) {
        if (indices[finish].size)
            gltf->made.model_indices[model][finish] = add_indices(gltf, &indices[finish]);
        buffer_free(&indices[finish]);
    }
}

static int coat_of(int finish, int paint) {
    if (finish == FINISH_PAINT)
        return COAT_PAINT + paint;
    if (finish < FINISH_RED)
        return COAT_NONE;
    return finish == FINISH_RED + paint ? COAT_LIT : COAT_DARK;
}

int gltf_model_mesh(struct gltf *gltf, enum model model, int paint) {
    if (gltf->made.model_vertices[model].position == NOT_YET)
        add_model_data(gltf, model);
    const int *indices = gltf->made.model_indices[model];
    if (indices[FINISH_PAINT] == NOT_YET && model != MODEL_SIGNAL)
        paint = 0;
    int *index = &gltf->made.model_meshes[model][paint];
    if (*index != NOT_YET)
        return *index;

    enum material material = MATERIAL_MODEL + model;
    struct item mesh = begin_mesh(gltf, material_info[material].name);
    for (int finish = 0; finish < FINISHES; finish++)
        if (indices[finish] != NOT_YET)
            add_primitive(mesh, gltf->made.model_vertices[model], indices[finish],
                          gltf_material(gltf, material, coat_of(finish, paint)));
    return *index = end_mesh(mesh);
}
