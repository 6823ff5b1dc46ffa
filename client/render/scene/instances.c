#include "client/render/scene/instances.h"

#include "client/render/list.h"
#include "client/render/raster/piece.h"

struct shape_vertex {
    float position[3], normal[3], uv[2];
    uint8_t finish, material, label, unused;
};

static const struct attribute vertex_attributes[] = {
    {3, GL_FLOAT, offsetof(struct shape_vertex, position)},
    {3, GL_FLOAT, offsetof(struct shape_vertex, normal)},
    {2, GL_FLOAT, offsetof(struct shape_vertex, uv)},
    {4, GL_UNSIGNED_BYTE, offsetof(struct shape_vertex, finish)},
    {0},
};

static const struct attribute instance_attributes[] = {
    {3, GL_FLOAT, offsetof(struct instance, origin)},
    {3, GL_FLOAT, offsetof(struct instance, axes[0])},
    {3, GL_FLOAT, offsetof(struct instance, axes[1])},
    {3, GL_FLOAT, offsetof(struct instance, axes[2])},
    {3, GL_FLOAT, offsetof(struct instance, paint)},
    {1, GL_UNSIGNED_INT, offsetof(struct instance, lens)},
    {2, GL_UNSIGNED_INT, offsetof(struct instance, id)},
    {0},
};

static struct shape_vertex for_driver(struct model_vertex from, enum model model) {
    enum material material = MATERIAL_MODEL + (int)model;
    struct shape_vertex vertex = {.uv = {from.uv[0], from.uv[1]},
                                  .finish =
                                      (uint8_t)(model == MODEL_GRASS ? FINISH_PAINT : from.finish),
                                  .material = (uint8_t)material,
                                  .label = (uint8_t)material_info[material].label};
    glm_vec3_copy(from.position, vertex.position);
    glm_vec3_copy(from.normal, vertex.normal);
    return vertex;
}

static struct mesh_vertex for_cpu(struct shape_vertex from) {
    struct mesh_vertex vertex = {.x = fixed_coordinate(0, from.position[0]),
                                 .z = fixed_coordinate(0, from.position[2]),
                                 .y = from.position[1],
                                 .uv = {from.uv[0], from.uv[1]},
                                 .material = from.material,
                                 .finish = from.finish};
    for (int axis = 0; axis < 3; axis++)
        vertex.normal[axis] = (int8_t)lrintf(from.normal[axis] * INT8_MAX);
    return vertex;
}

void instances_create(struct instances *instances, const struct assets *assets) {
    struct buffer vertices = {0}, indices = {0};
    for (int shape = 0; shape < MODEL_SHAPES; shape++) {
        enum model model = shape % MODEL_COUNT;
        const struct model_mesh *mesh =
            &(shape < MODEL_COUNT ? assets->models : assets->far_models)[model];
        instances->shapes[shape].indices =
            (struct span){LIST_COUNT(uint16_t, &indices), mesh->index_count};
        instances->shapes[shape].base_vertex = LIST_COUNT(struct shape_vertex, &vertices);
        for (uint32_t i = 0; i < mesh->vertex_count; i++)
            *LIST_ADD(struct shape_vertex, &vertices) = for_driver(mesh->vertices[i], model);
        for (uint32_t i = 0; i < mesh->index_count; i++) {
            *LIST_ADD(uint16_t, &indices) = mesh->indices[i];
            *LIST_ADD(struct mesh_vertex, &instances->corners) =
                for_cpu(for_driver(mesh->vertices[mesh->indices[i]], model));
        }
    }
    instances->assets = assets;
    instances->vertices = buffer_object_create(vertices.bytes, vertices.size);
    instances->indices = buffer_object_create(indices.bytes, indices.size);
    instances->stream = buffer_object_create(NULL, 0);
    instances->vertex_array = vertex_array_create(instances->vertices, instances->indices,
                                                  vertex_attributes, sizeof(struct shape_vertex));
    buffer_free(&vertices);
    buffer_free(&indices);
}

void instances_destroy(struct instances *instances) {
    glDeleteVertexArrays(1, &instances->vertex_array);
    glDeleteBuffers(3, (GLuint[]){instances->vertices, instances->indices, instances->stream});
    for (int shape = 0; shape < MODEL_SHAPES; shape++)
        buffer_free(&instances->shapes[shape].selected);
    buffer_free(&instances->corners);
    buffer_free(&instances->all_selected);
}

void instances_select(struct instances *instances, int shape, struct instance instance,
                      struct box box, const struct view *view) {
    if (!view->pieces) {
        *LIST_ADD(struct instance, &instances->shapes[shape].selected) = instance;
        return;
    }
    struct span indices = instances->shapes[shape].indices;
    struct piece *piece = LIST_ADD(struct piece, view->pieces);
    *piece = (struct piece){box, PIECE_PROP,
                            .mesh = {.foot = instance.origin[1],
                                     .triangles = {indices.first / 3, indices.count / 3},
                                     .lens = instance.lens}};
    glm_vec3_copy(instance.paint, piece->mesh.paint);
    glm_vec3_copy(instance.origin, piece->mesh.origin);
    glm_mat3_copy(instance.axes, piece->mesh.axes);
}

bool instances_any_selected(const struct instances *instances) {
    size_t bytes = 0;
    for (int shape = 0; shape < MODEL_SHAPES; shape++)
        bytes += instances->shapes[shape].selected.size;
    return bytes > 0;
}

void instances_submit(struct instances *instances, struct frame_stats *stats) {
    struct buffer *all = &instances->all_selected;
    all->size = 0;
    for (int shape = 0; shape < MODEL_SHAPES; shape++)
        if (instances->shapes[shape].selected.size)
            buffer_put(all, instances->shapes[shape].selected.bytes,
                       instances->shapes[shape].selected.size);
    glBindVertexArray(instances->vertex_array);
    buffer_object_stream(instances->stream, or_abort(all->failed ? NULL : all->bytes), all->size);

    size_t start = 0;
    for (int shape = 0; shape < MODEL_SHAPES; shape++) {
        struct buffer *selected = &instances->shapes[shape].selected;
        if (selected->size == 0)
            continue;
        attributes_point(instance_attributes, COUNT_OF(vertex_attributes) - 1,
                         sizeof(struct instance), start, true);
        draw_instances(instances->shapes[shape].indices, instances->shapes[shape].base_vertex,
                       LIST_COUNT(struct instance, selected), stats);
        start += selected->size;
        selected->size = 0;
    }
}
