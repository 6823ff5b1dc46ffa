// What the writer and the reader of packs agree on.
#pragma once

#include <assert.h>

#include "common/assets/pack.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && sizeof(struct model_vertex) == 36,
              "a pack holds vertices and indices as they lie in memory");

static const char PACK_MAGIC[8] = "SPRAWLPK";
enum {
    PACK_HEADER_BYTES = sizeof PACK_MAGIC + 4 + 4 + 8,
    ENTRY_NAME_BYTES = 32,
    MAX_ENTRIES = 4096
};

enum entry_kind { ENTRY_TEXTURE, ENTRY_EFFECT, ENTRY_MODEL, ENTRY_FAR_MODEL };

// A row of the table, as it is stored. It says nothing of compression, so the table's hash does not
// change with zstd's version.
struct pack_entry {
    char name[ENTRY_NAME_BYTES];
    uint32_t kind;
    uint32_t counts[2]; // a picture's width and height, or a model's vertices and indices
    uint32_t zero;
    uint64_t hash; // of the content
};

static_assert(sizeof(struct pack_entry) == 56, "a row has no padding");

static inline size_t content_size(const struct pack_entry *entry) {
    if (entry->kind < ENTRY_MODEL)
        return 4 * (size_t)entry->counts[0] * entry->counts[1];
    return entry->counts[0] * sizeof(struct model_vertex) + entry->counts[1] * sizeof(uint16_t);
}
