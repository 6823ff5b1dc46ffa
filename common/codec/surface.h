// A chunk's voxels and water as they are sent: which cells are solid, and the blocks of those that
// touch air. That is all that can be seen of them, and whoever needs quads meshes it.
#pragma once

#include "common/buffer.h"
#include "common/mesh/slab.h"
#include "common/vector_path.h"

// Like values go together, so that each kind gets an entropy code of its own.
enum surface_plane {
    PLANE_SPANS, // of masks: see masks.h
    PLANE_FLAGS,
    PLANE_BYTES,
    PLANE_RUNS, // of exposed cells with one block
    PLANES,
};

// A slab lies at least in part within the world, and above the one before it.
enum { LOWEST_SLAB = WORLD_BOTTOM - SLAB_LAYERS + 1, HIGHEST_SLAB = WORLD_TOP - 1 };

// Starts zeroed, and its owner calls surface_free.
struct packed_surface {
    struct buffer planes[PLANES];
    uint32_t slab_count;
    bool has_water;
    bool failed;       // memory ran out
    int32_t low, high; // the layers of all that is exposed, water too: from `low` up to `high`
};

// Empties it, and keeps its memory.
void surface_begin(struct packed_surface *surface);
void surface_free(struct packed_surface *surface);

// The slabs come lowest first, with their borders filled in every layer. Then comes the water, as
// mesh_water takes it.
void surface_add_slab(struct packed_surface *surface, const struct slab *slab,
                      enum vector_path path);
void surface_add_water(struct packed_surface *surface, const uint64_t wet[CHUNK_CELLS]);
