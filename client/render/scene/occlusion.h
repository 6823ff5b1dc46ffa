// What is baked for each face of a quad, at its four corners: on voxels how open they lie to the
// sky, and on water how deep it is. Keeping this apart from the quads lets them stay merged.
#pragma once

#include "client/render/scene/packed.h"
#include "common/buffer.h"
#include "common/columns.h"

// Appends the faces of a chunk of voxels: group by group, from the last quad to the first, row by
// row.
void bake_faces(const struct chunk *chunk, const struct columns *columns, struct buffer *faces);
