// The chunks that are on the GPU.
#pragma once

#include "client/render/gl/arena.h"
#include "client/render/gl/grids.h"
#include "client/render/gl/models.h"
#include "client/render/gl/packing.h"
#include "client/render/gl/quads.h"
#include "client/render/gl/shaders.h"
#include "client/render/gl/works.h"

// Where one chunk lies in the arenas: its backend_data.
struct gl_chunk {
    struct span quads, faces, works, building_quads, building_records, flares;
    uint32_t street_quads;
    int grid_layer;
};

// One kind of quads.
struct quad_store {
    struct gl_arena arena;
    GLuint vertex_array;
    struct gl_quad_batch batch;
};

struct gl_geometry {
    struct shaders *shaders;
    bool paced; // waits for each draw: a software driver would queue up hundreds of megabytes
    GLuint pass_block;

    struct quad_indices quad_indices;
    struct quad_store voxels, works, buildings, flares;
    struct gl_quad_batch streets; // of the voxels
    struct gl_arena faces, building_records;
    struct gl_grids grids;
    struct gl_models models;
    struct buffer packed, dry_patches, wet_patches; // kept for their memory
};

// `geometry` starts zeroed. It borrows the shaders.
void gl_geometry_create(struct gl_geometry *geometry, const struct assets *assets,
                        struct shaders *shaders, bool high);
void gl_geometry_destroy(struct gl_geometry *geometry);

void gl_geometry_load(struct gl_geometry *geometry, struct scene_chunk *chunk,
                      struct chunk_mesh *mesh);
void gl_geometry_unload(struct gl_geometry *geometry, struct scene_chunk *chunk);
void gl_geometry_bind_textures(const struct gl_geometry *geometry);
