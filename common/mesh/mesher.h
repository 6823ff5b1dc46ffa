// Turns voxels into quads: hidden faces are left out, and coplanar faces of one block are merged.
#pragma once

#include "common/chunk.h"
#include "common/mesh/slab.h"
#include "common/vector_path.h"

// One thread's scratch memory, and the arrays of one chunk's quads. NULL if memory ran out.
struct mesher *mesher_create(enum vector_path path);
void mesher_destroy(struct mesher *mesher);

// Empties every group and points it at the mesher's arrays.
void mesh_begin(struct mesher *mesher, struct quads groups[QUAD_GROUPS]);

// Appends the slab's faces to the six groups. A group stops growing short of MAX_GROUP_QUADS.
void mesh_slab(struct mesher *mesher, const struct slab *slab, struct quads groups[QUAD_GROUPS]);

// Makes FACE_WATER, for voxels and grids alike. Bit x of wet[z] says that water covers that cell.
void mesh_water(struct mesher *mesher, const uint64_t wet[CHUNK_CELLS],
                struct quads groups[QUAD_GROUPS]);

// Sets `bounds` to hold every quad, whose cells are 2^level metres. With no quads it is all zero.
void mesh_bounds(const struct quads groups[QUAD_GROUPS], int32_t level, struct bounds *bounds);
