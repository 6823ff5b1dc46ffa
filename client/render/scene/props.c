#include "client/render/scene/props.h"

#include "client/render/list.h"
#include "client/render/raster/piece.h"
#include "client/render/scene/palette.h"
#include "client/render/shaders.h"
#include "common/shapes.h"

struct prop_vertex {
    float position[3], normal[3], uv[2];
    uint8_t finish, material, label, unused;
};

struct instance {
    vec3 origin;
    mat3 axes;
    vec3 paint;
    uint32_t lens, id; // the lens is the finish that is alight
};

struct placed {
    struct instance instance;
    struct box box;
    float size;
    enum model model;
};

static const struct attribute vertex_attributes[] = {
    {3, GL_FLOAT, offsetof(struct prop_vertex, position)},
    {3, GL_FLOAT, offsetof(struct prop_vertex, normal)},
    {2, GL_FLOAT, offsetof(struct prop_vertex, uv)},
    {4, GL_UNSIGNED_BYTE, offsetof(struct prop_vertex, finish)},
    {0},
};

static const struct attribute instance_attributes[] = {
    {3, GL_FLOAT, offsetof(struct instance, origin)},
    {3, GL_FLOAT, offsetof(struct instance, axes[0])},
    {3, GL_FLOAT, offsetof(struct instance, axes[1])},
    {3, GL_FLOAT, offsetof(struct instance, axes[2])},
    {3, GL_FLOAT, offsetof(struct instance, paint)},
    {2, GL_UNSIGNED_INT, offsetof(struct instance, lens)},
    {0},
};

static void put_vertices(struct buffer *vertices, const struct model_mesh *mesh, enum model model) {
    enum material material = MATERIAL_MODEL + (int)model;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        struct model_vertex from = mesh->vertices[i];
        struct prop_vertex *vertex = LIST_ADD(struct prop_vertex, vertices);
        *vertex = (struct prop_vertex){
            .uv = {from.uv[0], from.uv[1]},
            .finish = (uint8_t)(model == MODEL_GRASS ? FINISH_PAINT : from.finish),
            .material = (uint8_t)material,
            .label = (uint8_t)material_info[material].label};
        glm_vec3_copy(from.position, vertex->position);
        glm_vec3_copy(from.normal, vertex->normal);
    }
}

static void put_corner(struct buffer *corners, const struct prop_vertex *from) {
    struct mesh_vertex *vertex = LIST_ADD(struct mesh_vertex, corners);
    *vertex = (struct mesh_vertex){.x = fixed_coordinate(0, from->position[0]),
                                   .z = fixed_coordinate(0, from->position[2]),
                                   .y = from->position[1],
                                   .uv = {from->uv[0], from->uv[1]},
                                   .material = from->material,
                                   .finish = from->finish};
    for (int axis = 0; axis < 3; axis++)
        vertex->normal[axis] = (int8_t)lrintf(from->normal[axis] * INT8_MAX);
}

void props_create(struct props *props, const struct assets *assets) {
    struct buffer vertices = {0}, indices = {0};
    for (int shape = 0; shape < PROP_SHAPES; shape++) {
        enum model model = shape % MODEL_COUNT;
        const struct model_mesh *mesh =
            &(shape < MODEL_COUNT ? assets->models : assets->far_models)[model];
        props->shapes[shape].indices =
            (struct span){LIST_COUNT(uint16_t, &indices), mesh->index_count};
        props->shapes[shape].base_vertex = LIST_COUNT(struct prop_vertex, &vertices);
        put_vertices(&vertices, mesh, model);
        const struct prop_vertex *own =
            &LIST_ITEMS(struct prop_vertex, &vertices)[props->shapes[shape].base_vertex];
        for (uint32_t i = 0; i < mesh->index_count; i++) {
            *LIST_ADD(uint16_t, &indices) = mesh->indices[i];
            put_corner(&props->corners, &own[mesh->indices[i]]);
        }
    }
    props->assets = assets;
    props->vertices = buffer_object_create(vertices.bytes, vertices.size);
    props->indices = buffer_object_create(indices.bytes, indices.size);
    props->instances = buffer_object_create(NULL, 0);
    props->vertex_array = vertex_array_create(props->vertices, props->indices, vertex_attributes,
                                              sizeof(struct prop_vertex));
    buffer_free(&vertices);
    buffer_free(&indices);
}

