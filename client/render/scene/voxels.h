// The quads of near chunks, their water included.
#pragma once

#include "client/render/gl/draws.h"
#include "client/render/view.h"

struct voxels {
    struct arena quads, faces;
    GLuint vertex_array, quad_texture, face_texture;
    struct draws land, water;
    struct buffer new_quads, new_faces;
};

// One chunk's share. A side's skirt follows the group that faces the same way.
struct voxel_mesh {
    struct span quads, faces;
    struct span groups[QUAD_GROUPS], skirts[QUAD_GROUPS];
};

void voxels_create(struct voxels *voxels, GLuint quad_indices);
void voxels_destroy(struct voxels *voxels);

struct voxel_mesh voxels_upload(struct voxels *voxels, const struct chunk *chunk);
void voxels_release(struct voxels *voxels, const struct voxel_mesh *mesh);

// The lowest that a chunk's skirts hang, in metres.
int32_t voxel_skirt_bottom(const struct chunk *chunk);

// Adds to the lists of draws. `bare_sides` has the bit of each side that needs its skirt.
void voxels_select(struct voxels *voxels, const struct voxel_mesh *mesh, unsigned bare_sides,
                   const struct view *view, const struct sighting *sighting);
