// Sorts a chunk's quads into small batches, most of which a tile can skip by their boxes.
#include <assert.h>

#include "client/render/cpu/geometry.h"
#include "client/render/light/formulas.h"

enum { PATCH_CELLS = 4, PATCH_BITS = 4, PATCHES = 1 << 2 * PATCH_BITS };

_Static_assert(PATCH_CELLS << PATCH_BITS == CHUNK_CELLS, "patches cover a chunk");

void box_batches_add(struct buffer *batches, uint32_t index, const struct box *box) {
    if (index % BATCH == 0)
        *LIST_ADD(struct box_batch, batches) = (struct box_batch){0};
    assert(index / BATCH + 1 == LIST_COUNT(struct box_batch, batches));

    struct box_batch *batch = &LIST_ITEMS(struct box_batch, batches)[index / BATCH];
    for (int axis = 0; axis < 3; axis++) {
        batch->centre[axis][index % BATCH] = (box->max[axis] + box->min[axis]) / 2;
        batch->half[axis][index % BATCH] = (box->max[axis] - box->min[axis]) / 2;
    }
}

// Along a Z-order curve, so that any run of patches is compact.
static unsigned patch_of(const struct voxel_quad *quad) {
    unsigned x = MIN(quad->x, CHUNK_CELLS - 1) / PATCH_CELLS,
             z = MIN(quad->z, CHUNK_CELLS - 1) / PATCH_CELLS, patch = 0;
    for (int bit = 0; bit < PATCH_BITS; bit++)
        patch |= (x >> bit & 1) << 2 * bit | (z >> bit & 1) << (2 * bit + 1);
    return patch;
}

static struct raster_quad convert(const struct voxel_quad *quad) {
    vec3 tint = {1, 1, 1};
    if (quad->material->tinted)
        climate_colour(quad->climate, tint);

    int flags = (quad->skirt ? TRAIT_SKIRT : 0) | (quad->material->lamplit ? TRAIT_STREET : 0);
    struct raster_quad made = {
        quad->x,
        quad->z,
        quad->width,
        .traits = (uint8_t)(quad->group | flags),
        .y = quad->y,
        .height = (int16_t)quad->height,
        .first_face = (int32_t)quad->first_face,
        .block = quad->block,
    };
    for (int channel = 0; channel < 3; channel++)
        made.tint[channel] = unit_byte(tint[channel] * TINT_UNIT / UINT8_MAX);
    return made;
}

static void sort_by_patch(const struct voxel_quad *quads, uint32_t count,
                          struct raster_quad *sorted) {
    uint32_t next[PATCHES + 1] = {0};
    for (uint32_t i = 0; i < count; i++)
        next[patch_of(&quads[i]) + 1]++;
    for (int patch = 1; patch < PATCHES; patch++)
        next[patch] += next[patch - 1];
    for (uint32_t i = 0; i < count; i++)
        sorted[next[patch_of(&quads[i])]++] = convert(&quads[i]);
}

static struct box box_around(const struct raster_quad *quads, struct quad_batch batch,
                             float cell_metres) {
    struct quad_axes axes = quad_axes(batch.group);
    vec3 least = {INFINITY, INFINITY, INFINITY}, most = {-INFINITY, -INFINITY, -INFINITY};
    for (const struct raster_quad *quad = quads; quad < quads + batch.count; quad++) {
        vec3 corner = {quad->x, quad->y, quad->z};
        glm_vec3_minv(least, corner, least);
        corner[axes.width] += (float)quad->width;
        corner[axes.height] += (float)quad->height;
        glm_vec3_maxv(most, corner, most);
    }

    struct box box;
    glm_vec3_scale(least, cell_metres, box.min);
    glm_vec3_scale(most, cell_metres, box.max);
    return box;
}

// With the one before its first.
static uint32_t face_count(const struct raster_quad *quad) {
    return 1 + (quad->traits & TRAIT_SKIRT ? 1 : quad->width * quad->height);
}

// So that the faces of neighbouring pixels share cache lines.
static void move_faces(struct quad_set *set, struct raster_quad *quads, uint32_t count,
                       const struct baked_face *from) {
    uint32_t next = LIST_COUNT(struct baked_face, &set->faces), total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += face_count(&quads[i]);
    or_exit(buffer_extend(&set->faces, total * sizeof *from));

    struct baked_face *faces = LIST_ITEMS(struct baked_face, &set->faces);
    for (struct raster_quad *quad = quads; quad < quads + count; quad++) {
        memcpy(&faces[next], &from[quad->first_face - 1], face_count(quad) * sizeof *from);
        quad->first_face = (int32_t)next + 1;
        next += face_count(quad);
    }
}

// The quads are all of one group, and all or none are skirts.
static void add_run(struct quad_set *set, const struct chunk_mesh *mesh, struct span run,
                    float cell_metres) {
    const struct voxel_quad *quads = &LIST_ITEMS(struct voxel_quad, &mesh->quads)[run.first];
    uint32_t count = run.count;
    uint32_t first = LIST_COUNT(struct raster_quad, &set->quads);
    struct raster_quad *sorted = or_exit(buffer_extend(&set->quads, count * sizeof *sorted));
    sort_by_patch(quads, count, sorted);
    move_faces(set, sorted, count, LIST_ITEMS(struct baked_face, &mesh->faces));

    for (uint32_t i = 0; i < count; i += BATCH) {
        struct quad_batch batch = {first + i, (uint8_t)MIN(count - i, BATCH), quads->group,
                                   quads->skirt};
        struct box box = box_around(&sorted[i], batch, cell_metres);
        box_batches_add(&set->boxes, LIST_COUNT(struct quad_batch, &set->batches), &box);
        *LIST_ADD(struct quad_batch, &set->batches) = batch;
    }
}

// Skirts go last, since the rest mostly hides them.
void quad_set_fill(struct quad_set *set, const struct scene_chunk *chunk,
                   const struct chunk_mesh *mesh, enum quad_group first, enum quad_group last) {
    float cell_metres = (float)key_cell_metres(chunk->data->key);
    const struct span *kinds[] = {chunk->voxels.groups, chunk->voxels.skirts};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
        for (const struct span *run = &kinds[kind][first]; run <= &kinds[kind][last]; run++)
            if (run->count)
                add_run(set, mesh, *run, cell_metres);
}
