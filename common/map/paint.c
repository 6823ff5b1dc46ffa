// Puts a map tile together, and adds its shadows.
#include "common/basics.h"
#include "common/map/sheet.h"

enum { LIGHT_STEPS = 2048 };

// A soft shadow falls to the south-east of whatever rises steeply, for MARGIN_PIXELS at most.
static float sunlight(const struct sheet *sheet, int x, int z) {
    const float steepness = 2.5f, darkening = 0.14f;
    float light = 1, surface = MAX(sheet->top[z][x], 0);
    for (int away = 1; away <= MARGIN_PIXELS; away *= 2) {
        float rise = sheet->top[z - away][x - away] - surface;
        light -= rise > (float)away * sheet->pixel_metres * steepness ? darkening : 0;
    }
    return light;
}

static void develop(const struct sheet *sheet, uint8_t rgb[MAP_TILE_PIXELS][MAP_TILE_PIXELS][3]) {
    const float exposure = 1.25f;
    uint8_t encoded[LIGHT_STEPS + 1];
    for (int i = 0; i <= LIGHT_STEPS; i++)
        encoded[i] = srgb_encode((float)i / LIGHT_STEPS);
    for (int z = 0; z < MAP_TILE_PIXELS; z++) {
        for (int x = 0; x < MAP_TILE_PIXELS; x++) {
            const float *colour = sheet->colour[MARGIN_PIXELS + z][MARGIN_PIXELS + x];
            float light =
                exposure * LIGHT_STEPS * sunlight(sheet, MARGIN_PIXELS + x, MARGIN_PIXELS + z);
            for (int i = 0; i < 3; i++)
                rgb[z][x][i] = encoded[MIN((int)(colour[i] * light + 0.5f), LIGHT_STEPS)];
        }
    }
}

bool map_paint(const struct assets *assets, const struct chunk *around[3][3],
               uint8_t rgb[MAP_TILE_PIXELS][MAP_TILE_PIXELS][3]) {
    struct sheet *sheet = calloc(1, sizeof *sheet);
    if (!sheet)
        return false;
    sheet->assets = assets;
    sheet->pixel_metres = (float)key_metres(around[1][1]->key) / MAP_TILE_PIXELS;
    bool painted = sheet_paint_ground(sheet, around);
    if (painted) {
        for (int z = 0; z < 3; z++) {
            for (int x = 0; x < 3; x++) {
                if (around[z][x])
                    sheet_paint_objects(sheet, around[z][x],
                                        MARGIN_PIXELS + (x - 1) * MAP_TILE_PIXELS,
                                        MARGIN_PIXELS + (z - 1) * MAP_TILE_PIXELS);
            }
        }
        develop(sheet, rgb);
    }
    free(sheet);
    return painted;
}
