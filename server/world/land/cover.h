// What covers the ground. One set of rules gives each biome's share of a place: voxels take one or
// the other as fine noise has it, and grids blend them, so that near and far agree in colour.
#pragma once

#include "server/world/land/biome_map.h"
#include "server/world/land/tree_cache.h"

typedef uint8_t byte_plane[GROUND_SIDE][GROUND_SIDE];

// How much must be worked out for a column of voxels. The rest is left as it was.
enum need { NEEDS_NOTHING, NEEDS_GROUND, NEEDS_PLANT_TOO };

// A plant is 0 for none, or one more than the number of its species, perhaps with this flag.
enum { PLANT_IN_WOOD = 0x80 };

// Indexed as the ground is, but for its last row and column: a cell's slope needs four corners.
struct cover {
    _Alignas(64) plane traits;         // a word of WORD_BIOME and the rest
    plane blocks;                      // for voxels: a word of WORD_GROUND and the rest
    byte_plane needs;                  // for voxels: given by the caller
    byte_plane plant;                  // for voxels: what stands here
    byte_plane steepness;              // for voxels: from 0 on a walkable slope to 255 on a cliff
    byte_plane material, other, blend; // for grids: see struct grid
    byte_plane canopy;                 // for grids: metres of forest above the ground
    struct cover_rules rules;          // those that matter to this ground
};

// The ground has been graded. What the plan paved is left for the caller to lay on top.
typedef void cover_kernel(const struct land_params *params, const struct ground *ground,
                          const struct biome_map *biomes, struct cover *cover);
VECTOR_DECLARE(cover_kernel, cover_ground);
