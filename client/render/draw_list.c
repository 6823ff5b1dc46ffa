#include "client/render/draw_list.h"

#include "common/hash.h"

// Places are kept in few bits that wrap around, and beyond these a chunk left behind by a jump
// would come back.
static const float FARTHEST_CHUNK = (float)INT32_MAX / FIXED_PER_METRE / 2, FARTHEST_VOXELS = 30000;

enum { LEVEL_TINTS = 7, CULLED_TINT = LEVEL_TINTS };
static const vec4 TINTS[] = {
    {1, 0.2f, 0.2f, 0.55f},    {1, 0.6f, 0.1f, 0.55f},      {0.9f, 0.9f, 0.1f, 0.55f},
    {0.2f, 0.9f, 0.2f, 0.55f}, {0.1f, 0.8f, 0.9f, 0.55f},   {0.25f, 0.35f, 1, 0.55f},
    {0.85f, 0.3f, 1, 0.55f},   {0.62f, 0.24f, 0.26f, 0.8f},
};

static enum overlap overlap_of(const struct view *view, const struct box *box) {
    return view->no_cull ? OVERLAP_WHOLE : frustum_overlap(&view->frustum, box);
}

static bool is_overview(const struct view *view) {
    return view->purpose == VIEW_PICTURE && view->frame->watched;
}

static int by_tint_and_distance(const void *first, const void *second) {
    const struct chunk_draw *a = first, *b = second;
    if (a->tint != b->tint)
        return (uintptr_t)a->tint < (uintptr_t)b->tint ? -1 : 1;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (a->chunk->key_number > b->chunk->key_number) -
           (a->chunk->key_number < b->chunk->key_number);
}

// False if the chunk is out of view.
static bool place_chunk(struct draw_list *list, const struct scene_chunk *chunk) {
    const struct view *view = &list->view;
    vec3 origin;
    for (int axis = 0; axis < 3; axis++)
        origin[axis] = (float)(chunk->origin[axis] - view->origin[axis]);
    struct box box = box_moved(chunk->box, origin);
    enum overlap overlap = overlap_of(view, &box);
    if (overlap == OVERLAP_NONE || box_distance(&box) > FARTHEST_CHUNK)
        return false;

    struct chunk_draw draw = {
        chunk, {origin[0], origin[1], origin[2]}, box, box_distance(&box), .overlap = overlap};
    if (list->tinted && view->frame->level_colours)
        draw.tint = TINTS[chunk->data->key.level % LEVEL_TINTS];
    *LIST_ADD(struct chunk_draw, &list->chunks) = draw;
    if (is_overview(view)) {
        draw.tint = TINTS[CULLED_TINT];
        draw.culled_part = true;
        *LIST_ADD(struct chunk_draw, &list->chunks) = draw;
    }
    return true;
}

uint64_t draw_list_cull(struct draw_list *list, const struct render_scene *scene,
                        const struct view *view) {
    list->view = *view;
    list->tinted =
        is_overview(view) || (view->purpose == VIEW_PICTURE && view->frame->level_colours);
    list->chunks.size = list->buildings.size = list->models.size = 0;
    list->building_count = list->triangles = 0;

    uint64_t signature = 0;
    FOR_EACH (struct scene_chunk *const, chunk, &scene->chunks)
        if (place_chunk(list, *chunk))
            signature += hash_mix((*chunk)->serial);
    return signature;
}

// Picks what is drawn of one chunk.
struct chunk_selector {
    struct draw_list *list;
    const struct view *view;
    const struct assets *assets;
    const struct frustum *watched; // NULL but in an overview
    struct chunk_draw *draw;
};

// Whether a part of the chunk is drawn. Its box is relative to the chunk's origin.
static inline bool keeps(const struct chunk_selector *selector, const struct box *box) {
    const struct chunk_draw *draw = selector->draw;
    if (draw->overlap == OVERLAP_WHOLE && !selector->watched)
        return true;
    struct box placed = box_moved(*box, draw->origin);
    if (selector->watched &&
        (frustum_overlap(selector->watched, &placed) == OVERLAP_NONE) != draw->culled_part)
        return false;
    return overlap_of(selector->view, &placed) != OVERLAP_NONE;
}

// An overview lists chunks twice, and keeps to their usual meshes.
static bool is_close(const struct chunk_selector *selector, const struct box *box) {
    const struct view *view = selector->view;
    if (selector->watched || selector->draw->chunk->data->key.level > 0)
        return false;

    struct box placed = box_moved(*box, selector->draw->origin);
    return view_pixel_at(view, box_distance(&placed)) < view->lod.close_pixel_metres;
}

