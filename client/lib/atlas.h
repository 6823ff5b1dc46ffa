// The map sheets that a client holds or wants. Those asked for last are fetched first, and those
// asked for longest ago give way. All of it is under the client's lock, and only the caller's
// thread ever frees a sheet.
#pragma once

#include "common/map/sheet.h"

enum { ATLAS_SHEETS = 320 };

// Starts zeroed.
struct atlas {
    struct atlas_page {
        struct key key;
        struct map_sheet *sheet; // NULL until it has come
        struct world_pack *pack; // which has its catalogue
    } pages[ATLAS_SHEETS];       // the latest first
    size_t count;
    bool is_stale; // they are another world's
};

// The caller's side. Puts the key's page first, and says whether it is a new one.
bool atlas_turn_to(struct atlas *atlas, struct key key);
void atlas_clear(struct atlas *atlas);

// The transport's side. It lists up to `room` keys, and takes over what a sheet holds if that is
// still wanted. False if memory ran out.
size_t atlas_missing(const struct atlas *atlas, struct key *keys, size_t room);
bool atlas_put(struct atlas *atlas, struct map_sheet *sheet, struct world_pack *pack);
