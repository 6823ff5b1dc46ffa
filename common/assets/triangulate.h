// Cuts a face of a model, convex or not, into triangles.
#pragma once

#include "common/assets.h"

enum { MAX_FACE_CORNERS = 256 };

struct face {
    int corner_count;
    struct model_vertex corners[MAX_FACE_CORNERS];
};

// False if the face has no area.
bool face_normal(const struct face *face, float normal[3]);

// Writes corner_count - 2 triangles, which turn the same way as the face.
void face_triangulate(const struct face *face, const float normal[3], uint8_t triangles[][3]);
