// A chunk as seen from straight above, with -Z up: one tile of a map.
#pragma once

#include "common/assets.h"
#include "common/chunk.h"

enum { MAP_TILE_PIXELS = 256 };

// `around` is indexed [z][x], with the chunk to paint in the middle. Buildings, props and shadows
// reach in from its neighbours, which are NULL beyond the world's edge. Any thread may call this.
// False if memory ran out.
bool map_paint(const struct assets *assets, const struct chunk *around[3][3],
               uint8_t rgb[MAP_TILE_PIXELS][MAP_TILE_PIXELS][3]);
