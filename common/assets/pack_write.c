#include <stdlib.h>
#include <string.h>

#include <xxhash.h>
#include <zstd.h>

#include "common/assets/pack_format.h"

enum { ZSTD_LEVEL = 9 };

struct pack_writer {
    struct buffer table, frames;
};

static void put_entry(struct pack_writer *writer, const char *name, struct pack_entry entry,
                      const void *content) {
    assert(strlen(name) < ENTRY_NAME_BYTES);
    size_t size = content_size(&entry), room = ZSTD_compressBound(size);
    memcpy(entry.name, name, strlen(name) + 1);
    entry.hash = XXH3_64bits(content, size);
    buffer_put(&writer->table, &entry, sizeof entry);

    void *frame = malloc(room);
    size_t length = frame ? ZSTD_compress(frame, room, content, size, ZSTD_LEVEL) : 0;
    writer->frames.failed |= !frame || ZSTD_isError(length);
    if (!writer->frames.failed) {
        buffer_put_uint(&writer->frames, length, 4);
        buffer_put(&writer->frames, frame, length);
    }
    free(frame);
}

static void put_image(struct pack_writer *writer, enum entry_kind kind, const char *name,
                      const struct image *image) {
    struct pack_entry entry = {.kind = kind, .counts = {image->width, image->height}};
    if (image->rgba)
        put_entry(writer, name, entry, image->rgba);
}

static void put_model(struct pack_writer *writer, enum entry_kind kind, const char *name,
                      const struct model_mesh *mesh) {
    if (!mesh->vertices)
        return;
    struct pack_entry entry = {.kind = kind, .counts = {mesh->vertex_count, mesh->index_count}};
    struct buffer content = {0};
    buffer_put(&content, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
    buffer_put(&content, mesh->indices, mesh->index_count * sizeof *mesh->indices);
    writer->frames.failed |= content.failed;
    if (!content.failed)
        put_entry(writer, name, entry, content.bytes);
    buffer_free(&content);
}

uint64_t pack_write(const struct assets *assets, struct buffer *pack) {
    struct pack_writer writer = {0};
    for (int model = 0; model < MODEL_COUNT; model++) {
        put_model(&writer, ENTRY_MODEL, model_file_name(model), &assets->models[model]);
        put_model(&writer, ENTRY_FAR_MODEL, model_file_name(model), &assets->far_models[model]);
    }
    for (int effect = 0; effect < EFFECT_COUNT; effect++)
        put_image(&writer, ENTRY_EFFECT, effect_names[effect], &assets->effects[effect]);
    for (int i = 0; i < MATERIAL_COUNT; i++)
        put_image(&writer, ENTRY_TEXTURE, material_info[i].name, &assets->textures[i]);

    uint64_t hash = XXH3_64bits(writer.table.bytes, writer.table.size);
    pack->failed |= writer.table.failed || writer.frames.failed;
    buffer_put(pack, PACK_MAGIC, sizeof PACK_MAGIC);
    buffer_put_uint(pack, PACK_VERSION, 4);
    buffer_put_uint(pack, writer.table.size / sizeof(struct pack_entry), 4);
    buffer_put_uint(pack, hash, 8);
    buffer_put(pack, writer.table.bytes, writer.table.size);
    buffer_put(pack, writer.frames.bytes, writer.frames.size);
    buffer_free(&writer.table);
    buffer_free(&writer.frames);
    return hash;
}
