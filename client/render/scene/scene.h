// The chunks that a renderer shows, with what culling and the level of detail need to know.
#pragma once

#include "client/render/scene/buildings.h"
#include "client/render/scene/grids.h"
#include "client/render/scene/props.h"
#include "client/render/scene/voxels.h"
#include "client/render/scene/works.h"

// A chunk's geometry, on its way to a back end. Starts zeroed.
struct chunk_mesh {
    struct buffer quads, faces;      // of voxel_quad and baked_face
    struct buffer building_vertices; // four to a quad
    struct buffer works;             // of works_quad
    struct buffer flares;            // of spotlight
};

// How much of a chunk has a mesh. The last adds the MESH_CLOSE of its buildings.
enum meshing { MESHED_NOT, MESHED_USUALLY, MESHED_CLOSELY };

// Boxes and places are relative to `origin`, and spans count in the chunk's own mesh.
struct scene_chunk {
    const struct chunk *data;
    uint64_t key_number;
    double origin[3];
    struct box box;      // around all that is drawn for it
    uint64_t serial;     // differs for every chunk that was ever made
    unsigned bare_sides; // a bit for each side with no neighbour of the same level

    enum meshing meshing;

    struct voxel_groups voxels;
    struct scene_works works;
    struct scene_grid *grid; // NULL at voxel levels
    struct buffer buildings; // of scene_building, tallest first
    struct buffer props;     // of scene_prop, largest first
    struct buffer tufts;     // of tuft
    void *backend_data;
};

// Starts zeroed, but for the first two.
struct render_scene {
    const struct assets *assets;
    enum quality quality;
    struct buffer chunks; // pointers to scene_chunk, by key whatever order they came in
    uint64_t last_serial;
    uint32_t building_count;
};

// Meshes a chunk, in place of what `mesh` held.
struct scene_chunk *scene_chunk_create(struct render_scene *scene, const struct chunk *data,
                                       enum meshing meshing, struct chunk_mesh *mesh);
void scene_chunk_destroy(struct scene_chunk *chunk);
void chunk_mesh_free(struct chunk_mesh *mesh);

// Takes one out of a list of pointers. NULL if it is not there.
struct scene_chunk *scene_chunks_take(struct buffer *chunks, const struct chunk *data);

void render_scene_add(struct render_scene *scene, struct scene_chunk *chunk);
struct scene_chunk *render_scene_remove(struct render_scene *scene, const struct chunk *data);

bool render_scene_is_under_water(const struct render_scene *scene, const double at[3]);
