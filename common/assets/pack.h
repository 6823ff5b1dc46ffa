// A pack is a whole set of assets in one file: decoded, checked, and named by its hash. Reading one
// takes no PNG or OBJ parser. docs/pack-format.md is the specification.
#pragma once

#include "common/assets.h"
#include "common/buffer.h"

enum { PACK_VERSION = 1, MAX_PACK_MIB = 1024 };

// Appends the pack and returns its hash, which depends on the assets alone.
uint64_t pack_write(const struct assets *assets, struct buffer *pack);

// These take any bytes. What they give is safe to draw; an error leaves nothing to free.
struct assets *pack_read(const uint8_t *bytes, size_t size, struct error *error);
bool pack_read_model(const uint8_t *bytes, size_t size, enum model model, struct model_mesh *mesh,
                     struct error *error);

// Of a pack that has been read.
uint64_t pack_hash(const uint8_t *bytes, size_t size);
