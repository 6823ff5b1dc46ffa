// Voxels for meshers to race on. They do not come from the generator, so that figures stay
// comparable while the world changes.
#pragma once

#include "common/hash.h"
#include "common/mesh/slab.h"

enum scene { SCENE_HILLS, SCENE_FOREST, SCENE_CAVES, SCENES };
enum { VOLUME_SIDE = 1 + CHUNK_CELLS + 1 };

// 64 x 64 x 64 cells in a shell of their neighbours, indexed [z][y][x].
struct volume {
    uint8_t cells[VOLUME_SIDE][VOLUME_SIDE][VOLUME_SIDE];
};

void scene_draw(enum scene scene, struct rng *rng, struct volume *volume);

// Every row is there to be read: the mesher is told nothing of where the surface lies.
void volume_to_slab(const struct volume *volume, struct slab *slab);