void props_destroy(struct props *props) {
    glDeleteVertexArrays(1, &props->vertex_array);
    glDeleteBuffers(3, (GLuint[]){props->vertices, props->indices, props->instances});
    for (int shape = 0; shape < PROP_SHAPES; shape++)
        buffer_free(&props->shapes[shape].selected);
    buffer_free(&props->corners);
    buffer_free(&props->all_selected);
}

static struct placed place(const struct props *props, const struct prop *prop, uint32_t id) {
    const struct model_mesh *mesh = &props->assets->models[prop->model];
    struct placed placed = {.instance = {.lens = FINISH_RED + prop->paint % 3, .id = id},
                            .model = prop->model};
    mat4 transform;
    prop_transform(prop, transform);
    glm_mat4_pick3(transform, placed.instance.axes);
    glm_vec3_copy(transform[3], placed.instance.origin);

    vec3 own[2], turned[2], extent;
    paint_colour(prop->paint, placed.instance.paint);
    glm_vec3_copy((float *)mesh->min, own[0]);
    glm_vec3_copy((float *)mesh->max, own[1]);
    glm_aabb_transform(own, transform, turned);
    glm_vec3_copy(turned[0], placed.box.min);
    glm_vec3_copy(turned[1], placed.box.max);
    // Posts are tall, but too thin to see from as far as a tree.
    glm_vec3_sub(own[1], own[0], extent);
    placed.size = cbrtf(extent[0] * extent[1] * extent[2]) * prop->scale / PROP_UNIT_SCALE;
    return placed;
}

static int largest_first(const void *first, const void *second) {
    const struct placed *a = first, *b = second;
    if (a->size != b->size)
        return a->size > b->size ? -1 : 1;
    return (a->instance.id > b->instance.id) - (a->instance.id < b->instance.id);
}

struct prop_mesh props_prepare(const struct props *props, const struct chunk *chunk) {
    struct prop_mesh mesh = {0};
    for (uint32_t i = 0; i < chunk->prop_count; i++)
        *LIST_ADD(struct placed, &mesh.props) =
            place(props, &chunk->props[i], prop_instance(chunk->key, &chunk->props[i]));
    if (chunk->prop_count)
        qsort(mesh.props.bytes, chunk->prop_count, sizeof(struct placed), largest_first);
    for (uint32_t i = 0; chunk->key.level == 0 && i < chunk->lawn_count; i++)
        for (uint32_t index = 0; index < lawn_tuft_count(&chunk->lawns[i]); index++)
            *LIST_ADD(struct prop, &mesh.tufts) = lawn_tuft(chunk->key, &chunk->lawns[i], index);
    return mesh;
}

void props_release(struct prop_mesh *mesh) {
    buffer_free(&mesh->props);
    buffer_free(&mesh->tufts);
}

// `box` is from the view's origin, as the instance is.
static void select_instance(struct props *props, int shape, struct instance instance,
                            struct box box, const struct view *view) {
    if (!view->pieces) {
        *LIST_ADD(struct instance, &props->shapes[shape].selected) = instance;
        return;
    }
    struct span indices = props->shapes[shape].indices;
    struct piece *piece = LIST_ADD(struct piece, view->pieces);
    *piece = (struct piece){box, PIECE_PROP,
                            .mesh = {.foot = instance.origin[1],
                                     .triangles = {indices.first / 3, indices.count / 3},
                                     .lens = instance.lens}};
    glm_vec3_copy(instance.paint, piece->mesh.paint);
    glm_vec3_copy(instance.origin, piece->mesh.origin);
    glm_mat3_copy(instance.axes, piece->mesh.axes);
}

static void select_placed(struct props *props, int shape, const struct placed *placed, float scale,
                          const struct view *view, const struct sighting *sighting) {
    struct instance instance = placed->instance;
    glm_vec3_add(instance.origin, (float *)sighting->origin, instance.origin);
    if (scale < 1)
        glm_mat3_scale(instance.axes, scale);
    select_instance(props, shape, instance, sighting_place(sighting, &placed->box), view);
}

static float distance_to(const struct sighting *sighting, vec3 point) {
    glm_vec3_add(point, (float *)sighting->origin, point);
    return glm_vec3_norm(point);
}

// Wild grass takes the climate's colour, as the ground under it does.
static void tint_tuft(struct placed *tuft, const struct chunk *chunk) {
    const float *at = tuft->instance.origin;
    climate_colour(
        climate_at(chunk, glm_clamp(at[0], 0, CHUNK_CELLS), glm_clamp(at[2], 0, CHUNK_CELLS)),
        tuft->instance.paint);
}

