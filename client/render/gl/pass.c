#include "client/render/gl/pass.h"

enum { PACED_QUADS = 1 << 15 }; // voxels that a paced driver is given at once

static void upload_uniforms(const struct gl_pass *pass) {
    buffer_object_stream(pass->geometry->pass_block, &pass->uniforms, sizeof pass->uniforms);
    glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_PASS, pass->geometry->pass_block);
}

struct gl_pass gl_pass_begin(struct gl_geometry *geometry, const struct draw_list *list,
                             unsigned variant, mat4 to_clip) {
    const struct view *view = &list->view;
    struct gl_pass pass = {geometry, list, variant,
                           .uniforms = {.pixel_angle = view->pixel_angle,
                                        .farthest_z = gl_driver.extras.clip_control ? 0 : -1,
                                        .eye_rest[1] = (float)view->origin[1]}};
    for (int i = 0; i < 2; i++) {
        double metres = floor(view->origin[2 * i]);
        pass.uniforms.eye_fixed[i] = (uint32_t)(int64_t)metres * FIXED_PER_METRE;
        pass.uniforms.eye_rest[2 * i] = (float)(view->origin[2 * i] - metres);
    }
    glm_mat4_copy(to_clip, pass.uniforms.to_clip);
    glm_mat4_ins3((vec3 *)view->to_ray, pass.uniforms.to_ray);

    upload_uniforms(&pass);
    return pass;
}

static void count_calls(struct gl_pass *pass, uint32_t calls) {
    pass->draw_calls += calls;
    if (pass->geometry->paced)
        glFinish();
}

static void draw_batch(struct gl_pass *pass, enum shader shader, GLuint vertex_array,
                       struct gl_quad_batch *batch) {
    if (batch->counts.size == 0)
        return;
    shaders_use(pass->geometry->shaders, shader, pass->variant);
    glBindVertexArray(vertex_array);
    count_calls(pass, quad_batch_draw(batch));
}

static void draw_quads(struct gl_pass *pass, enum shader shader, struct quad_store *store) {
    draw_batch(pass, shader, store->vertex_array, &store->batch);
}

static void draw_patches(struct gl_pass *pass, enum shader shader, struct buffer *patches) {
    if (patches->size == 0)
        return;
    shaders_use(pass->geometry->shaders, shader, pass->variant);
    gl_grids_draw(&pass->geometry->grids, patches);
    count_calls(pass, 1);
}

static void draw_models(struct gl_pass *pass, uint32_t first, uint32_t end) {
    if (first == end)
        return;
    shaders_use(pass->geometry->shaders, SHADER_PROP, pass->variant);
    pass->draw_calls += gl_models_draw(&pass->geometry->models,
                                       LIST_ITEMS(struct model_draw, &pass->list->models) + first,
                                       end - first, pass->variant & VARIANT_WIREFRAME);
}

static void batch_buildings(const struct gl_pass *pass, const struct chunk_draw *draw) {
    const struct gl_chunk *own = draw->chunk->backend_data;
    const struct scene_building *all = LIST_ITEMS(struct scene_building, &draw->chunk->buildings);
    for (uint32_t i = 0; i < draw->buildings.count; i++) {
        struct building_run run =
            LIST_ITEMS(struct building_run, &pass->list->buildings)[draw->buildings.first + i];
        struct span first = all[run.span.first].quads[run.mesh];
        struct span last = all[run.span.first + run.span.count - 1].quads[run.mesh];
        quad_batch_add(&pass->geometry->buildings.batch, own->building_quads.first,
                       (struct span){first.first, last.first + last.count - first.first});
    }
}

// In low quality's picture, streets have a shader of their own, for which nothing else need pay.
static void batch_voxels(const struct gl_pass *pass, const struct chunk_draw *draw, int group) {
    const struct gl_chunk *own = draw->chunk->backend_data;
    struct span quads = voxel_quads_of(&draw->chunk->voxels, group, draw->skirts >> group & 1);
    if (group == FACE_POS_Y && !(pass->variant & ~STREET_VARIANTS)) {
        quads.count -= own->street_quads;
        quad_batch_add(&pass->geometry->streets, own->quads.first,
                       (struct span){quads.first + quads.count, own->street_quads});
    }
    quad_batch_add(&pass->geometry->voxels.batch, own->quads.first, quads);
}

static void batch_land(const struct gl_pass *pass, const struct chunk_draw *draw) {
    struct gl_geometry *geometry = pass->geometry;
    const struct scene_chunk *chunk = draw->chunk;
    const struct gl_chunk *own = chunk->backend_data;
    if (!chunk->grid) {
        // Walls hide more of the ground than it hides of them.
        static const enum quad_group order[FACE_WATER] = {FACE_POS_X, FACE_NEG_X, FACE_POS_Z,
                                                          FACE_NEG_Z, FACE_NEG_Y, FACE_POS_Y};
        for (int i = 0; i < FACE_WATER; i++)
            if (draw->groups >> order[i] & 1)
                batch_voxels(pass, draw, order[i]);
        return;
    }

    bool wet = chunk->grid->paint.wet && pass->list->view.purpose == VIEW_PICTURE;
    patches_add(wet ? &geometry->wet_patches : &geometry->dry_patches, draw, own->grid_layer,
                draw->grid_step);
    if (draw->water)
        patches_add(&geometry->wet_patches, draw, own->grid_layer, GRID_STEPS - 1);
}

