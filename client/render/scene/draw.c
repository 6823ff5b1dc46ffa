// Finds what a view shows of the scene, and draws it.
#include "client/render/list.h"
#include "client/render/scene/scene.h"
#include "client/render/textures.h"
#include "common/hash.h"

// Around all that is drawn for a chunk, relative to its origin.
static struct box own_box(const struct chunk *chunk) {
    struct box box;
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = (float)chunk->bounds.min[axis];
        box.max[axis] = (float)chunk->bounds.max[axis];
    }
    box.min[1] = (float)(chunk->grid ? grid_skirt_bottom(chunk) : voxel_skirt_bottom(chunk));
    box.max[1] = glm_max(box.max[1], 0); // the sea's surface
    // Grass and flares reach a little beyond the bounds.
    float margin = 2 + (float)key_cell_metres(chunk->key);
    glm_vec3_subs(box.min, margin, box.min);
    glm_vec3_adds(box.max, margin, box.max);
    return box;
}

static struct sighting place(const struct resident *resident, const struct view *view) {
    const struct chunk *chunk = resident->chunk;
    const double origin[3] = {key_origin_x(chunk->key), 0, key_origin_z(chunk->key)};
    struct sighting sighting = {.chunk = chunk, .resident = resident};
    for (int axis = 0; axis < 3; axis++)
        sighting.origin[axis] = (float)(origin[axis] - view->origin[axis]);
    struct box box = own_box(chunk);
    sighting.box = sighting_place(&sighting, &box);
    sighting.distance = box_distance(&sighting.box);
    return sighting;
}

static int nearest_first(const void *first, const void *second) {
    const struct sighting *a = first, *b = second;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (a->resident > b->resident) - (a->resident < b->resident);
}

uint64_t scene_sight(struct scene *scene, const struct view *view) {
    // Vertices wrap around beyond this, and a chunk left behind by a jump would come back.
    const float farthest = (float)INT32_MAX / FIXED_PER_METRE / 2;
    uint64_t signature = 0;
    scene->sightings.size = 0;
    FOR_EACH (const struct resident, resident, &scene->residents) {
        if (view->level != ANY_LEVEL && view->level != resident->chunk->key.level)
            continue;
        struct sighting sighting = place(resident, view);
        enum overlap overlap = view_overlap(view, &sighting.box);
        if (overlap == OVERLAP_NONE || sighting.distance > farthest)
            continue;
        sighting.whole = overlap == OVERLAP_WHOLE && !view->watched;
        *LIST_ADD(struct sighting, &scene->sightings) = sighting;
        signature += hash_mix(resident->serial);
    }
    if (scene->sightings.size)
        qsort(scene->sightings.bytes, LIST_COUNT(struct sighting, &scene->sightings),
              sizeof(struct sighting), nearest_first);
    return signature;
}

bool scene_sighted_water(const struct scene *scene) {
    FOR_EACH (const struct sighting, sighting, &scene->sightings)
        if (sighting->chunk->quads[FACE_WATER].count ||
            (sighting->chunk->grid && sighting->resident->grid.paint->wet))
            return true;
    return false;
}

void scene_look(const struct scene *scene, const struct view *view) {
    struct pass_uniforms uniforms = view_uniforms(view);
    buffer_object_stream(scene->pass_block, &uniforms, sizeof uniforms);
    glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_PASS, scene->pass_block);
}

void scene_bind_textures(const struct scene *scene) {
    texture_bind(UNIT_QUADS, GL_TEXTURE_BUFFER, scene->voxels.quad_texture);
    texture_bind(UNIT_FACES, GL_TEXTURE_BUFFER, scene->voxels.face_texture);
    texture_bind(UNIT_BUILDING_RECORDS, GL_TEXTURE_BUFFER, scene->buildings.record_texture);
    texture_bind(UNIT_GRID_COLOURS, GL_TEXTURE_2D_ARRAY, scene->grids.colours);
    texture_bind(UNIT_GRID_FORMS, GL_TEXTURE_2D_ARRAY, scene->grids.forms);
}

