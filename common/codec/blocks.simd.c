// Both directions take a row at a time, and stop within one only where a run ends.
#include "common/codec/blocks.h"

#include "common/codec/values.h"
#include "common/mesh/solids.h"

INLINE struct solids_around around(const struct slab_solids *solids, int z) {
    const struct layer_masks *here = &solids->slices[z + 1];
    return (struct solids_around){
        here - 1, here, here + 1, {solids->borders[0][z], solids->borders[1][z]}};
}

struct run_writer {
    uint8_t *out;
    uint32_t length; // of the run so far
    uint8_t block;
};

INLINE void end_run(struct run_writer *run) {
    if (run->length)
        run->out = put_count(put_count(run->out, run->length - 1), run->block);
    run->length = 0;
}

INLINE void pack_row(struct run_writer *run, const uint8_t *row, uint64_t exposed) {
    for (uint64_t others; (others = exposed & ~value_in_row(row, run->block));) {
        uint64_t in_run = exposed & ~others & (others - 1);
        run->length += __builtin_popcountll(in_run);
        exposed ^= in_run;
        end_run(run);
        run->block = row[__builtin_ctzll(others)];
    }
    run->length += __builtin_popcountll(exposed);
}

uint64_t VECTOR_KERNEL(pack_blocks)(const struct slab *slab, struct slab_solids *solids,
                                    uint8_t *out[PLANES]) {
    for (int slice = 0; slice < SLAB_SLICES; slice++)
        find_solid(&slab->slices[slice], &solids->slices[slice]);

    struct run_writer run = {.out = out[PLANE_RUNS]};
    uint64_t all_layers = 0;
    for (int z = 0; z < CHUNK_CELLS; z++) {
        const struct slice *slice = &slab->slices[z + 1];
        for (int side = 0; side < 2; side++)
            solids->borders[side][z] = nonzero_in_row(slice->borders[side]);

        struct solids_around near = around(solids, z);
        struct layer_masks exposed;
        uint64_t layers = find_exposed(slice, &near, &exposed);
        all_layers |= layers;
        for (; layers; layers &= layers - 1) {
            int y = __builtin_ctzll(layers);
            pack_row(&run, row_at(slice, y), AT(exposed, y));
        }
    }

    end_run(&run);
    out[PLANE_RUNS] = run.out;
    return all_layers;
}

// A bit for each layer from 0 to 63 whose row is not `row`.
INLINE uint64_t layers_unlike(const struct layer_masks *solid, uint64_t row) {
    uint64_t layers = 0;
    for (int y = 0; y < SLAB_LAYERS; y += MASK_LANES)
        layers |= nonzero_masks(LANES(*solid, y) ^ row) << y;
    return layers;
}

// No higher than it really is. The slices of the shell have no borders.
INLINE int32_t lowest_air(const struct slab_solids *solids, int z) {
    const struct layer_masks *solid = &solids->slices[z + 1];
    uint64_t layers = layers_unlike(solid, UINT64_MAX);
    if (z >= 0 && z < CHUNK_CELLS)
        layers |= ~(solids->borders[0][z] & solids->borders[1][z]);
    return AT(*solid, -1) != UINT64_MAX ? -1 : layers ? __builtin_ctzll(layers) : SLAB_LAYERS;
}

INLINE int32_t top_of(const struct layer_masks *solid) {
    uint64_t layers = layers_unlike(solid, 0);
    return AT(*solid, SLAB_LAYERS) ? SLAB_LAYERS + 1
           : layers                ? SLAB_LAYERS - __builtin_clzll(layers)
                                   : 0;
}

// Only the rows between each slice's bottom and top need filling.
INLINE void measure_slices(const struct slab_solids *solids, struct slab *slab) {
    int32_t air[SLAB_SLICES];
    for (int index = 0; index < SLAB_SLICES; index++)
        air[index] = lowest_air(solids, index - 1);

    for (int index = 0; index < SLAB_SLICES; index++) {
        int32_t beside = MIN(air[MAX(index - 1, 0)], air[MIN(index + 1, SLAB_SLICES - 1)]);
        slab->slices[index].bottom = MAX(MIN(air[index] - 1, beside), -1);
        slab->slices[index].top = top_of(&solids->slices[index]);
    }
}

struct run_reader {
    struct reader in;
    int32_t left; // cells of the run
    uint8_t block;
};

// Buried cells take the block of a run that passes them, which nobody sees.
INLINE void unpack_row(struct run_reader *run, uint8_t *row, uint64_t solid, uint64_t exposed) {
    fill_row(row, solid, run->block);
    int32_t count = __builtin_popcountll(exposed);
    while (count > run->left) {
        exposed = without_lowest_bits(exposed, run->left);
        count -= run->left;
        run->left = take_count(&run->in) + 1;
        run->block = take_block(&run->in, MATERIAL_WATER);
        set_in_row(row, exposed, run->block);
    }
    run->left -= count;
}

int32_t VECTOR_KERNEL(unpack_blocks)(struct reader in[PLANES], const struct slab_solids *solids,
                                     struct slab *slab) {
    measure_slices(solids, slab);

    struct run_reader run = {.in = in[PLANE_RUNS], .block = MATERIAL_ROCK};
    int32_t exposed_count = 0;
    for (int z = -1; z <= CHUNK_CELLS; z++) {
        struct slice *slice = &slab->slices[z + 1];
        struct layer_masks exposed;
        uint64_t layers = 0;
        if (z >= 0 && z < CHUNK_CELLS) {
            struct solids_around near = around(solids, z);
            layers = find_exposed(slice, &near, &exposed);
            for (int side = 0; side < 2; side++)
                fill_row(slice->borders[side], near.borders[side], MATERIAL_ROCK);
        }

        for (int y = slice->bottom, top = slice->top; y < top; y++) {
            uint64_t cells = (unsigned)y < SLAB_LAYERS && layers ? AT(exposed, y) : 0;
            unpack_row(&run, slice->rows[y + 1], AT(solids->slices[z + 1], y), cells);
            exposed_count += __builtin_popcountll(cells);
        }
    }

    run.in.failed |= run.left != 0;
    in[PLANE_RUNS] = run.in;
    return exposed_count;
}
