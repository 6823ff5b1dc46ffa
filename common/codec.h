// A chunk as it goes on the wire: packed into planes of like values, then through zstd.
// docs/chunk-format.md gives the format to the byte.
#pragma once

#include "common/buffer.h"
#include "common/chunk.h"
#include "common/error.h"

enum { MAX_CHUNK_BYTES = 1 << 20 }; // packed, and on the wire too

// Scratch memory for one thread. NULL if memory ran out.
struct chunk_encoder *chunk_encoder_create(void);
void chunk_encoder_destroy(struct chunk_encoder *encoder);

// Appends a chunk that passes chunk_check to `wire`, and returns its hash. That is the hash of
// its plain packing, whichever is sent, and whatever this version of zstd makes of it.
uint64_t chunk_encode(struct chunk_encoder *encoder, const struct chunk *chunk,
                      struct buffer *wire);

// Takes any bytes. The result passes chunk_check, and is a single allocation of *memory bytes,
// which the caller frees.
struct chunk *chunk_decode(const uint8_t *wire, size_t size, size_t *memory, struct error *error);

// Whether the chunk keeps every range that chunk.h states.
bool chunk_check(const struct chunk *chunk, struct error *error);
