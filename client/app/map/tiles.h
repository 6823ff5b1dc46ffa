// The map's pictures, drawn from the sheets that the server sends and kept as textures.
#pragma once

#include "client/app/map/viewport.h"
#include "client/lib/sprawl.h"

enum { MAX_TILES_IN_VIEW = 160, MAX_TILES = 256 };

struct drawn_tile {
    struct key key;
    unsigned picture;
    struct buffer places; // of struct named_place
    double age;           // seconds
    uint64_t shown_in;    // the last frame that it showed in
};

// Starts zeroed.
struct map_tiles {
    struct drawn_tile drawn[MAX_TILES];
    struct key in_view[MAX_TILES_IN_VIEW]; // from the middle outwards
    size_t count, in_view_count;
    uint64_t frame;
    bool are_complete; // all in view are drawn
};

struct tile_source {
    sprawl_client *client;
    const struct assets *assets;
    double (*stopwatch)(void);
};

// Once a frame: asks for what the viewport lacks, and draws some of what has come.
void tiles_advance(struct map_tiles *tiles, const struct map_viewport *viewport,
                   struct tile_source source, double seconds);

// Coarser and finer tiles stand in for those that are missing.
void tiles_show(struct map_tiles *tiles, const struct map_viewport *viewport, struct hud *hud);

void tiles_free(struct map_tiles *tiles);
