// The greedy mesher. It sweeps a slab slice by slice, with one bit for each cell of a row.
//
// A face first grows into a "run", one cell wide, for as long as the next row has the same face of
// the same block: along Z, or along Y for the faces that look along Z. Two runs side by side are
// "twins" if they began together with the same block, and twins that also end together become one
// quad. All of that is logic on masks. Only where each run began is kept in bytes, and it is picked
// out of them when the run ends.
#include "common/mesh/sweep.h"

#include "common/basics.h"
#include "common/mesh/solids.h"

#define EIGHT_FROM(n) (n), (n) + 1, (n) + 2, (n) + 3, (n) + 4, (n) + 5, (n) + 6, (n) + 7
static const _Alignas(64) uint8_t EACH_X[CHUNK_CELLS] = {
    EIGHT_FROM(0),  EIGHT_FROM(8),  EIGHT_FROM(16), EIGHT_FROM(24),
    EIGHT_FROM(32), EIGHT_FROM(40), EIGHT_FROM(48), EIGHT_FROM(56)};

// The runs of one facing.
struct face_runs {
    _Alignas(64) uint8_t began[SLAB_LAYERS][CHUNK_CELLS]; // the Z of each run's first cell
    struct layer_masks faces;                             // in the slice swept last
    struct layer_masks begun, ended;                      // in this slice, and in the one before it
    struct layer_masks twins; // of the run at the next X, or for faces of X the next Y
};

struct slab_sweep {
    struct layer_masks solids[3]; // taken in turn by each slice
    struct layer_masks same_as_next_x, same_as_below,
        same_as_before; // the block; "before" is along Z
    struct face_runs runs[FACINGS];

    const struct slice *slice;
    struct solids_around around;
    int z;
};

// A row that was never filled may be compared here, but it has no face for the result to reach.
INLINE void compare_blocks(struct slab_sweep *sweep, uint64_t exposed) {
    const struct slice *slice = sweep->slice;
    for (; exposed; exposed &= exposed - 1) {
        uint64_t y = __builtin_ctzll(exposed);
        const uint8_t *row = row_at(slice, y);
        AT(sweep->same_as_next_x, y) = equal_in_rows(row, row + 1);
        AT(sweep->same_as_below, y) = equal_in_rows(row, row - CHUNK_CELLS);
        AT(sweep->same_as_before, y) = equal_in_rows(row, row_at(slice - 1, y));
    }
}

// Finds the slice's faces, and for each facing the layers where there is work to do.
INLINE void find_runs(struct slab_sweep *sweep, uint64_t exposed, uint64_t were_exposed,
                      uint64_t busy[FACINGS]) {
    int64_t bottom = __builtin_ctzll(exposed | were_exposed);
    int64_t top = 64 - __builtin_clzll(exposed | were_exposed);
    for (int64_t y = bottom & -MASK_LANES; y < top; y += MASK_LANES) {
        masks shown = -(exposed >> counting_from(y) & 1) & LANES(*sweep->around.here, y);
        masks same = LANES(sweep->same_as_before, y);
#pragma GCC unroll 6
        for (int facing = 0; facing < FACINGS; facing++) {
            struct face_runs *runs = &sweep->runs[facing];
            masks faces = shown & ~covered(&sweep->around, facing, y), changed = faces;
            if (facing < FACE_POS_Z) {
                masks old = LANES(runs->faces, y), going_on = faces & old & same;
                LANES(runs->begun, y) = faces & ~going_on;
                LANES(runs->ended, y) = old & ~going_on;
                changed = (faces | old) & ~going_on;
            }
            LANES(runs->faces, y) = faces;
            busy[facing] |= nonzero_masks(changed) << y;
        }
    }
}

