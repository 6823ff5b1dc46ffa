// The things that are rasterised on the CPU. Positions are metres from the eye.
#pragma once

#include "client/lib/frustum.h"
#include "client/render/scene/grid_paint.h"
#include "client/render/scene/packed.h"
#include "client/render/span.h"

enum piece_kind { PIECE_VOXELS, PIECE_GRID, PIECE_BUILDING, PIECE_PROP };

struct grid_piece {
    const struct grid *grid;
    const struct grid_paint *paint;
    vec3 origin;
    float cell_metres;
    int step;                       // cells to a side of a square
    float skirt_metres[FACE_WATER]; // by the way that they face
};

// A building or a prop.
struct mesh_piece {
    vec3 paint;
    float foot;            // its height
    struct span triangles; // a prop has three vertices for each, and a building four for two
    uint32_t from_fixed[2];
    mat3 axes; // a vertex lies at origin + axes * (vertex - from_fixed)
    vec3 origin;
    uint32_t lens; // the finish that is alight
};

struct piece {
    struct box box;
    enum piece_kind kind;
    int marking; // which of the sitting's
    union {
        struct span quads[FACE_WATER];
        struct grid_piece grid;
        struct mesh_piece mesh;
    };
};