// The chunks of one tint, which are drawn together, and their models.
struct tint_run {
    const struct chunk_draw *chunks;
    struct span span;
    uint32_t first_model, end_model;
};

// What hides most goes first.
static void draw_solids(struct gl_pass *pass, const struct tint_run *run) {
    struct gl_geometry *geometry = pass->geometry;
    draw_models(pass, run->first_model, run->end_model);

    for (uint32_t i = 0; i < run->span.count; i++)
        batch_buildings(pass, &run->chunks[run->span.first + i]);
    draw_quads(pass, SHADER_BUILDING, &geometry->buildings);

    for (uint32_t i = 0; i < run->span.count; i++) {
        const struct chunk_draw *draw = &run->chunks[run->span.first + i];
        const struct gl_chunk *own = draw->chunk->backend_data;
        quad_batch_add(&geometry->works.batch, own->works.first, (struct span){0, draw->works});
    }
    draw_quads(pass, SHADER_WORKS, &geometry->works);

    for (uint32_t i = 0; i < run->span.count; i++) {
        const struct chunk_draw *draw = &run->chunks[run->span.first + i];
        if (draw->land)
            batch_land(pass, draw);
        if (geometry->paced && geometry->voxels.batch.quads >= PACED_QUADS)
            draw_quads(pass, SHADER_VOXEL, &geometry->voxels);
    }
    draw_quads(pass, SHADER_VOXEL, &geometry->voxels);
    draw_batch(pass, SHADER_STREET, geometry->voxels.vertex_array, &geometry->streets);
    draw_patches(pass, SHADER_DRY_GRID, &geometry->dry_patches);
    draw_patches(pass, SHADER_WET_GRID, &geometry->wet_patches);
}

static void draw_water(struct gl_pass *pass, const struct tint_run *run) {
    for (uint32_t i = 0; i < run->span.count; i++) {
        const struct chunk_draw *draw = &run->chunks[run->span.first + i];
        const struct gl_chunk *own = draw->chunk->backend_data;
        if (draw->water)
            quad_batch_add(&pass->geometry->voxels.batch, own->quads.first,
                           draw->chunk->voxels.groups[FACE_WATER]);
    }
    draw_quads(pass, pass->variant & VARIANT_LAYERS ? SHADER_VOXEL : SHADER_WATER,
               &pass->geometry->voxels);
}

static void set_tint(struct gl_pass *pass, const float *tint) {
    if (pass->list->tinted) {
        glm_vec4_copy(tint ? (float *)tint : GLM_VEC4_ZERO, pass->uniforms.marking);
        upload_uniforms(pass);
    }
}

// The movers have no tint, so they open the first run, which may hold nothing else.
static void draw_by_tint(struct gl_pass *pass,
                         void (*draw_run)(struct gl_pass *pass, const struct tint_run *run)) {
    const struct draw_list *list = pass->list;
    struct tint_run run = {LIST_ITEMS(struct chunk_draw, &list->chunks),
                           .end_model = list->movers.count};
    const float *tint = NULL;
    FOR_EACH (const struct chunk_draw, draw, &list->chunks) {
        if (draw->tint != tint) {
            set_tint(pass, tint);
            draw_run(pass, &run);
            tint = draw->tint;
            run.span = (struct span){run.span.first + run.span.count, 0};
            run.first_model = run.end_model;
        }
        run.span.count++;
        run.end_model += draw->models.count;
    }
    set_tint(pass, tint);
    draw_run(pass, &run);
}

void gl_pass_draw_solids(struct gl_pass *pass) {
    draw_by_tint(pass, draw_solids);
}

static void draw_flares(struct gl_pass *pass) {
    struct quad_store *flares = &pass->geometry->flares;
    FOR_EACH (const struct chunk_draw, draw, &pass->list->chunks)
        if (draw->land)
            quad_batch_add(&flares->batch, 0,
                           ((const struct gl_chunk *)draw->chunk->backend_data)->flares);

    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    glDepthMask(GL_FALSE);
    draw_quads(pass, SHADER_FLARE, flares);
    glDepthMask(GL_TRUE);
}

void gl_pass_draw_translucent(struct gl_pass *pass) {
    if (!(pass->variant & VARIANT_LAYERS))
        glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDisable(GL_CULL_FACE);

    draw_by_tint(pass, draw_water);
    if (pass->variant & VARIANT_LAMPS)
        draw_flares(pass);

    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
}
