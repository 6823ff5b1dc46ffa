// A map tile in the making: the colour and height of whatever is uppermost at each pixel.
#pragma once

#include "common/assets/image.h"
#include "common/map.h"

enum {
    CELL_PIXELS = MAP_TILE_PIXELS / CHUNK_CELLS,
    // Slopes and shadows look this far and no further, which is why tiles join.
    MARGIN_CELLS = 2,
    MARGIN_PIXELS = MARGIN_CELLS * CELL_PIXELS,
    SHEET_PIXELS = MAP_TILE_PIXELS + 2 * MARGIN_PIXELS,
};

struct sheet {
    const struct assets *assets;
    float pixel_metres;
    float ground[SHEET_PIXELS][SHEET_PIXELS]; // metres; trees of voxels count as ground
    float top[SHEET_PIXELS][SHEET_PIXELS];    // likewise, with buildings and props
    float colour[SHEET_PIXELS][SHEET_PIXELS][3];
};

// How much light a surface gets from the map's sun in the north-west, where a level one gets 1.
// Its slopes are in metres of rise to a metre.
static inline float map_light(float slope_x, float slope_z) {
    float towards = 0.7f * (slope_x + slope_z);
    return 1 + 0.75f * towards / (1 + __builtin_fabsf(towards));
}

// Fills the sheet, but for the colours of its margin. False if memory ran out.
bool sheet_paint_ground(struct sheet *sheet, const struct chunk *around[3][3]);

// Adds what stands in one chunk, whose origin lies at that pixel of the sheet.
void sheet_paint_objects(struct sheet *sheet, const struct chunk *chunk, int left, int top);
