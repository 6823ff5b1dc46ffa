// Lists of 64-bit masks that are mostly zero, as the changes from one row of cells to the next are.
// Only the span that holds anything is sent, and of that only the bytes that are not zero.
#pragma once

#include "common/codec/surface.h"

enum { MOST_MASKS = 1 + SLAB_LAYERS + 1 };

// Sends how `masks` differ from `expected`. It writes at each plane's cursor, and moves it on.
void pack_masks(const uint64_t *masks, const uint64_t *expected, int count, uint8_t *out[PLANES]);

// Turns the masks that were expected into those that were sent.
void unpack_masks(struct reader in[PLANES], uint64_t *masks, int count);

// The same for a "chain", in which each mask is expected to be like the one before, and the first
// to be `first`.
void pack_chain(const uint64_t *masks, uint64_t first, int count, uint8_t *out[PLANES]);
void unpack_chain(struct reader in[PLANES], uint64_t *masks, uint64_t first, int count);
