// Ribbons and pads on the wire.
#pragma once

#include "common/codec/format.h"

// Room for the most that a chunk has.
struct works_arrays {
    struct cross_section sections[MAX_CROSS_SECTIONS];
    struct ribbon ribbons[MAX_RIBBONS];
    struct station stations[MAX_STATIONS];
    struct pad pads[MAX_PADS];
    struct pad_corner corners[MAX_PAD_CORNERS];
};

void pack_works(const struct works *works, struct packed_chunk *packed);
struct works unpack_works(struct reader *reader, struct works_arrays *arrays);

// A part of chunk_check, once the bounds are known to be good.
bool check_works(const struct chunk *chunk, struct error *error);
