// For the project's own programs, which take chunks and models in compact form, not as triangles.
#pragma once

#include "client/lib/sprawl.h"
#include "common/assets/world_pack.h"
#include "common/chunk.h"

const struct chunk *compact_chunk(const sprawl_chunk *chunk);

// That of the polled chunks, as in the status. It lasts until the next poll or status.
const struct world_pack *compact_pack(const sprawl_client *client);

// What a query has hit.
const struct material_info *compact_material(const sprawl_client *client, uint32_t material);

// As sprawl_use_assets.
bool compact_use_assets(sprawl_client *client, const struct assets *assets);

// The chunk that holds a place, or else the nearest one.
struct key key_nearest(int32_t level, double x, double z);

// Asks for a valid key's sheet, ahead of all that were asked for before. NULL until it has come. It
// lasts until the next call of either of these.
const struct map_sheet *compact_sheet(sprawl_client *client, struct key key);
void compact_forget_sheets(sprawl_client *client);
