// A pack is a whole set of assets in one file: decoded, checked, and named by its hash. Reading one
// takes no PNG or OBJ parser. docs/pack-format.md is the specification.
#pragma once

#include "common/assets.h"

enum {
    PACK_VERSION = 1,
    PACK_HEADER_BYTES = 24,
    MAX_PACK_ENTRIES = 4096,
    MAX_PACK_MIB = 1024, // as a file, and decoded
};

enum entry_kind {
    ENTRY_CATALOGUE,
    ENTRY_TEXTURE,
    ENTRY_EFFECT,
    ENTRY_MODEL,
    ENTRY_FAR_MODEL,
    ENTRY_RECIPE,
    ENTRY_HEIGHTS,
    ENTRY_KINDS,
};

// A row of the table, as it is stored. It says nothing of compression, so the table's hash does not
// change with zstd's version.
struct pack_entry {
    uint32_t kind, number;
    uint32_t counts[2]; // a picture's width and height, a model's vertices and indices, or bytes
    uint64_t hash;      // of the content
};

// A view of borrowed bytes, whose table is intact and within the limits.
struct pack {
    const uint8_t *bytes;
    size_t size, decoded_size;
    uint64_t hash;
    uint32_t count;
};

// An entry, and where its compressed content lies in the pack.
struct pack_item {
    struct pack_entry entry;
    uint32_t index;
    size_t offset, size;
};

// The head is the header, the table and the contents' sizes.
size_t pack_head_size(uint32_t count);

// Changes the size that a head gives to an entry's compressed content.
void pack_resize_entry(uint8_t *head, uint32_t count, uint32_t index, size_t size);

// Whether a file that starts so is meant to be a pack.
bool pack_has_magic(const uint8_t *bytes, size_t size);

// These take any bytes. The first reads the head alone, and gives the size of the whole.
bool pack_open_head(const uint8_t *bytes, size_t size, struct pack *pack, struct error *error);
bool pack_open(const uint8_t *bytes, size_t size, struct pack *pack, struct error *error);

// Steps from a zeroed item through all. False after the last.
bool pack_next(const struct pack *pack, struct pack_item *item);
// False if there is none. The second takes any entry whose content is the same.
bool pack_find(const struct pack *pack, enum entry_kind kind, uint32_t number,
               struct pack_item *item);
bool pack_find_content(const struct pack *pack, const struct pack_entry *like,
                       struct pack_item *item);

size_t pack_content_size(const struct pack_entry *entry);
// An entry's content, checked against its hash and followed by a zero. The caller frees it.
void *pack_take(const struct pack *pack, enum entry_kind kind, uint32_t number,
                struct pack_entry *entry, struct error *error);

// What these give is safe to draw; an error leaves nothing to free.
struct assets *pack_read(const struct pack *pack, struct error *error);
bool pack_read_model(const struct pack *pack, int model, struct model_mesh *mesh,
                     struct error *error);
bool pack_read_catalogue(const struct pack *pack, struct catalogue *catalogue, struct error *error);

// That of assets/, which the binaries hold.
struct pack pack_built_in(void);
extern const uint64_t built_in_pack_hash;

// Starts zeroed but for `base`: what that holds already is copied, and not compressed again.
struct pack_writer {
    const struct pack *base; // or NULL
    struct buffer table, sizes, frames;
};

void pack_put(struct pack_writer *writer, struct pack_entry entry, const void *content);
void pack_put_catalogue(struct pack_writer *writer, const struct catalogue *catalogue);
void pack_put_assets(struct pack_writer *writer, const struct assets *assets);
// Appends the pack, frees the writer's memory, and returns the hash.
uint64_t pack_finish(struct pack_writer *writer, struct buffer *pack);

// A pack of these assets alone.
uint64_t pack_write(const struct assets *assets, const struct pack *base, struct buffer *pack);
