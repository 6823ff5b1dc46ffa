#include "client/render/scene/scene.h"

#include "client/render/list.h"
#include "client/render/scene/flatten.h"
#include "client/render/textures.h"
#include "common/hash.h"

void scene_create(struct scene *scene, const struct assets *assets, struct shaders *shaders,
                  bool high) {
    scene->shaders = shaders;
    scene->high = high;
scene->paced = high && render_driver_is_software();
    scene->quad_indices = quad_indices_create();
    scene->pass_block = buffer_object_create(NULL, sizeof(struct pass_uniforms));
    voxels_create(&scene->voxels, scene->quad_indices);
    grids_create(&scene->grids, assets, high);
    buildings_create(&scene->buildings, scene->quad_indices, high);
    props_create(&scene->props, assets);
    flares_create(&scene->flares, scene->quad_indices);
}

static void release(struct scene *scene, struct resident *resident) {
    voxels_release(&scene->voxels, &resident->voxels);
    if (resident->grid.points.count)
        grids_release(&scene->grids, &resident->grid);
    buildings_release(&scene->buildings, &resident->buildings);
    props_release(&resident->props);
    if (resident->chunk != resident->added)
        free((void *)resident->chunk);
    arena_release(&scene->flares.quads, resident->flares);
}

void scene_destroy(struct scene *scene) {
    FOR_EACH (struct resident, resident, &scene->residents)
        release(scene, resident);
    voxels_destroy(&scene->voxels);
    grids_destroy(&scene->grids);
    buildings_destroy(&scene->buildings);
    props_destroy(&scene->props);
    flares_destroy(&scene->flares);
    glDeleteBuffers(2, (GLuint[]){scene->quad_indices, scene->pass_block});
    buffer_free(&scene->residents);
    buffer_free(&scene->sightings);
}

static void find_bare_sides(const struct scene *scene, struct resident *resident) {
    struct key key = resident->chunk->key;
    resident->bare_sides =
        1U << FACE_POS_X | 1U << FACE_NEG_X | 1U << FACE_POS_Z | 1U << FACE_NEG_Z;
    FOR_EACH (const struct resident, other, &scene->residents) {
        struct key beside = other->chunk->key;
        int64_t dx = (int64_t)beside.x - key.x, dz = (int64_t)beside.z - key.z;
        if (beside.level == key.level && llabs(dx) + llabs(dz) == 1)
            resident->bare_sides &= ~(1U << ((dx ? FACE_POS_X : FACE_POS_Z) + (dx + dz < 0)));
    }
}

static void update_neighbours(struct scene *scene, struct key key) {
    FOR_EACH (struct resident, resident, &scene->residents) {
        struct key near = resident->chunk->key;
        if (near.level == key.level && abs(near.x - key.x) + abs(near.z - key.z) <= 1)
            find_bare_sides(scene, resident);
    }
}

void scene_add(struct scene *scene, const struct chunk *added) {
    bool flat = !scene->high && !added->grid && added->key.level >= FIRST_FLAT_LEVEL;
    const struct chunk *chunk = flat ? flatten(added) : added;
    struct resident resident = {added, chunk, .serial = ++scene->last_serial};
    if (chunk->grid)
        resident.grid = grids_upload(&scene->grids, chunk);
    else
        resident.voxels = voxels_upload(&scene->voxels, chunk);
    resident.buildings = buildings_upload(&scene->buildings, chunk);
    resident.props = props_prepare(&scene->props, chunk);
    resident.flares = flares_upload(&scene->flares, chunk);

    size_t index = 0;
    FOR_EACH (const struct resident, other, &scene->residents)
        index += key_number(other->chunk->key) < key_number(chunk->key);
    *(struct resident *)list_insert(&scene->residents, index, sizeof resident) = resident;
    scene->building_count += chunk->building_count;
    update_neighbours(scene, chunk->key);
}

void scene_remove(struct scene *scene, const struct chunk *chunk) {
    FOR_EACH (struct resident, resident, &scene->residents)
        if (resident->added == chunk) {
            release(scene, resident);
            list_remove(&scene->residents, resident, sizeof *resident);
            scene->building_count -= chunk->building_count;
            update_neighbours(scene, chunk->key);
            return;
        }
}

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
    struct sighting sighting = {.chunk = chunk, .resident = resident, .box = own_box(chunk)};
    for (int axis = 0; axis < 3; axis++) {
        sighting.origin[axis] = (float)(origin[axis] - view->origin[axis]);
        sighting.box.min[axis] += sighting.origin[axis];
        sighting.box.max[axis] += sighting.origin[axis];
    }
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
        if (sighting->chunk->quads[FACE_WATER].count || sighting->resident->grid.wet)
            return true;
    return false;
}

bool scene_has_water_over(const struct scene *scene, const double at[3]) {
    if (at[1] >= 0)
        return false;
    FOR_EACH (const struct resident, resident, &scene->residents) {
        struct key key = resident->added->key;
        const struct quads *water = &resident->added->quads[FACE_WATER];
        double x = (at[0] - key_origin_x(key)) / key_cell_metres(key);
        double z = (at[2] - key_origin_z(key)) / key_cell_metres(key);
        for (uint32_t i = 0; x >= 0 && x < CHUNK_CELLS && i < water->count; i++) {
            struct cell_box cells = quad_cells(water, FACE_WATER, i);
            if (x >= cells.min[0] && x < cells.max[0] && z >= cells.min[2] && z < cells.max[2])
                return true;
        }
    }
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
                        const struct sighting *sighting) {
    const struct resident *resident = sighting->resident;
    unsigned groups = facing_groups(view, sighting);
    unsigned skirts = view->variant == VARIANT_DEPTH ? 0 : groups & resident->bare_sides;
    if (sighting->chunk->grid)
        grids_select(&scene->grids, &resident->grid, skirts, view, sighting);
    else if (sighting->distance < VOXELS_FARTHEST)
        voxels_select(&scene->voxels, &resident->voxels, groups, skirts);
}

static void select_chunk(struct scene *scene, const struct view *view,
                         const struct sighting *sighting, struct frame_stats *stats) {
    const struct resident *resident = sighting->resident;
    struct box box = own_box(sighting->chunk);
    if (view_keeps(view, sighting, &box)) {
        select_land(scene, view, sighting);
        if (view->variant & VARIANT_LAMPS)
            draws_add_quads(&scene->flares.draws, resident->flares);
        stats->chunks_drawn++;
    }
    stats->buildings_drawn +=
        buildings_select(&scene->buildings, &resident->buildings, view, sighting);
    props_select(&scene->props, &resident->props, view, sighting);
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
    if (ship)
        props_select_model(&scene->props, ship, view);
    FOR_EACH (const struct sighting, sighting, &scene->sightings)
        select_chunk(scene, view, sighting, stats);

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
