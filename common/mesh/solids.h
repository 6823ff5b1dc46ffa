// Which cells of a slab are solid, and which of those touch air, as a bit for each cell of a row.
// For *.simd.c files.
#pragma once

#include "common/mesh/byte_rows.h"
#include "common/mesh/slab.h"

#define AT(layers, y) ((layers).padded[LAYER_PADDING + (y)])
#define LANES(layers, y) (*(masks *)&AT(layers, y)) // from layer y up

// The solid cells of a slice and of all that it touches.
struct solids_around {
    const struct layer_masks *before, *here, *after; // along Z
    uint64_t borders[2];                             // at x = -1 and 64, a bit for each layer
};

INLINE const uint8_t *row_at(const struct slice *slice, int64_t y) {
    return slice->rows[y + 1];
}

INLINE void find_solid(const struct slice *slice, struct layer_masks *solid) {
    for (int y = -LAYER_PADDING; y < SLAB_LAYERS + LAYER_PADDING; y += MASK_LANES)
        LANES(*solid, y) = -(counting_from(y - slice->bottom) >> 63); // all ones under the bottom
    for (int64_t y = slice->bottom, top = slice->top; y < top; y++)
        AT(*solid, y) = nonzero_in_row(row_at(slice, y));
}

// The cells of some rows whose neighbour on one side is solid.
INLINE masks covered(const struct solids_around *solids, enum quad_group facing, int64_t y) {
    masks layer = counting_from(y);
    switch (facing) {
    case FACE_POS_X:
        return LANES(*solids->here, y) >> 1 | solids->borders[1] >> layer << 63;
    case FACE_NEG_X:
        return LANES(*solids->here, y) << 1 | (solids->borders[0] >> layer & 1);
    case FACE_POS_Y:
        return LANES(*solids->here, y + 1);
    case FACE_NEG_Y:
        return LANES(*solids->here, y - 1);
    case FACE_POS_Z:
        return LANES(*solids->after, y);
    default:
        return LANES(*solids->before, y);
    }
}

// Finds the solid cells that touch air, in the layers from the slice's bottom to its top, and
// returns a bit for each layer that has any.
INLINE uint64_t find_exposed(const struct slice *slice, const struct solids_around *solids,
                             struct layer_masks *exposed) {
    int64_t bottom = MAX(slice->bottom, 0), top = MIN(slice->top, SLAB_LAYERS);
    if (bottom >= top)
        return 0;

    uint64_t layers = 0;
    for (int64_t y = bottom & -MASK_LANES; y < top; y += MASK_LANES) {
        masks buried = ~(masks){0};
#pragma GCC unroll 6
        for (int facing = 0; facing < FACINGS; facing++)
            buried &= covered(solids, facing, y);
        LANES(*exposed, y) = LANES(*solids->here, y) & ~buried;
        layers |= nonzero_masks(LANES(*exposed, y)) << y;
    }
    return layers >> bottom << bottom;
}
