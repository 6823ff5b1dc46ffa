// A chunk's bytes before compression. Nothing here needs a library but libc.
#pragma once

#include "common/codec.h"

enum { MAX_PLANES = 16 };

struct packed_chunk {
    size_t size;
    int plane_count;
    size_t plane_ends[MAX_PLANES]; // where the kind of value changes, and with it the best code
    uint8_t bytes[MAX_CHUNK_BYTES];
    uint8_t scratch[MAX_CHUNK_BYTES];
};

// The chunk passes chunk_check. Returns the hash of the packed bytes, which is the chunk's.
uint64_t chunk_pack(const struct chunk *chunk, struct packed_chunk *packed);

// Another packing of the same chunk, which traces its walls from its other quads. It compresses to
// about half, and takes longer. False if it cannot be made, and then `packed` may hold anything.
bool chunk_pack_traced(const struct chunk *chunk, struct packed_chunk *packed);

// Like chunk_decode.
struct chunk *chunk_unpack(const uint8_t *bytes, size_t size, size_t *memory, struct error *error);
