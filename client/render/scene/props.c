#include "client/render/scene/props.h"

#include "client/render/scene/land.h"
#include "common/ids.h"
#include "common/shapes/works.h"

static struct model_draw draw_of(const struct assets *assets, int model, mat4 transform) {
    struct model_draw draw = {.shape = model};
    glm_mat4_pick3(transform, draw.axes);
    glm_vec3_copy(transform[3], draw.origin);

    vec3 own[2], placed[2];
    glm_vec3_copy((float *)assets->models[model].min, own[0]);
    glm_vec3_copy((float *)assets->models[model].max, own[1]);
    glm_aabb_transform(own, transform, placed);
    glm_vec3_copy(placed[0], draw.box.min);
    glm_vec3_copy(placed[1], draw.box.max);
    return draw;
}

static struct model_draw prop_draw(const struct assets *assets, const struct prop *prop) {
    mat4 transform;
    prop_transform(prop, transform);
    struct model_draw draw = draw_of(assets, prop->model, transform);
    draw.lens = FINISH_RED + prop->paint % SIGNAL_COLOURS;
    paint_colour(prop->paint, draw.paint);
    return draw;
}

// The side of a cube as large as its box.
static float size_of(const struct model_mesh *mesh, const struct prop *prop) {
    vec3 extent;
    glm_vec3_sub((float *)mesh->max, (float *)mesh->min, extent);
    return cbrtf(extent[0] * extent[1] * extent[2]) * prop->scale / PROP_UNIT_SCALE;
}

static int largest_first(const void *first, const void *second) {
    const struct scene_prop *a = first, *b = second;
    if (a->size != b->size)
        return a->size > b->size ? -1 : 1;
    return (a->draw.id > b->draw.id) - (a->draw.id < b->draw.id);
}

struct buffer props_place(const struct assets *assets, const struct chunk *chunk) {
    struct buffer props = {0};
    if (chunk->prop_count == 0)
        return props;

    struct scene_prop *placed = or_exit(buffer_extend(&props, chunk->prop_count * sizeof *placed));
    for (uint32_t i = 0; i < chunk->prop_count; i++) {
        const struct prop *prop = &chunk->props[i];
        placed[i].size = size_of(&assets->models[prop->model], prop);
        placed[i].draw = prop_draw(assets, prop);
        placed[i].draw.id = prop_id(chunk, prop);
    }
    qsort(placed, chunk->prop_count, sizeof *placed, largest_first);
    return props;
}

static void list_tuft(void *tufts, const struct tuft *tuft) {
    *LIST_ADD(struct tuft, tufts) = *tuft;
}

struct buffer tufts_place(const struct chunk *chunk) {
    struct buffer tufts = {0};
    if (chunk->key.level == 0)
        scatter_tufts(chunk, (struct tuft_sink){list_tuft, &tufts});
    return tufts;
}

struct model_draw tuft_draw(const struct assets *assets, const struct chunk *chunk,
                            const struct tuft *tuft) {
    struct model_draw draw = prop_draw(assets, &tuft->prop);
    glm_vec3_one(draw.paint);
    if (tuft->is_tinted)
        climate_colour(climate_at(chunk, glm_clamp(draw.origin[0], 0, CHUNK_CELLS),
                                  glm_clamp(draw.origin[2], 0, CHUNK_CELLS)),
                       draw.paint);
    return draw;
}

struct model_draw mover_draw(const struct assets *assets, const struct placed_model *mover,
                             const double origin[3]) {
    mat4 transform;
    glm_quat_mat4((float *)mover->orientation, transform);
    glm_scale_uni(transform, mover->scale);
    for (int axis = 0; axis < 3; axis++)
        transform[3][axis] = (float)(mover->at[axis] - origin[axis]);

    struct model_draw draw = draw_of(assets, mover->model, transform);
    glm_vec3_one(draw.paint);
    draw.lens = FINISH_COUNT;
    draw.id = mover->id;
    return draw;
}
