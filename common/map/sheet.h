// A sheet is all that a map needs of one key: its chunk, its named places, and the roads that are
// too narrow for the chunk to show. docs/protocol.md gives its bytes.
#pragma once

#include "common/codec.h"
#include "common/map/features.h"
#include "common/places.h"

enum { MAX_SHEET_BYTES = MAX_CHUNK_BYTES + 1000 };

// Writing, into an empty buffer: the chunk, and then the rest in any order. What would pass
// MAX_SHEET_BYTES is left out.
void sheet_put_chunk(struct buffer *output, struct chunk_encoder *encoder,
                     const struct chunk *chunk);
void sheet_put_place(struct buffer *output, const struct named_place *place);
void sheet_put_feature(struct buffer *output, struct feature feature);

struct map_sheet {
    struct chunk *chunk;
    struct buffer places, features; // of struct named_place and struct feature
};

// Any bytes are safe to pass. The caller frees the sheet, which starts zeroed, even if this fails.
bool sheet_decode(struct chunk_decoder *decoder, struct reader input, struct map_sheet *sheet,
                  struct error *error);
void sheet_free(struct map_sheet *sheet);
