// A chunk as it goes on the wire: packed into planes of like values, compressed and checksummed.
// docs/chunk-format.md gives the format to the byte.
#pragma once

#include "common/buffer.h"
#include "common/chunk.h"
#include "common/error.h"

enum {
    CHUNK_FORMAT = 3,
    MAX_CHUNK_BYTES = 1 << 20, // packed, and on the wire too
};

// Scratch memory for one thread. NULL if memory ran out.
struct chunk_encoder *chunk_encoder_create(void);
void chunk_encoder_destroy(struct chunk_encoder *encoder);

// Appends a chunk that passes chunk_check to `wire`. Its `surface` is sent, and not its quads.
// Returns the hash of the content, which is the same whatever this version of zstd makes of it.
// The buffer fails if memory ran out, or if the chunk takes more than MAX_CHUNK_BYTES.
uint64_t chunk_encode(struct chunk_encoder *encoder, const struct chunk *chunk,
                      struct buffer *wire);

// Scratch memory for one thread. Starts zeroed; its owner calls chunk_decoder_free.
struct chunk_decoder {
    const struct catalogue *catalogue; // for the chunks, as in struct chunk
    struct ZSTD_DCtx_s *zstd;
};

void chunk_decoder_free(struct chunk_decoder *decoder);

// Takes any bytes. The result is meshed and passes chunk_check. It is as chunk_copy makes one.
struct chunk *chunk_decode(struct chunk_decoder *decoder, const uint8_t *wire, size_t size,
                           size_t *memory, struct error *error);

// Whether the chunk keeps every range that chunk.h states.
bool chunk_check(const struct chunk *chunk, struct error *error);
