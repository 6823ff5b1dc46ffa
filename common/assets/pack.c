// The container: a header, a table, and a zstd frame for each row.
#include "common/assets/pack.h"

#include <assert.h>
#include <string.h>

#include <xxhash.h>
#include <zstd.h>

#include "common/basics.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && sizeof(struct model_vertex) == 36 &&
                  sizeof(struct pack_entry) == 24,
              "a pack holds rows, vertices and indices as they lie in memory");

static const char MAGIC[8] = "SPRAWLPK";
enum { SIZE_BYTES = 4, ZSTD_LEVEL = 9, MAX_TEXT_BYTES = 4 << 20 };

// An entry's size is `each[0] * counts[0] + each[1] * counts[1]`, or a picture's pixels.
static const struct entry_rule {
    const char *noun;
    uint32_t most[2];
    size_t each[2], pixel;
} rules[ENTRY_KINDS] = {
    [ENTRY_CATALOGUE] = {"catalogue", {MAX_TEXT_BYTES, 1}, .pixel = 1},
    [ENTRY_TEXTURE] = {"texture", {MAX_TEXTURE_PIXELS, MAX_TEXTURE_PIXELS}, .pixel = 4},
    [ENTRY_EFFECT] = {"effect", {MAX_IMAGE_PIXELS, MAX_IMAGE_PIXELS}, .pixel = 4},
    [ENTRY_MODEL] = {"model",
                     {MAX_MODEL_VERTICES, 3 * MAX_MODEL_TRIANGLES},
                     .each = {sizeof(struct model_vertex), sizeof(uint16_t)}},
    [ENTRY_FAR_MODEL] = {"far model",
                         {MAX_MODEL_VERTICES, 3 * MAX_MODEL_TRIANGLES},
                         .each = {sizeof(struct model_vertex), sizeof(uint16_t)}},
    [ENTRY_RECIPE] = {"recipe", {MAX_TEXT_BYTES, 1}, .pixel = 1},
    [ENTRY_HEIGHTS] = {"heightmap", {MAX_IMAGE_PIXELS, MAX_IMAGE_PIXELS}, .pixel = 2},
};

size_t pack_content_size(const struct pack_entry *entry) {
    const struct entry_rule *rule = &rules[entry->kind];
    return rule->pixel * entry->counts[0] * entry->counts[1] + rule->each[0] * entry->counts[0] +
           rule->each[1] * entry->counts[1];
}

size_t pack_head_size(uint32_t count) {
    return PACK_HEADER_BYTES + count * (sizeof(struct pack_entry) + SIZE_BYTES);
}

static size_t place_of_size(uint32_t count, uint32_t index) {
    return PACK_HEADER_BYTES + count * sizeof(struct pack_entry) + (size_t)index * SIZE_BYTES;
}

void pack_resize_entry(uint8_t *head, uint32_t count, uint32_t index, size_t size) {
    memcpy(head + place_of_size(count, index), &size, SIZE_BYTES);
}

bool pack_has_magic(const uint8_t *bytes, size_t size) {
    return size >= sizeof MAGIC && memcmp(bytes, MAGIC, sizeof MAGIC) == 0;
}

bool pack_next(const struct pack *pack, struct pack_item *item) {
    item->index += item->offset != 0;
    item->offset = item->offset ? item->offset + item->size : pack_head_size(pack->count);
    if (item->index == pack->count)
        return false;

    const uint8_t *table = pack->bytes + PACK_HEADER_BYTES;
    uint32_t size;
    memcpy(&item->entry, table + item->index * sizeof item->entry, sizeof item->entry);
    memcpy(&size, pack->bytes + place_of_size(pack->count, item->index), SIZE_BYTES);
    item->size = size;
    return true;
}

static bool is_within_limits(const struct pack_entry *entry) {
    const uint32_t *most = rules[entry->kind].most;
    return entry->counts[0] >= 1 && entry->counts[0] <= most[0] && entry->counts[1] >= 1 &&
           entry->counts[1] <= most[1];
}

// Entries of kinds that are unknown are never decoded.
static bool measure(struct pack *pack, struct error *error) {
    uint64_t stored = pack_head_size(pack->count), decoded = 0;
    for (struct pack_item item = {0}; pack_next(pack, &item);) {
        bool is_known = item.entry.kind < ENTRY_KINDS;
        if (is_known && !is_within_limits(&item.entry))
            return FAIL(error, "the pack's %s %u has a size that is not allowed",
                        rules[item.entry.kind].noun, item.entry.number);
        stored += item.size;
        decoded += is_known ? pack_content_size(&item.entry) : 0;
        if (MAX(stored, decoded) > (uint64_t)MAX_PACK_MIB << 20)
            return FAIL(error, "the pack holds more than %d MiB", MAX_PACK_MIB);
    }
    pack->size = (size_t)stored;
    pack->decoded_size = (size_t)decoded;
    return true;
}

