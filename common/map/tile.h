// A chunk as seen from straight above, with -Z up: one tile of a map.
#pragma once

#include "common/assets.h"
#include "common/chunk.h"
#include "common/map/features.h"

enum { MAP_TILE_PIXELS = 256 };

typedef uint8_t map_tile[MAP_TILE_PIXELS][MAP_TILE_PIXELS][3]; // sRGB

// A tile is drawn from its own chunk and those round it, whose buildings, props and shadows reach
// in.
enum { MAP_NEIGHBOURS = 9 };

static inline struct key map_neighbour(struct key key, int index) {
    return (struct key){key.level, key.x + index % 3 - 1, key.z + index / 3 - 1};
}

// Finishing frees the canvas.
struct map_canvas *map_begin(const struct assets *assets, struct key key);
void map_add_chunk(struct map_canvas *canvas, const struct chunk *chunk);
void map_add_feature(struct map_canvas *canvas, struct feature feature);
void map_finish(struct map_canvas *canvas, map_tile rgb);
