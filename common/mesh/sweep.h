// Between the mesher's door and its vector kernel.
#pragma once

#include "common/chunk.h"
#include "common/mesh/slab.h"
#include "common/vector_path.h"

// Room for one slice past the limit, and for a whole vector stored after that.
enum { QUAD_ROOM = MAX_GROUP_QUADS + SLAB_LAYERS * CHUNK_CELLS + CHUNK_CELLS };

// The arrays behind one `struct quads`.
struct quad_arrays {
    uint8_t x[QUAD_ROOM], z[QUAD_ROOM], width[QUAD_ROOM], height[QUAD_ROOM], block[QUAD_ROOM];
    uint8_t layer[QUAD_ROOM]; // stands in for y while a slab is swept
    int16_t y[QUAD_ROOM];
};

// Appends the slab's quads and raises the counts.
typedef void sweep_slab_function(const struct slab *slab, struct quad_arrays arrays[FACINGS],
                                 struct quads groups[FACINGS]);
VECTOR_DECLARE(sweep_slab_function, sweep_slab);
