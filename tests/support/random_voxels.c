#include "tests/support/random_voxels.h"

#include <string.h>

#include "common/basics.h"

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

void scatter_boxes(struct slab *slab, struct dice *dice, int count, int largest) {
    const uint8_t blocks[] = {MATERIAL_AIR,  MATERIAL_AIR,   MATERIAL_ROCK,
                              MATERIAL_ROCK, MATERIAL_GRASS, block_turned(MATERIAL_KERB, 3)};
    for (int i = 0; i < count; i++) {
        struct cell_box box;
        for (int axis = 0; axis < 3; axis++) {
            box.min[axis] = dice_between(dice, -1, 64);
            box.max[axis] = box.min[axis] + dice_between(dice, 1, largest);
        }
        fill_box(slab, box, blocks[dice_between(dice, 0, COUNT_OF(blocks) - 1)]);
    }
}

struct chunk meshed_boxes(struct mesher *mesher, struct dice *dice, int slabs, int boxes) {
    static struct slab slab;
    struct chunk chunk = {0};
    int32_t bottom = dice_between(dice, -200, 200);
    mesh_begin(mesher, chunk.quads);
    for (int i = 0; i < slabs; i++) {
        // Each slab goes on from the last, or their faces would not be those of one solid.
        uint8_t seam[CHUNK_CELLS + 2][2][CHUNK_CELLS];
        for (int z = 0; z < CHUNK_CELLS + 2; z++)
            memcpy(seam[z], slab.slices[z].rows[SLAB_LAYERS], sizeof seam[z]);
        clear_slab(&slab, bottom + i * SLAB_LAYERS, MATERIAL_AIR);
        scatter_boxes(&slab, dice, boxes, 20);
        for (int z = 0; z < CHUNK_CELLS + 2; z++)
            memcpy(slab.slices[z].rows[0], seam[z], sizeof seam[z]);
        if (i == 0)
            fill_box(&slab, (struct cell_box){{-1, -1, -1}, {65, 3, 65}}, MATERIAL_ROCK);
        if (i == slabs - 1)
            fill_box(&slab, (struct cell_box){{-1, 64, -1}, {65, 65, 65}}, MATERIAL_AIR);
        mesh_slab(mesher, &slab, chunk.quads);
    }
    mesh_bounds(chunk.quads, 0, &chunk.bounds);
    return chunk;
}
