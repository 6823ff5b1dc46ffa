// The generator's state, private to server/world.
#pragma once

#include "common/codec/surface.h"
#include "server/world/builder.h"
#include "server/world/land/voxels.h"

struct generator {
    struct ground ground;
    struct biome_map biomes;
    struct cover cover;
    struct voxel_source source;
    struct slab slab;
    struct packed_surface surface;
    struct chunk chunk;
    struct grid grid;
    struct lawn lawns[MAX_LAWNS];

    enum vector_path path;
    struct land *land;
    struct tree_cache *tree_cache;
    struct planner *planner;
    struct country *country;
    struct mesher *mesher;
    struct builder *builder;
};

// Takes the ground, once placed, through the layers: base height, the plan, the cover and, at the
// levels of voxels, the columns that `cover.needs` asks for.
void generator_prepare(struct generator *generator);