// Quads as the sweep leaves them, for `finish_quads`: `width` holds the far end of a line of twins,
// `height` where their runs began, and `layer` and `z` the row in which they ended.
INLINE uint32_t put_quads(struct quad_arrays *out, uint32_t at, uint64_t firsts, uint64_t lasts,
                          const uint8_t *far_ends, const uint8_t *began, const uint8_t *blocks,
                          uint64_t y, int z) {
    return at + compress_rows((struct compress_job){{{out->x + at, EACH_X, firsts},
                                                     {out->width + at, far_ends, lasts},
                                                     {out->height + at, began, firsts},
                                                     {out->block + at, blocks, firsts}},
                                                    {out->layer + at, out->z + at},
                                                    {(uint8_t)y, (uint8_t)z}});
}

INLINE uint32_t put_twins_along_x(struct quad_arrays *out, uint32_t count, uint64_t ended,
                                  uint64_t twins, const uint8_t *began, const uint8_t *blocks,
                                  uint64_t y, int z) {
    uint64_t joined = twins & ended & ended >> 1;
    return put_quads(out, count, ended & ~(joined << 1), ended & ~joined, EACH_X, began, blocks, y,
                     z);
}

INLINE uint64_t update_twins_along_x(uint64_t twins, uint64_t begun, uint64_t same_as_next_x) {
    return (twins & ~(begun | begun >> 1)) | (begun & begun >> 1 & same_as_next_x);
}

// Each merge_ function visits a slice's busy layers, and returns the new count of quads.
//
// Twins of X faces lie one above the other, so a quad is carried up until its highest twin.
INLINE uint32_t merge_x_faces(const struct slab_sweep *sweep, struct face_runs *runs, uint64_t busy,
                              struct quad_arrays *out, uint32_t count) {
    _Alignas(64) uint8_t lowest_twin[CHUNK_CELLS] = {0};
    const struct slice *before = sweep->slice - 1;
    int z = sweep->z;
    uint64_t joined_below = 0;
    for (; busy; busy &= busy - 1) {
        uint64_t y = __builtin_ctzll(busy);
        uint64_t ended = AT(runs->ended, y), begun = AT(runs->begun, y);
        uint64_t joined = AT(runs->twins, y) & ended & AT(runs->ended, y + 1);
        set_in_row(lowest_twin, ended & ~joined_below, (int)y);
        count = put_quads(out, count, ended & ~joined, ended & ~joined, lowest_twin, runs->began[y],
                          row_at(before, y), y, z - 1);
        joined_below = joined;

        set_in_row(runs->began[y], begun, z);
        AT(runs->twins, y) &= ~(begun | ended);
        AT(runs->twins, y - 1) = (AT(runs->twins, y - 1) & ~(begun | ended)) |
                                 (begun & AT(runs->begun, y - 1) & AT(sweep->same_as_below, y));
    }
    return count;
}

// Ends the runs that stopped in the slice before, and begins this slice's.
INLINE uint32_t merge_y_faces(const struct slab_sweep *sweep, struct face_runs *runs, uint64_t busy,
                              struct quad_arrays *out, uint32_t count) {
    const struct slice *before = sweep->slice - 1;
    int z = sweep->z;
    for (; busy; busy &= busy - 1) {
        uint64_t y = __builtin_ctzll(busy);
        uint64_t twins = AT(runs->twins, y), begun = AT(runs->begun, y);
        count = put_twins_along_x(out, count, AT(runs->ended, y), twins, runs->began[y],
                                  row_at(before, y), y, z - 1);
        set_in_row(runs->began[y], begun, z);
        AT(runs->twins, y) = update_twins_along_x(twins, begun, AT(sweep->same_as_next_x, y));
    }
    return count;
}

// Their runs go up through the slice, and none outlasts it.
INLINE uint32_t merge_z_faces(const struct slab_sweep *sweep, const struct face_runs *runs,
                              uint64_t busy, struct quad_arrays *out, uint32_t count) {
    _Alignas(64) uint8_t began[CHUNK_CELLS] = {0};
    const struct slice *slice = sweep->slice;
    int z = sweep->z;
    uint64_t going_on = 0, twins = 0;
    for (; busy; busy &= busy - 1) {
        uint64_t y = __builtin_ctzll(busy);
        uint64_t faces = AT(runs->faces, y), begun = faces & ~going_on;
        set_in_row(began, begun, (int)y);
        twins = update_twins_along_x(twins, begun, AT(sweep->same_as_next_x, y));
        going_on = faces & AT(runs->faces, y + 1) & AT(sweep->same_as_below, y + 1);
        count =
            put_twins_along_x(out, count, faces & ~going_on, twins, began, row_at(slice, y), y, z);
    }
    return count;
}

