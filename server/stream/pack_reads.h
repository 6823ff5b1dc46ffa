// The parts of the world's pack that one client has asked for. All clients are sent the same
// bytes, a batch at a time, so a download takes no memory but this list.
#pragma once

#include "common/assets/pack.h"
#include "common/protocol.h"

// Starts zeroed.
struct pack_reads {
    struct buffer ranges; // of struct pack_range
};

// An error says how the client broke the protocol. The list fails if memory ran out.
bool pack_reads_add(struct pack_reads *reads, const struct pack *pack, struct range_list ranges,
                    struct error *error);

// Appends PACK_DATA until the output holds `batch` bytes. True if there is more.
bool pack_reads_answer(struct pack_reads *reads, const struct pack *pack, struct buffer *output,
                       size_t batch);
