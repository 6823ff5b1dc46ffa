// Puts a map tile's layers together, with their shadows.
#include <assert.h>

#include <cglm/vec3.h>

#include "common/assets/image.h"
#include "common/basics.h"
#include "common/map/canvas.h"

enum { LIGHT_STEPS = 2048 };

static const float EXPOSURE = 1.25f;
static const float SHADOW_SLOPE = 2.5f, SHADOW_DARKENING = 0.14f;

struct map_canvas *map_begin(const struct assets *assets, struct key key) {
    struct map_canvas *canvas = or_exit(calloc(1, sizeof *canvas));
    canvas->assets = assets;
    canvas->key = key;
    canvas->pixel_metres = (float)key_metres(key) / MAP_TILE_PIXELS;
    for (int z = 0; z < CANVAS_PIXELS; z++) {
        for (int x = 0; x < CANVAS_PIXELS; x++)
            canvas->terrain.height[z][x] = canvas->objects.height[z][x] = WORLD_BOTTOM;
    }
    return canvas;
}

void map_add_chunk(struct map_canvas *canvas, const struct chunk *chunk) {
    int east = chunk->key.x - canvas->key.x, south = chunk->key.z - canvas->key.z;
    assert(chunk->key.level == canvas->key.level && abs(east) <= 1 && abs(south) <= 1);

    int left = MARGIN_PIXELS + east * MAP_TILE_PIXELS,
        top = MARGIN_PIXELS + south * MAP_TILE_PIXELS;
    map_add_terrain(canvas, chunk, left, top);
    map_add_objects(canvas, chunk, left, top);
}

static void stand_objects_on_terrain(struct map_canvas *canvas) {
    for (int z = 0; z < CANVAS_PIXELS; z++) {
        for (int x = 0; x < CANVAS_PIXELS; x++) {
            if (canvas->objects.height[z][x] <= canvas->terrain.height[z][x])
                continue;
            canvas->terrain.height[z][x] = canvas->objects.height[z][x];
            glm_vec3_copy(canvas->objects.colour[z][x], canvas->terrain.colour[z][x]);
        }
    }
}

// A soft shadow falls to the south-east of whatever rises steeply, for MARGIN_PIXELS at most.
static float sunlight(const struct map_canvas *canvas, int x, int z) {
    float light = 1, surface = MAX(canvas->terrain.height[z][x], 0);
    for (int away = 1; away <= MARGIN_PIXELS; away *= 2) {
        float rise = canvas->terrain.height[z - away][x - away] - surface;
        light -= rise > (float)away * canvas->pixel_metres * SHADOW_SLOPE ? SHADOW_DARKENING : 0;
    }
    return light;
}

void map_finish(struct map_canvas *canvas, map_tile rgb) {
    map_shade_terrain(canvas);
    stand_objects_on_terrain(canvas);

    uint8_t encoded[LIGHT_STEPS + 1];
    for (int i = 0; i <= LIGHT_STEPS; i++)
        encoded[i] = srgb_encode((float)i / LIGHT_STEPS);

    for (int z = 0; z < MAP_TILE_PIXELS; z++) {
        for (int x = 0; x < MAP_TILE_PIXELS; x++) {
            vec3 colour;
            glm_vec3_scale(canvas->terrain.colour[MARGIN_PIXELS + z][MARGIN_PIXELS + x],
                           EXPOSURE * sunlight(canvas, MARGIN_PIXELS + x, MARGIN_PIXELS + z),
                           colour);
            if (canvas->marks[z][x].casing)
                map_blend_marks(canvas->marks[z][x], colour);
            for (int i = 0; i < 3; i++)
                rgb[z][x][i] = encoded[MIN((int)(colour[i] * LIGHT_STEPS + 0.5f), LIGHT_STEPS)];
        }
    }
    free(canvas);
}
