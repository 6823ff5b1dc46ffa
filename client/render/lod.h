// Level of detail within a chunk: what a view leaves out or simplifies. Every threshold is here,
// but for the outlines of far buildings, which scene/simplify.c fixes as they are meshed.
#pragma once

struct lod {
    float building_pixels;      // the least height at which a building is drawn
    float prop_pixels;          // the least size at which a prop is drawn,
    float detailed_prop_pixels; // and at which it is not its far model
    float grid_error_pixels;    // how far a height grid may stray from its data
    int finest_grid_step;       // 1 << this many cells to a square; textures carry the rest
    float grass_pixel_metres;   // tufts reach to where a pixel is this wide,
    float close_pixel_metres;   // and buildings are BUILDING_CLOSE
    float post_pixels;          // the least thickness at which the posts of ribbons are drawn
};

static const struct lod LOD_HIGH = {0.5f, 0.7f, 9, 0.3f, 0, 0.136f, 0.16f, 0.1f};
static const struct lod LOD_LOW = {3.125f, 4.375f, 35.576f, 1.875f, 2, 0.0544f, 0.1f, 0.4f};
static const struct lod LOD_MIRROR = {7.031f, 9.844f, 65.357f, 4.219f, 2, 0, 0, 1};
static const struct lod LOD_SHADOW = {1.445f, 2.023f, 19.949f, 0.867f, 0, 0, 0, 0.3f};
