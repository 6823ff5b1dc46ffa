// The caller's side of map sheets, and the places on them.
#include <math.h>
#include <string.h>

#include "client/lib/client.h"
#include "client/lib/compact.h"
#include "common/basics.h"

enum { FINEST_LEVEL = 7 }; // whose sheets span about a region

_Static_assert((int)SPRAWL_MAX_PLACES_RADIUS == MAX_PLACES_RADIUS &&
                   sizeof(sprawl_place){0}.name == PLACE_NAME_BYTES,
               "the header and the generator agree");

const struct map_sheet *compact_sheet(sprawl_client *client, struct key key) {
    client_lock(client);
    bool is_new = atlas_turn_to(&client->atlas, key);
    const struct map_sheet *sheet = client->atlas.pages[0].sheet;
    client_unlock(client, is_new ? NEWS_OF_THE_VIEW : NEWS_NONE);
    return sheet;
}

void compact_forget_sheets(sprawl_client *client) {
    client_lock(client);
    atlas_clear(&client->atlas);
    client_unlock(client, NEWS_NONE);
}

struct key key_nearest(int32_t level, double x, double z) {
    return key_at(level, (int32_t)floor(CLAMP(x, -WORLD_REACH, WORLD_REACH - 1)),
                  (int32_t)floor(CLAMP(z, -WORLD_REACH, WORLD_REACH - 1)));
}

// Asks for all the sheets round a point, and says whether they are there.
static bool gather(sprawl_client *client, double x, double z, double radius,
                   struct buffer *places) {
    int32_t level = FINEST_LEVEL;
    while (level < MAX_LEVEL && CHUNK_CELLS << level < radius)
        level++;

    struct key first = key_nearest(level, x - radius, z - radius);
    struct key last = key_nearest(level, x + radius, z + radius);
    bool is_whole = true;
    for (struct key key = first; key.z <= last.z; key.z++)
        for (key.x = first.x; key.x <= last.x; key.x++) {
            const struct map_sheet *sheet = compact_sheet(client, key);
            if (sheet && sheet->places.size)
                buffer_put(places, sheet->places.bytes, sheet->places.size);
            is_whole &= sheet != NULL;
        }
    return is_whole && !places->failed;
}

static sprawl_place describe(const struct named_place *place) {
    const struct place_view *view = &place->from_air;
    sprawl_place described = {.kind = place_kind_names[place->kind],
                              .at = {place->at[0], place->at[1], place->at[2]},
                              .view_at = {view->at[0], view->at[1], view->at[2]},
                              .view_yaw = view->yaw,
                              .view_pitch = view->pitch};
    memcpy(described.name, place->name, sizeof described.name);
    return described;
}

sprawl_answer sprawl_find_places(sprawl_client *client, double x, double z, double radius,
                                 sprawl_place *places, uint32_t room, uint32_t *count) {
    *count = 0;
    if (!isfinite(x + z) || !(radius >= 0 && radius <= SPRAWL_MAX_PLACES_RADIUS))
        return SPRAWL_MISS;

    struct buffer gathered = {0};
    bool is_whole = gather(client, x, z, radius, &gathered);
    struct named_place *near = (struct named_place *)gathered.bytes;
    if (is_whole)
        *count = (uint32_t)places_keep_near(near, gathered.size / sizeof *near, x, z, radius);
    for (uint32_t i = 0; i < MIN(*count, room); i++)
        places[i] = describe(&near[i]);
    buffer_free(&gathered);
    return !is_whole ? SPRAWL_NOT_LOADED : *count ? SPRAWL_HIT : SPRAWL_MISS;
}
