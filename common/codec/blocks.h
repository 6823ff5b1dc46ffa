// Between a slab and what is sent of it: its solid cells as masks, and the blocks of the exposed
// ones as runs, in the order of Z, then Y, then X.
#pragma once

#include "common/codec/surface.h"

struct slab_solids {
    struct layer_masks slices[SLAB_SLICES]; // [z + 1]
    uint64_t borders[2][CHUNK_CELLS];       // at x = -1 and 64: [z], with a bit for each layer
};

// Finds the solids and writes the runs. Returns a bit for each layer with an exposed cell.
typedef uint64_t pack_blocks_kernel(const struct slab *slab, struct slab_solids *solids,
                                    uint8_t *out[PLANES]);
VECTOR_DECLARE(pack_blocks_kernel, pack_blocks);

// Fills a slab that meshes as the one that was packed. Returns how many cells are exposed.
typedef int32_t unpack_blocks_kernel(struct reader in[PLANES], const struct slab_solids *solids,
                                     struct slab *slab);
VECTOR_DECLARE(unpack_blocks_kernel, unpack_blocks);
