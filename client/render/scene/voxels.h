// The quads of near chunks, with their water and their skirts.
#pragma once

#include "client/render/list.h"
#include "client/render/scene/occlusion.h"

enum { TALLEST_QUAD = 4095 }; // cells; only a skirt is taller than a chunk is wide

// In cells from the chunk's origin. Its width and height run along quad_axes(group).
struct voxel_quad {
    const struct material_info *material;
    uint32_t first_face; // a skirt has one in all; another quad has one to a cell, row by row
    int16_t y;           // with x and z, the least corner, which lies in the quad's own plane
    uint16_t height;
    uint8_t x, z, width;
    uint8_t group, block, climate;
    bool skirt;
};

struct voxel_groups {
    struct span groups[QUAD_GROUPS], skirts[QUAD_GROUPS]; // a side's skirt follows its group
};

// Fills two empty lists, of voxel_quad and of baked_face.
struct voxel_groups voxels_mesh(const struct chunk *chunk, struct buffer *quads,
                                struct buffer *faces);

static inline struct span voxel_quads_of(const struct voxel_groups *voxels, enum quad_group group,
                                         bool with_skirt) {
    struct span quads = voxels->groups[group];
    quads.count += with_skirt ? voxels->skirts[group].count : 0;
    return quads;
}
