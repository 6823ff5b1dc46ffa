#include "client/render/scene/scene.h"

#include "client/render/list.h"

void scene_create(struct scene *scene, const struct assets *assets, struct shaders *shaders,
                  bool high) {
    scene->shaders = shaders;
    scene->paced = high && render_driver_is_software();
    scene->quad_indices = quad_indices_create();
    scene->pass_block = buffer_object_create(NULL, sizeof(struct pass_uniforms));
    voxels_create(&scene->voxels, scene->quad_indices);
    grids_create(&scene->grids, assets, high);
    buildings_create(&scene->buildings, scene->quad_indices, high);
    instances_create(&scene->instances, assets);
    flares_create(&scene->flares, scene->quad_indices);
}

static void release(struct scene *scene, struct resident *resident) {
    voxels_release(&scene->voxels, &resident->voxels);
    if (resident->grid.points.count)
        grids_release(&scene->grids, &resident->grid);
    buildings_release(&scene->buildings, &resident->buildings);
    props_release(&resident->props);
    arena_release(&scene->flares.quads, resident->flares);
}

void scene_destroy(struct scene *scene) {
    FOR_EACH (struct resident, resident, &scene->residents)
        release(scene, resident);
    FOR_EACH (struct resident, resident, &scene->arrivals)
        release(scene, resident);
    voxels_destroy(&scene->voxels);
    grids_destroy(&scene->grids);
    buildings_destroy(&scene->buildings);
    instances_destroy(&scene->instances);
    flares_destroy(&scene->flares);
    glDeleteBuffers(2, (GLuint[]){scene->quad_indices, scene->pass_block});
    buffer_free(&scene->residents);
    buffer_free(&scene->arrivals);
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

static struct box box_around(const struct chunk *chunk) {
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

void scene_upload(struct scene *scene, const struct chunk *chunk) {
    struct resident resident = {chunk, box_around(chunk), .serial = ++scene->last_serial};
    if (chunk->grid)
        resident.grid = grids_upload(&scene->grids, chunk);
    else
        resident.voxels = voxels_upload(&scene->voxels, chunk);
    resident.buildings = buildings_upload(&scene->buildings, chunk);
    resident.props = props_prepare(&scene->instances, chunk);
    resident.flares = flares_upload(&scene->flares, chunk);
    *LIST_ADD(struct resident, &scene->arrivals) = resident;
}

static struct resident take_arrival(struct scene *scene, const struct chunk *chunk) {
    FOR_EACH (struct resident, arrival, &scene->arrivals)
        if (arrival->chunk == chunk) {
            struct resident resident = *arrival;
            list_remove(&scene->arrivals, arrival, sizeof *arrival);
            return resident;
        }
    scene_upload(scene, chunk);
    return take_arrival(scene, chunk);
}

void scene_add(struct scene *scene, const struct chunk *chunk) {
    struct resident resident = take_arrival(scene, chunk);
    size_t index = 0;
    FOR_EACH (const struct resident, other, &scene->residents)
        index += key_number(other->chunk->key) < key_number(chunk->key);
    *(struct resident *)list_insert(&scene->residents, index, sizeof resident) = resident;
    scene->building_count += chunk->building_count;
    update_neighbours(scene, chunk->key);
}

void scene_remove(struct scene *scene, const struct chunk *chunk) {
    FOR_EACH (struct resident, resident, &scene->residents)
        if (resident->chunk == chunk) {
            release(scene, resident);
            list_remove(&scene->residents, resident, sizeof *resident);
            scene->building_count -= chunk->building_count;
            update_neighbours(scene, chunk->key);
            return;
        }
}

bool scene_has_water_over(const struct scene *scene, const double at[3]) {
    if (at[1] >= 0)
        return false;
    FOR_EACH (const struct resident, resident, &scene->residents) {
        struct key key = resident->chunk->key;
        const struct quads *water = &resident->chunk->quads[FACE_WATER];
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
