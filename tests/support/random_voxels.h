// Slabs to mesh in tests.
#pragma once

#include "common/hash.h"
#include "common/mesh/mesher.h"

// Fills the slab and its shell with one block, and has all of it read.
void clear_slab(struct slab *slab, int32_t y, uint8_t block);

// The box is in the slab's own cells, and is cut to its shell.
void fill_box(struct slab *slab, struct cell_box box, uint8_t block);

// Boxes of air and of a few blocks, with edges up to `largest`.
void scatter_boxes(struct slab *slab, struct rng *rng, int count, int largest);

// Gives the chunk so many slabs with so many such boxes in each, and ponds: both as its surface and
// as quads, which last until the next call. They lie within 128 cells under the sea and 800 above.
void give_random_voxels(struct chunk *chunk, struct rng *rng, int slabs, int boxes);
