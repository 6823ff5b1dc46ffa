#include "tests/support/random_voxels.h"

#include <assert.h>
#include <string.h>

#include "common/basics.h"
#include "common/codec/surface.h"
#include "tests/support/names.h"

void clear_slab(struct slab *slab, int32_t y, uint8_t block) {
    memset(slab, block, sizeof *slab);
    slab->y = y;
    for (int z = 0; z < CHUNK_CELLS + 2; z++) {
        slab->slices[z].bottom = -1;
        slab->slices[z].top = SLAB_LAYERS + 1;
    }
}

void fill_box(struct slab *slab, struct cell_box box, uint8_t block) {
    for (int z = box.min[2]; z < MIN(box.max[2], 65); z++)
        for (int y = box.min[1]; y < MIN(box.max[1], 65); y++)
            for (int x = box.min[0]; x < MIN(box.max[0], 65); x++)
                if ((x >= 0 && x < 64) || (y >= 0 && y < 64))
                    *slab_cell(slab, x, y, z) = block;
}

void scatter_boxes(struct slab *slab, struct rng *rng, int count, int largest) {
    const uint8_t blocks[] = {MATERIAL_AIR,  MATERIAL_AIR,   MATERIAL_ROCK,
                              MATERIAL_ROCK, MATERIAL_GRASS, MATERIAL_WATER + 1};
    for (int i = 0; i < count; i++) {
        struct cell_box box;
        for (int axis = 0; axis < 3; axis++) {
            box.min[axis] = rng_between(rng, -1, 64);
            box.max[axis] = box.min[axis] + rng_between(rng, 1, largest);
        }
        fill_box(slab, box, blocks[rng_between(rng, 0, COUNT_OF(blocks) - 1)]);
    }
}

void give_random_voxels(struct chunk *chunk, struct rng *rng, int slabs, int boxes) {
    static struct slab slab;
    static struct packed_surface surface;
    static struct mesher *mesher;
    mesher = mesher ? mesher : or_exit(mesher_create(vector_path_best()));
    mesh_begin(mesher, chunk->quads);
    surface_begin(&surface);
    chunk->surface = &surface;

    assert(slabs <= 4);
    for (int i = 0, y = rng_between(rng, -128, 128); i < slabs; i++) {
        clear_slab(&slab, y, rng_between(rng, 0, 2) ? MATERIAL_AIR : MATERIAL_DIRT);
        scatter_boxes(&slab, rng, boxes, 20);
        surface_add_slab(&surface, &slab, rng_between(rng, 0, vector_path_best()));
        mesh_slab(mesher, &slab, chunk->quads);
        y += SLAB_LAYERS + rng_between(rng, 0, 1) * rng_between(rng, 0, 100);
    }

    uint64_t wet[CHUNK_CELLS] = {0};
    for (int pond = 0; pond < boxes % 5; pond++) {
        uint64_t row = rng_bits(rng);
        for (int z = rng_between(rng, 0, 63), end = z + 20; z < MIN(end, CHUNK_CELLS); z++)
            wet[z] ^= row;
    }
    surface_add_water(&surface, wet);
    mesh_water(mesher, wet, chunk->quads);
}