// A bit for each group of quads that may face the eye.
static unsigned facing_groups(const struct view *view, const struct sighting *sighting) {
    const struct bounds *bounds = &sighting->chunk->bounds;
    unsigned groups = view->variant & (VARIANT_DEPTH | VARIANT_MIRRORED) ? 0 : 1U << FACE_WATER;
    for (int axis = 0; axis < 3; axis++) {
        float eye = view->eye[axis] - sighting->origin[axis];
        groups |= (view->no_cull || eye > (float)bounds->min[axis]) << 2 * axis;
        groups |= (view->no_cull || eye < (float)bounds->max[axis]) << (2 * axis + 1);
    }
    return groups;
}

static void select_land(struct scene *scene, const struct view *view,
                        const struct sighting *sighting, unsigned groups) {
    const struct resident *resident = sighting->resident;
    unsigned skirts = view->variant == VARIANT_DEPTH ? 0 : groups & resident->bare_sides;
    if (sighting->chunk->grid)
        grids_select(&scene->grids, &resident->grid, skirts, view, sighting);
    else
        voxels_select(&scene->voxels, &resident->voxels, groups, skirts, view, sighting);
}

static void select_chunk(struct scene *scene, const struct view *view,
                         const struct sighting *sighting, struct frame_stats *stats) {
    const struct resident *resident = sighting->resident;
    if (!view->skips_meshes) {
        uint32_t count = buildings_select(&scene->buildings, &resident->buildings, view, sighting);
        stats->buildings_drawn += view->uncounted ? 0 : count;
        props_select(&scene->props, &resident->props, view, sighting);
    }
    struct box box = own_box(sighting->chunk);
    if (!view_keeps(view, sighting, &box))
        return;
    bool too_far = !sighting->chunk->grid && sighting->distance >= VOXELS_FARTHEST;
    unsigned groups = too_far ? 0 : facing_groups(view, sighting);
    if (!view->skips_land)
        select_land(scene, view, sighting, groups);
    if (view->pieces)
        return;
    if (groups >> FACE_WATER & 1)
        draws_add_quads(&scene->voxels.water, resident->voxels.groups[FACE_WATER]);
    if (view->variant & VARIANT_LAMPS)
        draws_add_quads(&scene->flares.draws, resident->flares);
    stats->chunks_drawn += !view->uncounted;
}

void scene_select(struct scene *scene, const struct view *view, const struct placed_model *ship,
                  struct frame_stats *stats) {
    if (ship && !view->skips_meshes)
        props_select_model(&scene->props, ship, view);
    FOR_EACH (const struct sighting, sighting, &scene->sightings)
        select_chunk(scene, view, sighting, stats);
}

static void submit(struct scene *scene, enum shader shader, unsigned variant, GLuint vertex_array,
                   struct draws *draws, struct frame_stats *stats) {
    if (draws->triangles == 0)
        return;
    shaders_use(scene->shaders, shader, variant);
    glBindVertexArray(vertex_array);
    draws_submit(draws, stats);
    if (scene->paced)
        glFinish();
}

void scene_draw_solids(struct scene *scene, const struct view *view,
                       const struct placed_model *ship, struct frame_stats *stats) {
    scene_select(scene, view, ship, stats);

    // What hides most goes first.
    unsigned variant = view->variant;
    scene_look(scene, view);
    if (props_any_selected(&scene->props)) {
        shaders_use(scene->shaders, SHADER_PROP, variant);
        props_submit(&scene->props, stats);
    }
    submit(scene, SHADER_BUILDING, variant, scene->buildings.vertex_array, &scene->buildings.draws,
           stats);
    submit(scene, SHADER_VOXEL, variant, scene->voxels.vertex_array, &scene->voxels.land, stats);
    submit(scene, SHADER_DRY_GRID, variant, scene->grids.vertex_array, &scene->grids.dry, stats);
    submit(scene, SHADER_WET_GRID, variant, scene->grids.vertex_array, &scene->grids.wet, stats);
}

void scene_draw_translucent(struct scene *scene, const struct view *view,
                            struct frame_stats *stats) {
    bool opaque = view->variant == VARIANT_LAYERS;
    if (!opaque)
        glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDisable(GL_CULL_FACE);
    submit(scene, opaque ? SHADER_VOXEL : SHADER_WATER, view->variant, scene->voxels.vertex_array,
           &scene->voxels.water, stats);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    glDepthMask(GL_FALSE);
    submit(scene, SHADER_FLARE, 0, scene->flares.vertex_array, &scene->flares.draws, stats);
    glDepthMask(GL_TRUE);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
}
