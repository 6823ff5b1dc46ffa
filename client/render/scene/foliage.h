// Most quads of a forest are scraps of foliage, and in low quality a far tree does without them:
// its gaps show more leaves. Quads are graded by how little they would be missed.
#pragma once

#include <math.h>

#include "client/render/scene/occlusion.h"

enum { GRADES = 3 };

// The most faces that a quad of each grade covers. The first grade is always drawn.
static const float grade_faces[GRADES] = {INFINITY, 3, 1};

// Where leaves touch the ground it has no faces, so a gap there would be a hole in the world.
// Bit x of rows[z] marks the columns close to such a place.
struct grounded_leaves {
    uint64_t rows[CHUNK_CELLS];
};

struct grounded_leaves find_grounded_leaves(const struct chunk *chunk,
                                            const struct columns *columns);

// `face` is the first that was baked for the quad.
int quad_grade(const struct chunk *chunk, const struct grounded_leaves *grounded,
               enum quad_group group, uint32_t index, const struct face *face);