bool pack_open_head(const uint8_t *bytes, size_t size, struct pack *pack, struct error *error) {
    if (size < PACK_HEADER_BYTES || !pack_has_magic(bytes, size))
        return FAIL(error, "this is not a pack; make one with `sprawl pack`");
    struct reader header = {bytes + sizeof MAGIC, size - sizeof MAGIC, false};
    uint32_t version = (uint32_t)reader_take_uint(&header, 4);
    if (version != PACK_VERSION)
        return FAIL(error, "the pack is of version %u, and this Sprawl reads version %d", version,
                    PACK_VERSION);

    *pack = (struct pack){bytes, .count = (uint32_t)reader_take_uint(&header, 4)};
    pack->hash = reader_take_uint(&header, 8);
    if (pack->count > MAX_PACK_ENTRIES)
        return FAIL(error, "the pack has more than %d entries", MAX_PACK_ENTRIES);
    if (size < pack_head_size(pack->count) ||
        XXH3_64bits(header.next, pack->count * sizeof(struct pack_entry)) != pack->hash)
        return FAIL(error, "the pack is damaged or cut short");
    return measure(pack, error);
}

bool pack_open(const uint8_t *bytes, size_t size, struct pack *pack, struct error *error) {
    return pack_open_head(bytes, size, pack, error) &&
           (pack->size == size || FAIL(error, "the pack is damaged or cut short"));
}

bool pack_find(const struct pack *pack, enum entry_kind kind, uint32_t number,
               struct pack_item *item) {
    for (*item = (struct pack_item){0}; pack_next(pack, item);)
        if (item->entry.kind == kind && item->entry.number == number)
            return true;
    return false;
}

bool pack_find_content(const struct pack *pack, const struct pack_entry *like,
                       struct pack_item *item) {
    for (*item = (struct pack_item){0}; pack_next(pack, item);)
        if (item->entry.hash == like->hash && item->entry.counts[0] == like->counts[0] &&
            item->entry.counts[1] == like->counts[1])
            return true;
    return false;
}

void *pack_take(const struct pack *pack, enum entry_kind kind, uint32_t number,
                struct pack_entry *entry, struct error *error) {
    struct pack_item item;
    if (!pack_find(pack, kind, number, &item)) {
        error_set(error, "the pack lacks %s %u", rules[kind].noun, number);
        return NULL;
    }
    *entry = item.entry;

    size_t size = pack_content_size(entry);
    uint8_t *content = malloc(size + 1);
    ZSTD_DCtx *zstd = ZSTD_createDCtx();
    bool read = content && zstd
                    ? (ZSTD_decompressDCtx(zstd, content, size, pack->bytes + item.offset,
                                           item.size) == size &&
                       XXH3_64bits(content, size) == entry->hash) ||
                          FAIL(error, "the pack's %s %u is damaged", rules[kind].noun, number)
                    : FAIL(error, OUT_OF_MEMORY);
    ZSTD_freeDCtx(zstd);
    if (!read) {
        free(content);
        return NULL;
    }
    content[size] = 0;
    return content;
}

static void compress(struct buffer *frames, const void *content, size_t size) {
    size_t room = ZSTD_compressBound(size);
    void *frame = buffer_extend(frames, room);
    size_t length = frame ? ZSTD_compress(frame, room, content, size, ZSTD_LEVEL) : 0;
    frames->failed |= ZSTD_isError(length);
    if (!frames->failed)
        frames->size -= room - length;
}

void pack_put(struct pack_writer *writer, struct pack_entry entry, const void *content) {
    size_t size = pack_content_size(&entry), start = writer->frames.size;
    entry.hash = XXH3_64bits(content, size);
    buffer_put(&writer->table, &entry, sizeof entry);

    struct pack_item same;
    if (writer->base && pack_find_content(writer->base, &entry, &same))
        buffer_put(&writer->frames, writer->base->bytes + same.offset, same.size);
    else
        compress(&writer->frames, content, size);
    buffer_put_uint(&writer->sizes, writer->frames.size - start, SIZE_BYTES);
}

uint64_t pack_finish(struct pack_writer *writer, struct buffer *pack) {
    uint64_t hash = XXH3_64bits(writer->table.bytes, writer->table.size);
    buffer_put(pack, MAGIC, sizeof MAGIC);
    buffer_put_uint(pack, PACK_VERSION, 4);
    buffer_put_uint(pack, writer->table.size / sizeof(struct pack_entry), 4);
    buffer_put_uint(pack, hash, 8);

    struct buffer *parts[] = {&writer->table, &writer->sizes, &writer->frames};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        pack->failed |= parts[i]->failed;
        buffer_put(pack, parts[i]->bytes, parts[i]->size);
        buffer_free(parts[i]);
    }
    return hash;
}
