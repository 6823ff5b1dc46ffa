// The generator's world as a map: tiles for HTTP, and sheets from which a client draws the same.
#pragma once

#include "common/map/sheet.h"
#include "common/map/tile.h"
#include "server/world/world.h"

// Draws that chunk, with the roads and cities that are too small to show.
void map_draw_tile(struct generator *generator, const struct assets *assets, struct key key,
                   map_tile rgb);

// Fills an empty buffer.
void map_make_sheet(struct generator *generator, struct chunk_encoder *encoder, struct key key,
                    struct buffer *output);
