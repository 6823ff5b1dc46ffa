// The chunks that are on the GPU, and drawing them for any view.
#pragma once

#include "client/render/scene/buildings.h"
#include "client/render/scene/flares.h"
#include "client/render/scene/grids.h"
#include "client/render/scene/props.h"
#include "client/render/scene/voxels.h"
#include "client/render/shaders.h"

struct resident {
    const struct chunk *chunk;
    struct box box;      // around all that is drawn for it, relative to its origin
    uint64_t serial;     // differs for every chunk that was ever added
    unsigned bare_sides; // a bit for each side with no neighbour of the same level
    struct voxel_mesh voxels;
    struct grid_mesh grid;
    struct building_mesh buildings;
    struct prop_mesh props;
    struct span flares;
};

struct scene {
    struct shaders *shaders;
    bool paced; // waits for each draw: a software driver would queue up hundreds of megabytes
    struct buffer residents; // in the order of their keys, whatever order they came in
    struct buffer arrivals;  // residents that are uploaded but not yet added
    uint64_t last_serial;
    uint32_t building_count;
    struct buffer sightings;
    GLuint quad_indices, pass_block;
    struct voxels voxels;
    struct grids grids;
    struct buildings buildings;
    struct instances instances;
    struct flares flares;
};

// `scene` starts zeroed. It borrows the assets and shaders.
void scene_create(struct scene *scene, const struct assets *assets, struct shaders *shaders,
                  bool high);
void scene_destroy(struct scene *scene);

void scene_upload(struct scene *scene, const struct chunk *chunk);
void scene_add(struct scene *scene, const struct chunk *chunk);
void scene_remove(struct scene *scene, const struct chunk *chunk);

// Lists in `sightings` the chunks that a view may show, nearest first. Returns a number that
// stays the same as long as they do.
uint64_t scene_sight(struct scene *scene, const struct view *view);

// Adds what the view shows of the last sightings to the next draws, or to the view's pieces.
void scene_select(struct scene *scene, const struct view *view, const struct placed_model *ship,
                  struct frame_stats *stats);

// These draw the last sightings into the bound framebuffer. Water and flares go over the sky too.
void scene_draw_solids(struct scene *scene, const struct view *view,
                       const struct placed_model *ship, struct frame_stats *stats);
void scene_draw_translucent(struct scene *scene, const struct view *view,
                            struct frame_stats *stats);

// Whether any of the last sightings has water.
bool scene_sighted_water(const struct scene *scene);

bool scene_has_water_over(const struct scene *scene, const double at[3]);

// Makes the view the one that shaders see.
void scene_look(const struct scene *scene, const struct view *view);
void scene_bind_textures(const struct scene *scene);
