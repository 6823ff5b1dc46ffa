// Chunks and models as the rasteriser reads them.
#pragma once

#include "client/render/scene/scene.h"
#include "common/shapes.h"

enum { BATCH = 16 }; // a multiple of every vector path's lanes

// Boxes that are culled together, one array for each axis.
struct box_batch {
    float centre[3][BATCH], half[3][BATCH];
};

// Adds the box that has this index to a list of batches.
void box_batches_add(struct buffer *batches, uint32_t index, const struct box *box);

enum { TINT_UNIT = 64 };

// A voxel_quad, with what its block and its climate make of it.
struct raster_quad {
    uint8_t x, z, width;
    uint8_t traits;
    int16_t y, height;
    int32_t first_face;
    uint8_t tint[3];
    uint8_t block;
};

// A quad's traits are its group and two flags.
enum { TRAIT_GROUP = 7, TRAIT_SKIRT = 8, TRAIT_STREET = 16 };

// Up to BATCH quads of one group that lie close together.
struct quad_batch {
    uint32_t first;
    uint8_t count, group;
    bool skirt;
};

struct quad_set {
    struct buffer quads, faces;   // the faces are in the order of the quads
    struct buffer batches, boxes; // a box for each
};

// The share of each side that leads to the corner opposite the first.
static const float PARALLELOGRAM = 1, TRIANGLE = 0.5f;

// A flat, convex quadrangle of a mesh. Each line is gathered as one record.
struct facet {
    vec3 corner;
    uint8_t paint[4]; // of a building as in its vertices, or the tint and traits of works
    vec4 sides[2];    // that leave the corner, counter-clockwise from outside; each with its share
    vec4 uv[2];       // the texture's coordinates, each as a dot product with (position, 1)
    vec3 normal;
    int16_t material, finish; // a texture; the kind of surface, or the label of works
};

// The normal across a model's facet, each of its axes in the form of `uv`.
struct smooth_normal {
    vec4 axes[3];
};

struct raster_model {
    struct buffer facets, normals;
    const struct material_info *material;
};

struct raster_model raster_model_of(const struct model_mesh *mesh,
                                    const struct material_info *material);
void raster_model_free(struct raster_model *model);

// Its facets and its spotlights are placed from its base.
struct raster_building {
    vec3 base;
    struct span facets[BUILDING_MESHES];
    struct buffer close_boxes; // of MESH_CLOSE, which has many more facets than a tile sees
    uint64_t id;
    struct building_look look;
    struct spotlight *spotlights; // BUILDING_SPOTLIGHTS, or NULL
};

struct raster_works {
    struct buffer facets, boxes;
    struct buffer quad_ends; // how many facets the quads up to each one make
};

void raster_works_fill(struct raster_works *works, int level, const struct buffer *quads);
void raster_works_free(struct raster_works *works);

// The two pyramids of a grid_paint, interleaved so that one read takes both of two cells.
enum { PAINT_COLOUR, PAINT_FORM, PAINTS };

// Places are relative to the chunk's origin.
struct raster_chunk {
    struct quad_set land, water;
    struct raster_works works;
    struct texel (*paint)[PAINTS];
    struct buffer buildings, facets; // in the order of the scene's buildings
    struct buffer flares;            // of spotlight
};

struct raster_chunk *raster_chunk_create(const struct scene_chunk *chunk,
                                         const struct chunk_mesh *mesh);
void raster_chunk_destroy(struct raster_chunk *chunk);

// The parts of raster_chunk_create.
void quad_set_fill(struct quad_set *set, const struct scene_chunk *chunk,
                   const struct chunk_mesh *mesh, enum quad_group first, enum quad_group last);
// A texture that is `blurred` need not lie exactly.
void facets_add_quad(struct buffer *facets, const struct corner corners[4], bool blurred);
void facets_add_building(struct buffer *facets, const struct building_vertex (*quads)[4],
                         uint32_t count, struct key key, const vec3 base);

// Batches, with a box for every BATCH facets.
struct buffer boxes_of_facets(const struct facet *facets, uint32_t count);