static void select_buildings(const struct chunk_selector *selector) {
    struct draw_list *list = selector->list;
    struct chunk_draw *draw = selector->draw;
    float least_metres =
        selector->view->lod.building_pixels * view_pixel_at(selector->view, draw->distance);
    uint32_t first_run = LIST_COUNT(struct building_run, &list->buildings), index = 0;
    struct building_run *run = NULL;

    FOR_EACH (const struct scene_building, building, &draw->chunk->buildings) {
        if (building->box.max[1] - building->box.min[1] < least_metres)
            break;
        if (keeps(selector, &building->box)) {
            bool close = is_close(selector, &building->box);
            bool has_close = draw->chunk->meshing == MESHED_CLOSELY;
            enum building_mesh mesh = close && has_close ? MESH_CLOSE : MESH_USUAL;
            draw->lacks_close_mesh |= close && !has_close;
            if (!run || run->mesh != mesh)
                *(run = LIST_ADD(struct building_run, &list->buildings)) =
                    (struct building_run){{index, 0}, mesh};
            run->span.count++;
            list->building_count++;
            list->triangles += 2 * building->quads[mesh].count;
        } else {
            run = NULL;
        }
        index++;
    }
    draw->buildings = LIST_SINCE(struct building_run, &list->buildings, first_run);
}

static struct model_draw *add_model(const struct chunk_selector *selector,
                                    const struct model_draw *model, int shape) {
    struct model_draw *added = LIST_ADD(struct model_draw, &selector->list->models);
    *added = *model;
    added->shape = shape;
    added->box = box_moved(model->box, selector->draw->origin);
    glm_vec3_add(added->origin, selector->draw->origin, added->origin);
    selector->list->triangles += model_shape(selector->assets, shape)->index_count / 3;
    return added;
}

static float distance_to(const struct chunk_draw *draw, const vec3 in_chunk) {
    vec3 at;
    glm_vec3_add((float *)in_chunk, (float *)draw->origin, at);
    return glm_vec3_norm(at);
}

static void select_props(const struct chunk_selector *selector) {
    const struct view *view = selector->view;
    float least_size = view->lod.prop_pixels * view_pixel_at(view, selector->draw->distance);
    FOR_EACH (const struct scene_prop, prop, &selector->draw->chunk->props) {
        if (prop->size < least_size)
            break;
        float pixels =
            prop->size / view_pixel_at(view, distance_to(selector->draw, prop->draw.origin));
        if (pixels < view->lod.prop_pixels || !keeps(selector, &prop->draw.box))
            continue;

        int far_shape = FIRST_FAR_SHAPE + prop->draw.shape;
        bool far = pixels < view->lod.detailed_prop_pixels &&
                   model_shape(selector->assets, far_shape)->index_count;
        add_model(selector, &prop->draw, far ? far_shape : prop->draw.shape);
    }
}

// Grass shrinks away with distance, each tuft over the last quarter of a reach of its own.
static void select_tufts(const struct chunk_selector *selector) {
    enum { REACHES = 16 };
    const float shortest = 0.3f, shrinking = 0.25f;
    const struct view *view = selector->view;
    const struct chunk_draw *draw = selector->draw;
    float reach = view->detail_angle > 0 ? view->lod.grass_pixel_metres / view->detail_angle : 0;
    if (draw->distance >= reach)
        return;

    FOR_EACH (const struct tuft, tuft, &draw->chunk->tufts) {
        vec3 at = {(float)tuft->prop.x / FINE_PER_METRE, (float)tuft->prop.y / FINE_PER_METRE,
                   (float)tuft->prop.z / FINE_PER_METRE};
        float share = glm_lerp(shortest, 1, (float)(tuft->prop.yaw % REACHES) / (REACHES - 1));
        float scale = (1 - distance_to(draw, at) / (share * reach)) / shrinking;
        if (scale <= 0)
            continue;
        struct model_draw model = tuft_draw(selector->assets, draw->chunk->data, tuft);
        if (keeps(selector, &model.box))
            glm_mat3_scale(add_model(selector, &model, model.shape)->axes, glm_min(scale, 1));
    }
}

// A bit for each group of quads that may face the eye.
static unsigned facing_groups(const struct view *view, const struct chunk_draw *draw) {
    const struct bounds *bounds = &draw->chunk->data->bounds;
    unsigned groups = 0;
    for (int axis = 0; axis < 3; axis++) {
        float eye = view->eye[axis] - draw->origin[axis];
        groups |= (view->no_cull || eye > (float)bounds->min[axis]) << 2 * axis;
        groups |= (view->no_cull || eye < (float)bounds->max[axis]) << (2 * axis + 1);
    }
    return groups;
}

// The coarsest step that strays by no more than is allowed, and than a short skirt hides.
static int grid_step_for(const struct view *view, const struct chunk_draw *draw) {
    if (view->purpose == VIEW_LAYERS)
        return 0;
    float tolerance = view->lod.grid_error_pixels * view_pixel_at(view, draw->distance);
    if (view->purpose != VIEW_SHADOW)
        tolerance = glm_min(tolerance,
                            (float)(SHORT_SKIRT_CELLS * key_cell_metres(draw->chunk->data->key)));

    const float *errors = draw->chunk->grid->errors;
    int finest = view->lod.finest_grid_step, step = finest;
    while (step + 1 < GRID_STEPS && errors[step + 1] - errors[finest] <= tolerance)
        step++;
    return step;
}

