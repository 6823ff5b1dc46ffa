// Fetches a world's pack from its server: first its head, and then the entries that the built-in
// pack lacks. What has come outlasts a connection, so that a large pack gets through a bad link.
#pragma once

#include "common/assets/world_pack.h"
#include "common/protocol.h"

// Starts zeroed.
struct pack_download {
    uint64_t hash;
    size_t head_size;
    struct buffer new_head; // what this connection has brought of the head
    struct buffer head;     // as the server has it, for which the rest was laid out
    struct buffer bytes;    // the pack, with room for what is to come
    struct buffer gaps;     // where that is
    size_t next_gap, end_of_asked, bytes_left;
};

// For each connection. Both put any READ_PACK that is due in `output`.
void download_start(struct pack_download *download, const struct welcome *welcome,
                    struct buffer *output);
// Takes any PACK_DATA. *pack is the caller's once it is whole, and NULL until then.
bool download_take(struct pack_download *download, const struct pack_data *data,
                   struct buffer *output, struct world_pack **pack, struct error *error);

void download_free(struct pack_download *download);