// Grass shrinks away with distance, each tuft at its own.
static void select_tufts(struct props *props, const struct prop_mesh *mesh, const struct view *view,
                         const struct sighting *sighting) {
    float reach = 70 / view->thrift;
    if (sighting->distance > reach || view->variant & (VARIANT_DEPTH | VARIANT_MIRRORED))
        return;
    FOR_EACH (const struct prop, tuft, &mesh->tufts) {
        vec3 at = {(float)tuft->x / FINE_PER_METRE, (float)tuft->y / FINE_PER_METRE,
                   (float)tuft->z / FINE_PER_METRE};
        float own_reach = reach * (0.3f + 0.7f * (float)(tuft->yaw % 16) / 15);
        float scale = 4 * (1 - distance_to(sighting, at) / own_reach);
        if (scale <= 0)
            continue;
        struct placed placed = place(props, tuft, 0);
        if (view_keeps(view, sighting, &placed.box)) {
            tint_tuft(&placed, sighting->chunk);
            select_placed(props, MODEL_GRASS, &placed, scale, view, sighting);
        }
    }
}

void props_select(struct props *props, const struct prop_mesh *mesh, const struct view *view,
                  const struct sighting *sighting) {
    float least_pixels = 0.7f * view->thrift * view->thrift,
          detailed_pixels = 9 * view->thrift * sqrtf(view->thrift);
    float least_size = least_pixels * view_pixel_at(view, sighting->distance);
    FOR_EACH (const struct placed, placed, &mesh->props) {
        if (placed->size < least_size)
            break;
        vec3 at;
        glm_vec3_copy((float *)placed->instance.origin, at);
        float pixels = placed->size / view_pixel_at(view, distance_to(sighting, at));
        if (pixels < least_pixels || !view_keeps(view, sighting, &placed->box))
            continue;
        int far_shape = MODEL_COUNT + (int)placed->model;
        bool far = pixels < detailed_pixels && props->shapes[far_shape].indices.count;
        select_placed(props, far ? far_shape : (int)placed->model, placed, 1, view, sighting);
    }
    select_tufts(props, mesh, view, sighting);
}

void props_select_model(struct props *props, const struct placed_model *model,
                        const struct view *view) {
    const struct model_mesh *mesh = &props->assets->models[model->model];
    float reach =
        model->scale * (glm_vec3_norm((float *)mesh->min) + glm_vec3_norm((float *)mesh->max));
    struct instance instance = {.paint = {1, 1, 1}, .lens = FINISH_GLOW};
    struct box box;
    for (int axis = 0; axis < 3; axis++)
        instance.origin[axis] = (float)(model->at[axis] - view->origin[axis]);
    glm_vec3_subs(instance.origin, reach, box.min);
    glm_vec3_adds(instance.origin, reach, box.max);
    glm_quat_mat3((float *)model->orientation, instance.axes);
    glm_mat3_scale(instance.axes, model->scale);
    select_instance(props, model->model, instance, box, view);
}

bool props_any_selected(const struct props *props) {
    size_t bytes = 0;
    for (int shape = 0; shape < PROP_SHAPES; shape++)
        bytes += props->shapes[shape].selected.size;
    return bytes > 0;
}

void props_submit(struct props *props, struct frame_stats *stats) {
    struct buffer *all = &props->all_selected;
    all->size = 0;
    for (int shape = 0; shape < PROP_SHAPES; shape++)
        if (props->shapes[shape].selected.size)
            buffer_put(all, props->shapes[shape].selected.bytes,
                       props->shapes[shape].selected.size);
    glBindVertexArray(props->vertex_array);
    buffer_object_stream(props->instances, or_abort(all->failed ? NULL : all->bytes), all->size);

    size_t start = 0;
    for (int shape = 0; shape < PROP_SHAPES; shape++) {
        struct buffer *selected = &props->shapes[shape].selected;
        if (selected->size == 0)
            continue;
        attributes_point(instance_attributes, COUNT_OF(vertex_attributes) - 1,
                         sizeof(struct instance), start, true);
        draw_instances(props->shapes[shape].indices, props->shapes[shape].base_vertex,
                       LIST_COUNT(struct instance, selected), stats);
        start += selected->size;
        selected->size = 0;
    }
}
