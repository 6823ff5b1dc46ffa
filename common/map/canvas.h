// A map tile in the making, as three layers: terrain, the objects on it, and the marks over both.
#pragma once

#include <math.h>

#include "common/map/tile.h"

enum {
    CELL_PIXELS = MAP_TILE_PIXELS / CHUNK_CELLS,
    // Slopes and shadows look this far and no further, which is why tiles join.
    MARGIN_CELLS = 2,
    MARGIN_PIXELS = MARGIN_CELLS * CELL_PIXELS,
    CANVAS_PIXELS = MAP_TILE_PIXELS + 2 * MARGIN_PIXELS,
};

// Whatever is uppermost at each pixel, indexed [z][x].
struct map_layer {
    float height[CANVAS_PIXELS][CANVAS_PIXELS];    // metres
    float colour[CANVAS_PIXELS][CANVAS_PIXELS][3]; // linear
};

// How much of a pixel a line covers, and the darker casing around it. In 255ths.
struct map_coverage {
    uint8_t line, casing;
};

struct map_canvas {
    const struct assets *assets;
    struct key key;
    float pixel_metres;
    struct map_layer terrain; // with the trees of voxels; its margin has no colours
    struct map_layer objects;
    struct map_coverage marks[MAP_TILE_PIXELS][MAP_TILE_PIXELS];
};

// How much light a surface gets from the map's sun in the north-west, where a level one gets 1.
// Its slopes are in metres of rise to a metre.
static inline float map_hillshade(float slope_x, float slope_z) {
    const float contrast = 0.75f;
    float towards = (float)M_SQRT1_2 * (slope_x + slope_z);
    return 1 + contrast * towards / (1 + fabsf(towards));
}

// The chunk's origin lies at pixel (left, top) of the canvas.
void map_add_terrain(struct map_canvas *canvas, const struct chunk *chunk, int left, int top);
void map_add_objects(struct map_canvas *canvas, const struct chunk *chunk, int left, int top);

// Once all the terrain is there, shades its hills and floods it.
void map_shade_terrain(struct map_canvas *canvas);

// Lays the marks of a pixel over its linear colour.
void map_blend_marks(struct map_coverage marks, float colour[3]);
