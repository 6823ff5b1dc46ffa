// Geometry as it is drawn. Shaders read these, and so does raster/.
#pragma once

#include <stdint.h>

// A quad of voxels or of water. Each word's fields, from its low bits:
struct packed_quad {
    uint32_t place; // X 16 and Z 16 of the least corner, in metres that wrap around
    uint32_t kind;  // Y 16 in cells, block 8, group 3, lamplit 1, has baked faces 1
    uint32_t look;  // first face 27, label 4, tinted 1
    uint32_t size;  // width 8 and height 12 in cells, level 4, climate 8
};

// What is baked for one face of a quad, from 0 to 255: at the two corners along the quad's width,
// then at the two above them.
struct face {
    uint8_t corners[4];
};

// The first faces are no faces: they hold a quarter of each climate's tint, then the shade of
// skirts.
enum { SKIRT_FACE = UINT8_MAX + 1 };

// A corner of a building, or for raster/ of a model.
struct mesh_vertex {
    uint32_t x, z;
    float y, uv[2];
    int8_t normal[3];
    uint8_t material;
    int8_t outwards[3];
    uint8_t finish;
    uint32_t record;
};