// Returns the triangles.
static uint32_t select_land(const struct view *view, struct chunk_draw *draw) {
    const struct scene_chunk *chunk = draw->chunk;
    unsigned facing = facing_groups(view, draw);
    draw->skirts = view->purpose == VIEW_SHADOW ? 0 : facing & chunk->bare_sides;
    if (chunk->grid) {
        // In a picture a grid's water is painted on, but the layers want the true shore.
        draw->water = view->purpose == VIEW_LAYERS && chunk->data->bounds.min[1] < 0;
        draw->grid_step = grid_step_for(view, draw);
        uint32_t squares = CHUNK_CELLS >> draw->grid_step;
        return 2 * squares * (squares + 4); // with the four skirts
    }
    if (draw->distance >= FARTHEST_VOXELS)
        return 0;

    draw->groups = facing;
    draw->water = view->purpose == VIEW_PICTURE || view->purpose == VIEW_LAYERS;
    uint32_t quads = draw->water ? chunk->voxels.groups[FACE_WATER].count : 0;
    for (int group = 0; group < FACE_WATER; group++)
        if (facing >> group & 1)
            quads += voxel_quads_of(&chunk->voxels, group, draw->skirts >> group & 1).count;
    return 2 * quads;
}

// Returns the triangles.
static uint32_t select_works(const struct view *view, struct chunk_draw *draw) {
    float least_metres = view->lod.post_pixels * view_pixel_at(view, draw->distance);
    draw->works = works_quads_shown(&draw->chunk->works, least_metres);
    return 2 * draw->works;
}

static void select_movers(struct draw_list *list, const struct assets *assets) {
    const struct view *view = &list->view;
    for (uint32_t i = 0; view->purpose != VIEW_SHADOW && i < view->frame->mover_count; i++) {
        struct model_draw mover = mover_draw(assets, &view->frame->movers[i], view->origin);
        if (overlap_of(view, &mover.box) == OVERLAP_NONE)
            continue;
        *LIST_ADD(struct model_draw, &list->models) = mover;
        list->triangles += model_shape(assets, mover.shape)->index_count / 3;
    }
    list->movers = LIST_SINCE(struct model_draw, &list->models, 0);
}

void draw_list_select(struct draw_list *list, const struct render_scene *scene) {
    const struct view *view = &list->view;
    struct frustum watched = is_overview(view) ? view_watched_frustum(view) : view->frustum;
    struct chunk_selector selector = {list, view, scene->assets,
                                      .watched = is_overview(view) ? &watched : NULL};
    if (list->chunks.size)
        qsort(list->chunks.bytes, LIST_COUNT(struct chunk_draw, &list->chunks),
              sizeof(struct chunk_draw), by_tint_and_distance);

    select_movers(list, scene->assets);
    FOR_EACH (struct chunk_draw, draw, &list->chunks) {
        uint32_t first_model = LIST_COUNT(struct model_draw, &list->models);
        selector.draw = draw;
        select_buildings(&selector);
        select_props(&selector);
        select_tufts(&selector);
        draw->models = LIST_SINCE(struct model_draw, &list->models, first_model);
        draw->land = !selector.watched || keeps(&selector, &draw->chunk->box);
        if (draw->land)
            list->triangles += select_land(view, draw) + select_works(view, draw);
    }
}

void draw_list_build(struct draw_list *list, const struct render_scene *scene,
                     const struct view *view) {
    draw_list_cull(list, scene, view);
    draw_list_select(list, scene);
}

void draw_list_free(struct draw_list *list) {
    buffer_free(&list->chunks);
    buffer_free(&list->buildings);
    buffer_free(&list->models);
}

bool draw_list_has_water(const struct draw_list *list) {
    FOR_EACH (const struct chunk_draw, draw, &list->chunks)
        if (draw->chunk->grid ? draw->chunk->grid->paint.wet
                              : draw->chunk->voxels.groups[FACE_WATER].count > 0)
            return true;
    return false;
}

void draw_list_focus(const struct draw_list *list, vec3 focus) {
    const float usual_fov = 70;
    const struct view *view = &list->view;
    float zoom = tanf(glm_rad(usual_fov) / 2) / tanf(glm_rad(view->frame->camera.fov) / 2);

    float nearest = view->frame->watched ? 0 : view->far;
    FOR_EACH (const struct chunk_draw, draw, &list->chunks)
        if (frustum_overlap(&view->frustum, &draw->box) != OVERLAP_NONE) // even under no_cull
            nearest = glm_min(nearest, draw->distance);
    glm_vec3_scale((float *)view->to_ray[2], nearest * glm_clamp_zo(zoom - 1), focus);
}