// Turns what `put_quads` wrote into least cells and sizes.
INLINE void finish_quads(struct quad_arrays *quads, enum quad_group facing, size_t from, size_t to,
                         int32_t slab_y) {
    for (size_t i = from; i < to; i++) {
        uint8_t far_end = quads->width[i], began = quads->height[i];
        uint8_t layer = quads->layer[i], z = quads->z[i];
        if (facing < FACE_POS_Y) {
            quads->width[i] = (uint8_t)(z - began + 1);
            quads->height[i] = (uint8_t)(layer - far_end + 1);
            quads->y[i] = (int16_t)(slab_y + far_end);
            quads->z[i] = began;
        } else if (facing < FACE_POS_Z) {
            quads->width[i] = (uint8_t)(far_end - quads->x[i] + 1);
            quads->height[i] = (uint8_t)(z - began + 1);
            quads->y[i] = (int16_t)(slab_y + layer);
            quads->z[i] = began;
        } else {
            quads->width[i] = (uint8_t)(far_end - quads->x[i] + 1);
            quads->height[i] = (uint8_t)(layer - began + 1);
            quads->y[i] = (int16_t)(slab_y + began);
        }
    }
}

// Moves on to slice z, and returns its layers that have any face. The slice past the last has none.
INLINE uint64_t enter_slice(struct slab_sweep *sweep, const struct slab *slab, int z) {
    sweep->z = z;
    sweep->slice = &slab->slices[z + 1];
    if (z == CHUNK_CELLS)
        return 0;

    sweep->around.before = &sweep->solids[z % 3];
    sweep->around.here = &sweep->solids[(z + 1) % 3];
    sweep->around.after = &sweep->solids[(z + 2) % 3];
    find_solid(sweep->slice + 1, &sweep->solids[(z + 2) % 3]);
    for (int side = 0; side < 2; side++)
        sweep->around.borders[side] = nonzero_in_row(sweep->slice->borders[side]);

    struct layer_masks cells;
    return find_exposed(sweep->slice, &sweep->around, &cells);
}

void VECTOR_KERNEL(sweep_slab)(const struct slab *slab, struct quad_arrays arrays[FACINGS],
                               struct quads groups[FACINGS]) {
    struct slab_sweep sweep = {0};
    uint32_t counts[FACINGS];
    for (int facing = 0; facing < FACINGS; facing++)
        counts[facing] = groups[facing].count;
    find_solid(&slab->slices[0], &sweep.solids[0]);
    find_solid(&slab->slices[1], &sweep.solids[1]);

    uint64_t were_exposed = 0;
    for (int z = 0; z <= CHUNK_CELLS; z++) {
        uint64_t exposed = enter_slice(&sweep, slab, z), busy[FACINGS] = {0};
        if (!(exposed | were_exposed))
            continue;

        compare_blocks(&sweep, exposed);
        find_runs(&sweep, exposed, were_exposed, busy);
        were_exposed = exposed;
#pragma GCC unroll 6
        for (int facing = 0; facing < FACINGS; facing++) {
            struct face_runs *runs = &sweep.runs[facing];
            struct quad_arrays *out = &arrays[facing];
            uint32_t count = counts[facing];
            count = facing < FACE_POS_Y   ? merge_x_faces(&sweep, runs, busy[facing], out, count)
                    : facing < FACE_POS_Z ? merge_y_faces(&sweep, runs, busy[facing], out, count)
                                          : merge_z_faces(&sweep, runs, busy[facing], out, count);
            counts[facing] = MIN(count, MAX_GROUP_QUADS);
        }
    }

#pragma GCC unroll 6
    for (int facing = 0; facing < FACINGS; facing++) {
        finish_quads(&arrays[facing], facing, groups[facing].count, counts[facing], slab->y);
        groups[facing].count = counts[facing];
    }
}
