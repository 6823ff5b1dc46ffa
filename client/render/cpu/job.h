// All that one picture is drawn from. Positions are metres from the eye.
#pragma once

#include "client/render/cpu/geometry.h"
#include "client/render/cpu/lamp_map.h"
#include "client/render/cpu/textures.h"
#include "client/render/light/lighting.h"

enum item_kind { ITEM_VOXELS, ITEM_GRID, ITEM_WORKS, ITEM_BUILDING, ITEM_MODEL, ITEM_FLARES };

// Voxels, or their water.
struct voxels_item {
    const struct quad_set *set;
    float cell_metres;
    unsigned groups, skirts; // a bit for each that is drawn
};

struct grid_item {
    const struct grid *grid;
    const struct texel (*paint)[PAINTS];
    float cell_metres;
    int step;             // cells to a side of a square
    unsigned long_skirts; // a bit for each side
    bool sea;             // is drawn as a surface of its own
};

// A building, a model, or the works of a chunk.
struct mesh_item {
    const struct facet *facets;
    uint32_t facet_count;
    enum label label;
    uint64_t id;
    const struct raster_building *building;
    const struct model_draw *model;
    const struct smooth_normal *normals; // a model's
    const struct buffer *boxes;          // of its facets, where it is worth culling them
};

struct raster_item {
    enum item_kind kind;
    vec3 origin;
    const float *tint; // as in struct chunk_draw
    int32_t first_owner, end_owner;
    union {
        struct voxels_item voxels;
        struct grid_item grid;
        struct mesh_item mesh;
        const struct buffer *flares;
    };
};

// A pixel remembers its owner: the first owner of its item, plus the number of a part of that,
// such as a quad. Items take owners in whole pages, so that a small table leads back to them.
enum { NO_OWNER = 0, OWNER_PAGE = 256 };

// A grid's parts are the sizes of its paint that suit its polygons, and the sea.
enum { GRID_SEA = 0, GRID_PARTS = CHUNK_CELLS + 1 };

enum raster_stage { STAGE_SOLIDS, STAGE_WATER, STAGE_FLARES, RASTER_STAGES };

// The sooner the nearest come, the less is drawn.
struct item_list {
    struct buffer indices; // of the job's items
    struct buffer boxes;   // batches, with a box for each
};

// Starts zeroed.
struct raster_job {
    int width, height;
    mat3 to_ray; // from a place on the screen, -1 to 1, to the ray there that has a depth of 1
    float near, far, pixel_angle, eye_height;
    bool no_cull, wireframe, tinted;

    const struct catalogue *catalogue;
    struct buffer items;
    struct buffer pages; // the index of each one's item
    struct item_list stages[RASTER_STAGES];

    // With `layers` those are drawn, and otherwise the picture, from all the rest.
    const struct layers *layers;
    struct texel *picture; // of whole blocks, the bottom row first
    int stride;
    bool has_backdrop;
    struct texel backdrop;
    const struct cpu_textures *textures;
    const struct lighting *lighting;
    struct corner_values haze[HAZE_HEIGHTS][HAZE_RANGES]; // the square roots of the lighting's
    const struct lamp_map *lamp_map;
};

// Takes the view and the items from a draw list. `models` has one for each shape.
void raster_job_fill(struct raster_job *job, const struct draw_list *list,
                     const struct raster_model *models, bool with_flares);
void raster_job_free(struct raster_job *job);

static inline const struct raster_item *raster_job_item(const struct raster_job *job,
                                                        int32_t owner) {
    uint32_t index = LIST_ITEMS(uint32_t, &job->pages)[(uint32_t)owner / OWNER_PAGE];
    return &LIST_ITEMS(struct raster_item, &job->items)[index];
}
