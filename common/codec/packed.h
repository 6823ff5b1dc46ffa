// A chunk's content: its bytes before compression. Nothing here needs a library but libc.
#pragma once

#include "common/codec.h"
#include "common/vector_path.h"

enum { MAX_SECTIONS = 16 };

struct packed_chunk {
    uint8_t *end; // of the content in `bytes`
    bool failed;  // the content is too large, or memory ran out for its surface
    int section_count;
    size_t section_ends[MAX_SECTIONS]; // where the kind of value changes, and with it the best code
    uint8_t bytes[MAX_CHUNK_BYTES];
};

static inline size_t packed_size(const struct packed_chunk *packed) {
    return (size_t)(packed->end - packed->bytes);
}

// Like chunk_encode and chunk_decode.
uint64_t chunk_pack(const struct chunk *chunk, struct packed_chunk *packed);
struct chunk *chunk_unpack(const uint8_t *bytes, size_t size, const struct catalogue *catalogue,
                           enum vector_path path, size_t *memory, struct error *error);
