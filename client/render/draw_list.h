// What one view shows of the scene: culled, at its level of detail, and nearest first.
// Positions are relative to the view's origin.
#pragma once

#include "client/render/scene/scene.h"
#include "client/render/view.h"

struct chunk_draw {
    const struct scene_chunk *chunk;
    vec3 origin;
    struct box box;
    float distance; // to the box
    enum overlap overlap;

    // A colour to lay over it, and in alpha how strongly; NULL for none. An overview lists a chunk
    // twice: for the part that the watched camera culls, and for the rest.
    const float *tint;
    bool culled_part;

    bool land;       // its voxels or its grid, and its flares, are drawn
    bool water;      // its quads of water are; of a grid, the sea as a level square
    unsigned groups; // a bit for each group of solid quads that is drawn
    unsigned
        skirts;    // a bit for each side whose skirt is drawn; a grid's other sides have short ones
    int grid_step; // a square of the grid is 1 << this many cells wide
    bool lacks_close_mesh;         // a building is near enough for one
    uint32_t works;                // so many of the quads of its ribbons and pads are drawn
    struct span buildings, models; // of the list's
};

// Some of a scene_chunk's buildings, one after the other.
struct building_run {
    struct span span;
    enum building_mesh mesh;
};

// Starts zeroed.
struct draw_list {
    struct view view;
    struct buffer chunks;    // of chunk_draw; those of one tint are together
    struct buffer buildings; // of building_run
    struct buffer models;    // of model_draw
    struct span movers;      // of the models
    bool tinted;             // a chunk may be
    uint32_t building_count, triangles;
};

void draw_list_build(struct draw_list *list, const struct render_scene *scene,
                     const struct view *view);
void draw_list_free(struct draw_list *list);

// The two halves of draw_list_build. The first only places the chunks that are in view, by key, and
// returns a number that stays the same as long as they do.
uint64_t draw_list_cull(struct draw_list *list, const struct render_scene *scene,
                        const struct view *view);
void draw_list_select(struct draw_list *list, const struct render_scene *scene);

bool draw_list_has_water(const struct draw_list *list);

// Where a camera's shadows and lamplight should be finest: at the eye, or for a long lens at the
// nearest thing that it sees.
void draw_list_focus(const struct draw_list *list, vec3 focus);
