#include "client/render/scene/foliage.h"

#include <string.h>

#include "common/basics.h"

enum { CROWN_CELLS = 4, SHADED = 180 };

static bool is_foliage(uint8_t block) {
    return block_material(block) >= MATERIAL_OAK_LEAVES &&
           block_material(block) <= MATERIAL_AUTUMN_LEAVES;
}

static void mark_around(struct grounded_leaves *grounded, struct cell_box box) {
    int left = MAX(box.min[0] - CROWN_CELLS, 0), right = MIN(box.max[0] + CROWN_CELLS, CHUNK_CELLS);
    for (int z = MAX(box.min[2] - CROWN_CELLS, 0); z < MIN(box.max[2] + CROWN_CELLS, CHUNK_CELLS);
         z++)
        grounded->rows[z] |= UINT64_MAX >> (64 - (right - left)) << left;
}

// Whether the ground before a wall of leaves comes up to its foot.
static bool stands_on_ground(const struct columns *columns, struct quad_axes axes,
                             struct cell_box box) {
    box.min[axes.normal] += axes.positive ? 1 : -1;
    struct column before = column_at(columns, CLAMP(box.min[0], 0, CHUNK_CELLS - 1),
                                     CLAMP(box.min[2], 0, CHUNK_CELLS - 1));
    return before.count && !is_foliage(before.runs[0].block) &&
           before.runs[0].top >= box.min[1] - 1;
}

// On a hillside crowns lean on the ground in too many ways to find them all.
static bool is_hillside(const struct columns *columns) {
    int lowest = WORLD_TOP, highest = WORLD_BOTTOM;
    for (int i = 0; i < CHUNK_CELLS * CHUNK_CELLS; i++) {
        struct column column = column_at(columns, i % CHUNK_CELLS, i / CHUNK_CELLS);
        if (column.count && !is_foliage(column.runs[0].block)) {
            lowest = MIN(lowest, column.runs[0].top);
            highest = MAX(highest, column.runs[0].top);
        }
    }
    return highest - lowest > CHUNK_CELLS / 2;
}

struct grounded_leaves find_grounded_leaves(const struct chunk *chunk,
                                            const struct columns *columns) {
    struct grounded_leaves grounded;
    memset(&grounded, is_hillside(columns) ? UINT8_MAX : 0, sizeof grounded);
    for (enum quad_group group = 0; group < FACE_WATER; group++) {
        const struct quads *quads = &chunk->quads[group];
        struct quad_axes axes = quad_axes(group);
        for (uint32_t i = 0; axes.normal != 1 && i < quads->count; i++)
            if (is_foliage(quads->block[i]) &&
                stands_on_ground(columns, axes, quad_cells(quads, group, i)))
                mark_around(&grounded, quad_cells(quads, group, i));
    }
    return grounded;
}

// Tops stay, or one could look down a hollow trunk. Foliage in the shade of more counts for half.
int quad_grade(const struct chunk *chunk, const struct grounded_leaves *grounded,
               enum quad_group group, uint32_t index, const struct face *face) {
    const struct quads *quads = &chunk->quads[group];
    if (!is_foliage(quads->block[index]) || group == FACE_POS_Y ||
        grounded->rows[quads->z[index]] >> quads->x[index] & 1)
        return 0;
    bool shaded = MAX(face->corners[0], face->corners[3]) < SHADED;
    float faces = (float)(quads->width[index] * quads->height[index]) * (shaded ? 0.5f : 1);
    return (faces <= grade_faces[1]) + (faces <= grade_faces[2]);
}
