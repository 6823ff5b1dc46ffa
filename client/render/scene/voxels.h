// The quads of near chunks, their water included.
#pragma once

#include "client/render/gl/draws.h"
#include "client/render/view.h"

enum { VOXELS_FARTHEST = 30000 }; // metres; beyond this, 16 bits cannot tell where a quad lies

struct voxels {
    struct arena quads, faces;
    GLuint vertex_array, quad_texture, face_texture;
    struct draws land, water;
    struct buffer new_quads, new_faces;
};

// One chunk's share.
struct voxel_mesh {
    struct span quads, faces;
    struct span groups[QUAD_GROUPS], skirts[QUAD_GROUPS]; // a side's skirt follows its group
};

void voxels_create(struct voxels *voxels, GLuint quad_indices);
void voxels_destroy(struct voxels *voxels);

struct voxel_mesh voxels_upload(struct voxels *voxels, const struct chunk *chunk);
void voxels_release(struct voxels *voxels, const struct voxel_mesh *mesh);

// The lowest that a chunk's skirts hang, in metres.
int32_t voxel_skirt_bottom(const struct chunk *chunk);

// `groups` and `skirts` have a bit for each that is to be drawn. Water is left out.
void voxels_select(struct voxels *voxels, const struct voxel_mesh *mesh, unsigned groups,
                   unsigned skirts, const struct view *view, const struct sighting *sighting);
