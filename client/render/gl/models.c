#include "client/render/gl/models.h"

struct gl_model_vertex {
    float position[3], normal[3], uv[2];
    uint16_t finish, texture, label, traits; // the last is twice the glow, and 1 more if aloft
};

const struct vertex_layout MODEL_LAYOUT = {
    sizeof(struct gl_model_vertex),
    .attributes = {{"position", 3, GL_FLOAT, offsetof(struct gl_model_vertex, position)},
                   {"normal_in", 3, GL_FLOAT, offsetof(struct gl_model_vertex, normal)},
                   {"uv_in", 2, GL_FLOAT, offsetof(struct gl_model_vertex, uv)},
                   {"surface_in", 4, GL_UNSIGNED_SHORT, offsetof(struct gl_model_vertex, finish)}},
};

const struct vertex_layout INSTANCE_LAYOUT = {
    sizeof(struct model_draw),
    .per_instance = true,
    .first_location = MOST_ATTRIBUTES,
    .attributes = {{"origin", 3, GL_FLOAT, offsetof(struct model_draw, origin)},
                   {"x_axis", 3, GL_FLOAT, offsetof(struct model_draw, axes[0])},
                   {"y_axis", 3, GL_FLOAT, offsetof(struct model_draw, axes[1])},
                   {"z_axis", 3, GL_FLOAT, offsetof(struct model_draw, axes[2])},
                   {"paint", 3, GL_FLOAT, offsetof(struct model_draw, paint)},
                   {"lens", 1, GL_UNSIGNED_INT, offsetof(struct model_draw, lens)},
                   {"id", 2, GL_UNSIGNED_INT, offsetof(struct model_draw, id)}},
};

static void put_vertex(struct buffer *vertices, struct model_vertex from,
                       const struct catalogue *catalogue, int shape) {
    const struct model_info *model = &catalogue->models[shape % MAX_MODELS];
    const struct material_info *material = &catalogue->materials[model->material];
    struct gl_model_vertex *vertex = LIST_ADD(struct gl_model_vertex, vertices);
    *vertex = (struct gl_model_vertex){
        .uv = {from.uv[0], from.uv[1]},
        .finish = (uint16_t)from.finish,
        .texture = material->texture,
        .label = (uint16_t)material->label,
        .traits = (uint16_t)(2 * model->glow + model->aloft),
    };
    glm_vec3_copy(from.position, vertex->position);
    glm_vec3_copy(from.normal, vertex->normal);
}

// First comes a vertex for each corner, from whose number a wireframe finds the edges. The shared
// vertices follow.
void gl_models_create(struct gl_models *models, const struct assets *assets) {
    struct buffer vertices = {0}, indices = {0};
    for (int shape = 0; shape < MODEL_SHAPES; shape++) {
        const struct model_mesh *mesh = model_shape(assets, shape);
        models->corners[shape] =
            (struct span){LIST_COUNT(struct gl_model_vertex, &vertices), mesh->index_count};
        for (uint32_t i = 0; i < mesh->index_count; i++)
            put_vertex(&vertices, mesh->vertices[mesh->indices[i]], &assets->catalogue, shape);
    }
    for (int shape = 0; shape < MODEL_SHAPES; shape++) {
        const struct model_mesh *mesh = model_shape(assets, shape);
        uint32_t first = LIST_COUNT(struct gl_model_vertex, &vertices);
        for (uint32_t i = 0; i < mesh->vertex_count; i++)
            put_vertex(&vertices, mesh->vertices[i], &assets->catalogue, shape);
        for (uint32_t i = 0; i < mesh->index_count; i++)
            *LIST_ADD(uint32_t, &indices) = first + mesh->indices[i];
    }

    models->vertices = buffer_object_create(GL_ARRAY_BUFFER, &vertices);
    models->vertex_array = vertex_array_create(&MODEL_LAYOUT, models->vertices);
    models->indices = buffer_object_create(GL_ELEMENT_ARRAY_BUFFER, &indices);
    glGenBuffers(1, &models->stream);
    vertex_array_add(&INSTANCE_LAYOUT, models->stream);
    buffer_free(&vertices);
    buffer_free(&indices);
}

void gl_models_destroy(struct gl_models *models) {
    glDeleteVertexArrays(1, &models->vertex_array);
    glDeleteBuffers(3, (GLuint[]){models->vertices, models->indices, models->stream});
    buffer_free(&models->by_shape);
}

// A counting sort, which keeps the nearest first.
static void sort_by_shape(const struct model_draw *draws, uint32_t count, struct model_draw *sorted,
                          struct span shapes[MODEL_SHAPES]) {
    uint32_t counts[MODEL_SHAPES] = {0};
    for (uint32_t i = 0; i < count; i++)
        counts[draws[i].shape]++;
    for (uint32_t shape = 0, first = 0; shape < MODEL_SHAPES; first += counts[shape++])
        shapes[shape] = (struct span){first, 0};

    for (uint32_t i = 0; i < count; i++) {
        struct span *shape = &shapes[draws[i].shape];
        sorted[shape->first + shape->count++] = draws[i];
    }
}

uint32_t gl_models_draw(struct gl_models *models, const struct model_draw *draws, uint32_t count,
                        bool wireframe) {
    struct span instances[MODEL_SHAPES];
    models->by_shape.size = 0;
    sort_by_shape(draws, count, or_exit(buffer_extend(&models->by_shape, count * sizeof *draws)),
                  instances);
    glBindVertexArray(models->vertex_array);
    buffer_object_stream(models->stream, models->by_shape.bytes, models->by_shape.size);

    uint32_t calls = 0;
    for (int shape = 0; shape < MODEL_SHAPES; shape++) {
        struct span corners = models->corners[shape];
        GLsizei copies = (GLsizei)instances[shape].count;
        if (copies == 0)
            continue;
        vertex_layout_point(&INSTANCE_LAYOUT, instances[shape].first * sizeof *draws);
        if (wireframe)
            glDrawArraysInstanced(GL_TRIANGLES, (GLint)corners.first, (GLsizei)corners.count,
                                  copies);
        else
            glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)corners.count, GL_UNSIGNED_INT,
                                    buffer_object_place(corners.first * sizeof(uint32_t)), copies);
        calls++;
    }
    return calls;
}
