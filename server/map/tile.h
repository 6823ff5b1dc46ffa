// A chunk as seen from straight above, with -Z up: one tile of a map.
#pragma once

#include "common/assets.h"
#include "server/world/world.h"

enum { MAP_TILE_PIXELS = 256 };

typedef uint8_t map_tile[MAP_TILE_PIXELS][MAP_TILE_PIXELS][3]; // sRGB

// Draws that chunk of the generator's world, with the roads and cities that are too small to show.
void map_draw_tile(struct generator *generator, const struct assets *assets, struct key key,
                   map_tile rgb);

// The same for chunks from anywhere, with no marks: add the tile's own and its neighbours, whose
// buildings, props and shadows reach in. Finishing frees the canvas.
struct map_canvas *map_begin(const struct assets *assets, struct key key);
void map_add_chunk(struct map_canvas *canvas, const struct chunk *chunk);
void map_finish(struct map_canvas *canvas, map_tile rgb);
