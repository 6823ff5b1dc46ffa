#include "client/render/cpu/job.h"

// Lists the items of one chunk, or the movers.
struct item_sink {
    struct raster_job *job;
    const float *tint;
};

// Returns the item for the caller to finish, or NULL if no owners are left for it.
static struct raster_item *add_item(struct item_sink to, enum raster_stage stage,
                                    enum item_kind kind, const vec3 origin, const struct box *box,
                                    uint32_t parts) {
    struct raster_job *job = to.job;
    uint32_t index = LIST_COUNT(struct raster_item, &job->items);
    uint32_t first_page = LIST_COUNT(uint32_t, &job->pages), pages = howmany(parts, OWNER_PAGE);
    if (parts == 0 || first_page + pages > INT32_MAX / OWNER_PAGE)
        return NULL;
    for (uint32_t page = 0; page < pages; page++)
        *LIST_ADD(uint32_t, &job->pages) = index;

    struct item_list *list = &job->stages[stage];
    box_batches_add(&list->boxes, LIST_COUNT(uint32_t, &list->indices), box);
    *LIST_ADD(uint32_t, &list->indices) = index;

    struct raster_item *item = LIST_ADD(struct raster_item, &job->items);
    *item = (struct raster_item){kind,
                                 {origin[0], origin[1], origin[2]},
                                 to.tint,
                                 .first_owner = (int32_t)(first_page * OWNER_PAGE),
                                 .end_owner = (int32_t)(first_page * OWNER_PAGE + parts)};
    return item;
}

static void add_models(struct item_sink to, const struct draw_list *list, struct span span,
                       const struct raster_model *models) {
    for (uint32_t i = span.first; i < span.first + span.count; i++) {
        const struct model_draw *draw = &LIST_ITEMS(struct model_draw, &list->models)[i];
        const struct raster_model *model = &models[draw->shape];
        const struct facet *facets = LIST_ITEMS(struct facet, &model->facets);
        uint32_t count = LIST_COUNT(struct facet, &model->facets);
        struct raster_item *item =
            add_item(to, STAGE_SOLIDS, ITEM_MODEL, draw->origin, &draw->box, count);
        if (item)
            item->mesh =
                (struct mesh_item){facets,
                                   count,
                                   model->material->label,
                                   draw->id,
                                   .model = draw,
                                   .normals = LIST_ITEMS(struct smooth_normal, &model->normals)};
    }
}

static void add_building(struct item_sink to, const struct chunk_draw *draw, uint32_t index,
                         enum building_mesh mesh) {
    const struct raster_chunk *chunk = draw->chunk->backend_data;
    const struct raster_building *building =
        &LIST_ITEMS(struct raster_building, &chunk->buildings)[index];
    struct box box = box_moved(
        LIST_ITEMS(struct scene_building, &draw->chunk->buildings)[index].box, draw->origin);
    vec3 origin;
    glm_vec3_add((float *)draw->origin, (float *)building->base, origin);

    struct raster_item *item =
        add_item(to, STAGE_SOLIDS, ITEM_BUILDING, origin, &box, building->facets[mesh].count);
    if (item)
        item->mesh = (struct mesh_item){
            LIST_ITEMS(struct facet, &chunk->facets) + building->facets[mesh].first,
            building->facets[mesh].count,
            LABEL_BUILDING,
            building->id,
            .building = building,
            .boxes = mesh == MESH_CLOSE ? &building->close_boxes : NULL};
}

static void add_quads(struct item_sink to, const struct chunk_draw *draw, enum raster_stage stage,
                      const struct quad_set *set, unsigned groups) {
    struct raster_item *item = add_item(to, stage, ITEM_VOXELS, draw->origin, &draw->box,
                                        LIST_COUNT(struct raster_quad, &set->quads));
    if (item)
        item->voxels = (struct voxels_item){set, (float)key_cell_metres(draw->chunk->data->key),
                                            groups, groups & draw->skirts};
}

