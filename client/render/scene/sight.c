// Finds the chunks that a view may show.
#include "client/render/list.h"
#include "client/render/scene/scene.h"
#include "common/hash.h"

static struct sighting place(const struct resident *resident, const struct view *view) {
    const struct chunk *chunk = resident->chunk;
    const double origin[3] = {key_origin_x(chunk->key), 0, key_origin_z(chunk->key)};
    struct sighting sighting = {.chunk = chunk, .resident = resident};
    for (int axis = 0; axis < 3; axis++)
        sighting.origin[axis] = (float)(origin[axis] - view->origin[axis]);
    sighting.box = sighting_place(&sighting, &resident->box);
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
