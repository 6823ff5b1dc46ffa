// What is baked for each face of a quad, at its four corners: on voxels how open they lie to the
// sky, and on water how deep it is. Keeping this apart from the quads lets them stay merged.
#pragma once

#include "common/buffer.h"
#include "common/chunk.h"

// From 0 to 255: at the two corners along the quad's width, then at the two above them. Water's is
// the square root of its share of DEEPEST_WATER.
struct baked_face {
    uint8_t corners[4];
};

// Before each quad's faces stands one more, which says how a step of a hillside looks from afar:
// its normal's X and Z as signed bytes, how open it lies, and 255. Other quads have zeros.
enum { STEP_X, STEP_Z, STEP_OPENNESS, STEP_SHARE };

// Appends the faces of a chunk of voxels: group by group, from the last quad to the first, row by
// row.
void bake_faces(const struct chunk *chunk, struct buffer *faces);
