#include "client/render/scene/props.h"

#include "client/render/list.h"
#include "client/render/scene/palette.h"
#include "client/render/shaders.h"
#include "common/shapes.h"

struct placed {
    struct instance instance;
    struct box box;
    float size;
    enum model model;
};

static struct placed place(const struct instances *instances, const struct prop *prop,
                           uint64_t id) {
    const struct model_mesh *mesh = &instances->assets->models[prop->model];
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

struct prop_mesh props_prepare(const struct instances *instances, const struct chunk *chunk) {
    struct prop_mesh mesh = {0};
    for (uint32_t i = 0; i < chunk->prop_count; i++)
        *LIST_ADD(struct placed, &mesh.props) =
            place(instances, &chunk->props[i], prop_id(chunk->key, &chunk->props[i]));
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

static void select_placed(struct instances *instances, int shape, const struct placed *placed,
                          float scale, const struct view *view, const struct sighting *sighting) {
    struct instance instance = placed->instance;
    glm_vec3_add(instance.origin, (float *)sighting->origin, instance.origin);
    if (scale < 1)
        glm_mat3_scale(instance.axes, scale);
    instances_select(instances, shape, instance, sighting_place(sighting, &placed->box), view);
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
static void select_tufts(struct instances *instances, const struct prop_mesh *mesh,
                         const struct view *view, const struct sighting *sighting) {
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
        struct placed placed = place(instances, tuft, 0);
        if (view_keeps(view, sighting, &placed.box)) {
            tint_tuft(&placed, sighting->chunk);
            select_placed(instances, MODEL_GRASS, &placed, scale, view, sighting);
        }
    }
}

void props_select(struct instances *instances, const struct prop_mesh *mesh,
                  const struct view *view, const struct sighting *sighting) {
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
        bool far = pixels < detailed_pixels && instances->shapes[far_shape].indices.count;
        select_placed(instances, far ? far_shape : (int)placed->model, placed, 1, view, sighting);
    }
    select_tufts(instances, mesh, view, sighting);
}

void props_select_model(struct instances *instances, const struct placed_model *model,
                        const struct view *view) {
    const struct model_mesh *mesh = &instances->assets->models[model->model];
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
    instances_select(instances, model->model, instance, box, view);
}