static void add_grid(struct item_sink to, const struct chunk_draw *draw) {
    const struct raster_chunk *chunk = draw->chunk->backend_data;
    const struct chunk *data = draw->chunk->data;
    struct raster_item *item =
        add_item(to, STAGE_SOLIDS, ITEM_GRID, draw->origin, &draw->box, GRID_PARTS);
    if (item)
        item->grid = (struct grid_item){
            data->grid,           chunk->paint, (float)key_cell_metres(data->key),
            1 << draw->grid_step, draw->skirts, draw->water};
}

static void add_works(struct item_sink to, const struct chunk_draw *draw) {
    const struct raster_chunk *chunk = draw->chunk->backend_data;
    uint32_t facets = LIST_ITEMS(uint32_t, &chunk->works.quad_ends)[draw->works - 1];
    struct raster_item *item =
        add_item(to, STAGE_SOLIDS, ITEM_WORKS, draw->origin, &draw->box, facets);
    if (item)
        item->mesh = (struct mesh_item){LIST_ITEMS(struct facet, &chunk->works.facets), facets,
                                        .boxes = &chunk->works.boxes};
}

static void add_land(struct item_sink to, const struct chunk_draw *draw, bool with_flares) {
    const struct raster_chunk *chunk = draw->chunk->backend_data;
    if (draw->works)
        add_works(to, draw);
    if (draw->chunk->grid)
        add_grid(to, draw);
    add_quads(to, draw, STAGE_SOLIDS, &chunk->land, draw->groups);
    if (draw->water)
        add_quads(to, draw, STAGE_WATER, &chunk->water, 1U << FACE_WATER);

    struct raster_item *item =
        add_item(to, STAGE_FLARES, ITEM_FLARES, draw->origin, &draw->box,
                 with_flares ? LIST_COUNT(struct spotlight, &chunk->flares) : 0);
    if (item)
        item->flares = &chunk->flares;
}

static void begin(struct raster_job *job, const struct draw_list *list) {
    const struct view *view = &list->view;
    job->width = view->frame->width;
    job->height = view->frame->height;
    glm_mat3_copy((vec3 *)view->to_ray, job->to_ray);
    job->near = view->near;
    job->far = view->far;
    job->pixel_angle = view->pixel_angle;
    job->eye_height = (float)view->origin[1];
    job->no_cull = view->no_cull;
    job->wireframe = view->frame->wireframe && view->purpose == VIEW_PICTURE;
    job->tinted = list->tinted;

    job->items.size = job->pages.size = 0;
    for (int stage = 0; stage < RASTER_STAGES; stage++)
        job->stages[stage].indices.size = job->stages[stage].boxes.size = 0;
    *LIST_ADD(uint32_t, &job->pages) = 0; // the page of NO_OWNER
}

void raster_job_fill(struct raster_job *job, const struct draw_list *list,
                     const struct raster_model *models, bool with_flares) {
    begin(job, list);
    add_models((struct item_sink){job, NULL}, list, list->movers, models);

    const struct building_run *runs = LIST_ITEMS(struct building_run, &list->buildings);
    FOR_EACH (const struct chunk_draw, draw, &list->chunks) {
        struct item_sink to = {job, draw->tint};
        for (uint32_t i = 0; i < draw->buildings.count; i++) {
            struct building_run run = runs[draw->buildings.first + i];
            for (uint32_t index = 0; index < run.span.count; index++)
                add_building(to, draw, run.span.first + index, run.mesh);
        }
        add_models(to, list, draw->models, models);
        if (draw->land)
            add_land(to, draw, with_flares);
    }
}

void raster_job_free(struct raster_job *job) {
    buffer_free(&job->items);
    buffer_free(&job->pages);
    for (int stage = 0; stage < RASTER_STAGES; stage++) {
        buffer_free(&job->stages[stage].indices);
        buffer_free(&job->stages[stage].boxes);
    }
}
