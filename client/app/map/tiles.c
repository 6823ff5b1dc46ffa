#include "client/app/map/tiles.h"

#include "client/lib/compact.h"
#include "client/render/list.h"
#include "common/map/sheet.h"
#include "common/map/tile.h"

enum { FINEST_LEVEL = 2, LEAST_TILE_POINTS = 128 };
enum { TILES_AHEAD = 32 }; // whose sheets are asked for; with their neighbours they fit the atlas

static const double LEAST_WORK = 0.008, MOST_WORK = 0.05, FADE_SECONDS = 0.2; // seconds

static struct drawn_tile *find(struct map_tiles *tiles, struct key key) {
    for (size_t i = 0; i < tiles->count; i++)
        if (key_equals(tiles->drawn[i].key, key))
            return &tiles->drawn[i];
    return NULL;
}

static void free_tile(struct drawn_tile *tile) {
    hud_picture_destroy(tile->picture);
    buffer_free(&tile->places);
}

void tiles_free(struct map_tiles *tiles) {
    while (tiles->count)
        free_tile(&tiles->drawn[--tiles->count]);
    tiles->in_view_count = 0;
    tiles->are_complete = false;
}

static struct drawn_tile *make_room(struct map_tiles *tiles) {
    if (tiles->count < MAX_TILES)
        return &tiles->drawn[tiles->count++];

    struct drawn_tile *oldest = tiles->drawn;
    for (size_t i = 1; i < MAX_TILES; i++)
        oldest = tiles->drawn[i].shown_in < oldest->shown_in ? &tiles->drawn[i] : oldest;
    free_tile(oldest);
    return oldest;
}

static struct key key_under(const struct map_viewport *viewport, int32_t level,
                            struct hud_point point) {
    vector ground = viewport_ground(viewport, point);
    return key_nearest(level, ground.x, ground.z);
}

static void list_in_view(struct map_tiles *tiles, const struct map_viewport *viewport) {
    int32_t level = FINEST_LEVEL;
    struct key first, last;
    for (;; level++) {
        first = key_under(viewport, level, (struct hud_point){0, 0});
        last = key_under(viewport, level, viewport->size);
        bool fit = (last.x - first.x + 1) * (last.z - first.z + 1) <= MAX_TILES_IN_VIEW;
        if (level == MAX_LEVEL ||
            (fit && key_metres(first) >= LEAST_TILE_POINTS * viewport->metres))
            break;
    }

    struct key middle = key_nearest(level, viewport->centre.x, viewport->centre.z);
    tiles->in_view_count = 0;
    for (int32_t ring = 0; ring <= MAX(last.x - first.x, last.z - first.z); ring++)
        for (struct key key = first; key.z <= last.z; key.z++)
            for (key.x = first.x; key.x <= last.x; key.x++)
                if (MAX(abs(key.x - middle.x), abs(key.z - middle.z)) == ring &&
                    tiles->in_view_count < MAX_TILES_IN_VIEW)
                    tiles->in_view[tiles->in_view_count++] = key;
}

// Asks for all that a tile is drawn from, and says whether it is there.
static bool has_sheets(sprawl_client *client, struct key key) {
    bool has_all = true;
    for (int i = 0; i < MAP_NEIGHBOURS; i++)
        has_all &=
            !key_is_valid(map_neighbour(key, i)) || compact_sheet(client, map_neighbour(key, i));
    return has_all;
}

// A sheet is missing only beyond the world's edge, or if another world has just begun.
static void draw_tile(struct map_tiles *tiles, struct tile_source source, struct key key) {
    struct drawn_tile *tile = make_room(tiles);
    *tile = (struct drawn_tile){key, .shown_in = tiles->frame};

    struct map_canvas *canvas = map_begin(source.assets, key);
    for (int i = 0; i < MAP_NEIGHBOURS; i++) {
        struct key near = map_neighbour(key, i);
        const struct map_sheet *sheet =
            key_is_valid(near) ? compact_sheet(source.client, near) : NULL;
        if (sheet)
            map_add_chunk(canvas, sheet->chunk);
        if (!sheet || !key_equals(near, key))
            continue;

        FOR_EACH (const struct feature, feature, &sheet->features)
            map_add_feature(canvas, *feature);
        FOR_EACH (const struct named_place, place, &sheet->places)
            *LIST_ADD(struct named_place, &tile->places) = *place;
    }

    map_tile *rgb = malloc_or_exit(sizeof *rgb);
    map_finish(canvas, *rgb);
    tile->picture = hud_picture_create(rgb, MAP_TILE_PIXELS);
    free(rgb);
}

void tiles_advance(struct map_tiles *tiles, const struct map_viewport *viewport,
                   struct tile_source source, double seconds) {
    tiles->frame++;
    for (size_t i = 0; i < tiles->count; i++)
        tiles->drawn[i].age += seconds;
    list_in_view(tiles, viewport);

    struct key missing[TILES_AHEAD];
    size_t count = 0;
    for (size_t i = 0; i < tiles->in_view_count; i++) {
        struct drawn_tile *tile = find(tiles, tiles->in_view[i]);
        if (tile)
            tile->shown_in = tiles->frame;
        else if (count < TILES_AHEAD)
            missing[count++] = tiles->in_view[i];
    }
    tiles->are_complete = !count;

    // The sheets that are asked for last come first.
    bool is_ready[TILES_AHEAD];
    for (size_t i = count; i--;)
        is_ready[i] = has_sheets(source.client, missing[i]);

    double until = source.stopwatch() + CLAMP(seconds / 2, LEAST_WORK, MOST_WORK);
    for (size_t i = 0; i < count && source.stopwatch() < until; i++)
        if (is_ready[i])
            draw_tile(tiles, source, missing[i]);
}

// The part of a tile that lies over a key of its own level or a finer one.
static void show_part(struct map_tiles *tiles, struct drawn_tile *tile, struct key key,
                      const struct map_viewport *viewport, struct hud *hud) {
    float side = (float)key_metres(tile->key);
    struct hud_rect part = {(float)(key_origin_x(key) - key_origin_x(tile->key)) / side,
                            (float)(key_origin_z(key) - key_origin_z(tile->key)) / side,
                            (float)key_metres(key) / side, (float)key_metres(key) / side};
    hud_picture(hud, tile->picture, part, viewport_rect(viewport, key),
                (float)fmin(tile->age / FADE_SECONDS, 1));
    tile->shown_in = tiles->frame;
}

static void show_stand_ins(struct map_tiles *tiles, struct key key,
                           const struct map_viewport *viewport, struct hud *hud) {
    struct drawn_tile *coarser = NULL;
    for (struct key above = key; !coarser && above.level < MAX_LEVEL;)
        coarser = find(tiles, above = key_parent(above));
    if (coarser)
        show_part(tiles, coarser, key, viewport, hud);

    for (int quarter = 0; quarter < 4; quarter++) {
        struct drawn_tile *finer = find(tiles, key_child(key, quarter));
        if (finer)
            show_part(tiles, finer, finer->key, viewport, hud);
    }
}

void tiles_show(struct map_tiles *tiles, const struct map_viewport *viewport, struct hud *hud) {
    for (size_t i = 0; i < tiles->in_view_count; i++) {
        struct drawn_tile *tile = find(tiles, tiles->in_view[i]);
        if (!tile || tile->age < FADE_SECONDS)
            show_stand_ins(tiles, tiles->in_view[i], viewport, hud);
        if (tile)
            show_part(tiles, tile, tile->key, viewport, hud);
    }
}
