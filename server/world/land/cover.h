// What covers the ground. One set of rules gives each material's share of a place: voxels take one
// or the other as fine noise has it, and grids blend them, so that near and far agree in colour.
#pragma once

#include "server/world/land/biome_map.h"
#include "server/world/land/tree_cache.h"

typedef uint8_t byte_plane[GROUND_SIDE][GROUND_SIDE];

// How much must be worked out for a column of voxels. The rest is left as it was.
enum need { NEEDS_NOTHING, NEEDS_GROUND, NEEDS_SPECIES_TOO };

// Indexed as the ground is, but for its last row and column: a cell's slope needs four corners.
struct cover {
    _Alignas(64) byte_plane material;
    byte_plane other, blend; // for grids: see struct grid
    byte_plane canopy;       // for grids: metres of forest above the ground
    byte_plane needs;        // for voxels: given by the caller
    byte_plane stone;        // for voxels: what lies under the soil
    byte_plane species;      // for voxels: what stands here
    byte_plane steepness;    // for voxels: from 0 on a walkable slope to 255 on a cliff
};

// The ground has been graded. What the plan paved is left for the caller to lay on top.
typedef void cover_kernel(const struct land_params *params, const struct ground *ground,
                          const struct biome_map *biomes, struct cover *cover);
VECTOR_DECLARE(cover_kernel, cover_ground);
