// Low quality draws the farthest voxels as a height grid, for a tenth of the triangles.
#pragma once

#include "common/chunk.h"

enum { FIRST_FLAT_LEVEL = 2 };

// A chunk with a grid over the tops of `chunk`'s columns, and its buildings and props, which it
// borrows. It is one allocation, which the caller frees.
struct chunk *flatten(const struct chunk *chunk);
