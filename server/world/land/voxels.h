// From columns and trees to the slabs that the mesher takes.
#pragma once

#include "common/mesh/slab.h"
#include "server/world/builder.h"
#include "server/world/land/strata.h"

// The ground of a chunk of voxels starts this many cells before it, for the trees that reach in.
enum { VOXEL_MARGIN = (GROUND_SIDE - CHUNK_CELLS) / 2 };

// In cells from the chunk's origin and from sea level.
struct tree {
    const struct tree_shape *shape;
    int32_t x, y, z;
};

// Where a plot's tree would stand, in the ground's lattice.
struct tree_site {
    uint8_t row, column, variant;
};

enum { MOST_PLOTS = GROUND_SIDE << (TREE_LEVELS - 1) >> PLOT_BITS }; // along a side

// All that a chunk's voxels are made from.
struct voxel_source {
    struct strata strata;
    const struct ground *ground;
    const struct cover *cover;
    struct tree_site sites[MOST_PLOTS * MOST_PLOTS];
    struct tree trees[MOST_PLOTS * MOST_PLOTS];
    int site_count, tree_count;
    // For each slice, the layers that can have faces, and the same for the whole chunk.
    int32_t bottoms[CHUNK_CELLS + 2], tops[CHUNK_CELLS + 2];
    int32_t bottom, top;
};

// Comes before the cover, to spare it work: only a site needs a plant, and the margin needs
// nothing but its sites and the cells that touch the chunk.
void choose_tree_sites(struct voxel_source *source, const struct land_params *params,
                       byte_plane needs);

// Lists the trees that touch the chunk or the cells around it, in an order that all chunks share.
void plant_trees(struct voxel_source *source, const struct tree_cache *tree_cache);

// Adds clumps of long grass to a chunk of level 0, as far as MAX_LAWNS allows.
void scatter_grass(const struct voxel_source *source, const struct land_params *params,
                   struct chunk *chunk);

// Adds the biomes' small things to a chunk of level 0.
void strew_small_things(const struct voxel_source *source, const struct land_params *params,
                        struct builder *builder);

// Sets the layers that can have faces, and bit x of wet[z] where water covers a cell.
typedef void measure_kernel(struct voxel_source *source, uint64_t wet[CHUNK_CELLS]);
VECTOR_DECLARE(measure_kernel, measure_voxels);

// Fills the slab that starts at slab->y.
typedef void fill_kernel(const struct voxel_source *source, struct slab *slab);
VECTOR_DECLARE(fill_kernel, fill_slab);
