// Picks what a view shows of each sighted chunk.
#include "client/render/list.h"
#include "client/render/scene/scene.h"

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
        props_select(&scene->instances, &resident->props, view, sighting);
    }
    if (!view_keeps(view, sighting, &resident->box))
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
        props_select_model(&scene->instances, ship, view);
    FOR_EACH (const struct sighting, sighting, &scene->sightings)
        select_chunk(scene, view, sighting, stats);
}
