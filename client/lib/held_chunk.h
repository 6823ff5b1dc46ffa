// A chunk as the library holds it: the decoded data, and what is derived from it on demand.
#pragma once

#include "client/lib/compact.h"

struct sprawl_chunk {
    struct chunk *data;
    struct world_pack *pack; // which has its catalogue
    _Atomic int holders;     // the selection, and the scene while it shows
    uint32_t place;          // in the scene's list
    sprawl_chunk *next_in_bucket;
    struct bvh *parts; // see scene_parts
};

// Takes `data`, even if it returns NULL because memory ran out.
sprawl_chunk *held_chunk_create(struct chunk *data, struct world_pack *pack);
void held_chunk_retain(sprawl_chunk *chunk);
void held_chunk_release(sprawl_chunk *chunk);

// What is derived from a chunk lasts only while it shows, and belongs to the caller's thread.
void held_chunk_forget_derived(sprawl_chunk *chunk);
