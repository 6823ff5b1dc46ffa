// For the project's own programs, which take chunks and models in compact form, not as triangles.
#pragma once

#include "client/lib/sprawl.h"
#include "common/assets.h"
#include "common/chunk.h"

const struct chunk *compact_chunk(const sprawl_chunk *chunk);

// As sprawl_use_assets.
bool compact_use_assets(sprawl_client *client, const struct assets *assets);
