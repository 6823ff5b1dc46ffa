// What a server might send, for tests of the client that have no server.
#pragma once

#include "common/protocol.h"

// The greeting and WELCOME.
void put_opening(struct buffer *stream, uint64_t world_id, uint16_t window);

// A CHUNK that answers the request for `key` with an empty chunk of `inner_key`.
void put_empty_chunk(struct buffer *stream, struct key key, struct key inner_key);

// A SHEET of an empty chunk, with one place and one road.
struct named_place;
void put_small_sheet(struct buffer *stream, struct key key, const struct named_place *place);
