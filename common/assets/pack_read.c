#include <math.h>
#include <string.h>

#include <xxhash.h>
#include <zstd.h>

#include "common/assets/image.h"
#include "common/assets/pack_format.h"
#include "common/basics.h"

// A pack whose table is intact, and whose frames all lie inside it.
struct open_pack {
    struct reader table, frames;
};

static struct reader take_frame(struct reader *frames) {
    size_t size = (uint32_t)reader_take_uint(frames, 4);
    return (struct reader){reader_take(frames, size), size, false};
}

static bool open_pack(const uint8_t *bytes, size_t size, struct open_pack *pack,
                      struct error *error) {
    if (size < PACK_HEADER_BYTES || memcmp(bytes, PACK_MAGIC, sizeof PACK_MAGIC) != 0)
        return FAIL(error, "this is not a pack; make one with `sprawl pack`");
    struct reader input = {bytes + sizeof PACK_MAGIC, size - sizeof PACK_MAGIC, false};
    uint32_t version = (uint32_t)reader_take_uint(&input, 4);
    if (version != PACK_VERSION)
        return FAIL(error, "the pack is of version %u, and this Sprawl reads version %d", version,
                    PACK_VERSION);
    size_t count = (uint32_t)reader_take_uint(&input, 4);
    if (count > MAX_ENTRIES)
        return FAIL(error, "the pack has more than %d entries", MAX_ENTRIES);

    uint64_t hash = reader_take_uint(&input, 8);
    size_t table_size = count * sizeof(struct pack_entry);
    pack->table = (struct reader){reader_take(&input, table_size), table_size, false};
    pack->frames = input;
    for (size_t i = 0; i < count; i++)
        take_frame(&input);
    return (!input.failed && !input.left && XXH3_64bits(pack->table.next, table_size) == hash) ||
           FAIL(error, "the pack is damaged or cut short");
}

uint64_t pack_hash(const uint8_t *bytes, size_t size) {
    struct reader header = {bytes, size, false};
    reader_take(&header, PACK_HEADER_BYTES - 8);
    return reader_take_uint(&header, 8);
}

// False if there is no such entry.
static bool find_entry(struct open_pack pack, enum entry_kind kind, const char *name,
                       struct pack_entry *entry, struct reader *frame) {
    while (pack.table.left) {
        memcpy(entry, reader_take(&pack.table, sizeof *entry), sizeof *entry);
        *frame = take_frame(&pack.frames);
        if (entry->kind == kind && strncmp(entry->name, name, ENTRY_NAME_BYTES) == 0)
            return true;
    }
    return false;
}

static bool is_within_limits(const struct pack_entry *entry) {
    static const uint32_t most[][2] = {
        [ENTRY_TEXTURE] = {MAX_TEXTURE_PIXELS, MAX_TEXTURE_PIXELS},
        [ENTRY_EFFECT] = {MAX_IMAGE_PIXELS, MAX_IMAGE_PIXELS},
        [ENTRY_MODEL] = {MAX_MODEL_VERTICES, 3 * MAX_MODEL_TRIANGLES},
        [ENTRY_FAR_MODEL] = {MAX_MODEL_VERTICES, 3 * MAX_MODEL_TRIANGLES},
    };
    return entry->counts[0] >= 1 && entry->counts[0] <= most[entry->kind][0] &&
           entry->counts[1] >= 1 && entry->counts[1] <= most[entry->kind][1];
}

// The caller frees the content.
static void *take_content(struct open_pack pack, enum entry_kind kind, const char *name,
                          struct pack_entry *entry, struct error *error) {
    struct reader frame;
    if (!find_entry(pack, kind, name, entry, &frame) || !is_within_limits(entry)) {
        error_set(error, "the pack has no %s of a size that is allowed", name);
        return NULL;
    }

    size_t size = content_size(entry);
    void *content = malloc(size);
    ZSTD_DCtx *zstd = ZSTD_createDCtx();
    bool read = content && zstd
                    ? (ZSTD_decompressDCtx(zstd, content, size, frame.next, frame.left) == size &&
                       XXH3_64bits(content, size) == entry->hash) ||
                          FAIL(error, "the pack's %s is damaged", name)
                    : FAIL(error, OUT_OF_MEMORY);
    ZSTD_freeDCtx(zstd);
    if (read)
        return content;
    free(content);
    return NULL;
}

static bool take_image(struct open_pack pack, enum entry_kind kind, const char *name,
                       struct image *image, struct error *error) {
    struct pack_entry entry;
    image->rgba = take_content(pack, kind, name, &entry, error);
    if (!image->rgba)
        return false;
    image->width = (int)entry.counts[0];
    image->height = (int)entry.counts[1];
    return true;
}

// False of NaN too.
static bool are_within(const float *numbers, int count, float most) {
    for (int i = 0; i < count; i++)
        if (!(fabsf(numbers[i]) <= most))
            return false;
    return true;
}

static bool is_drawable(const struct model_mesh *mesh) {
    const float longest_normal = 1.001f, farthest_uv = MAX_MODEL_NUMBER + 1; // v is flipped
    bool drawable = mesh->index_count % 3 == 0;
    for (uint32_t i = 0; i < mesh->index_count; i++)
        drawable &= mesh->indices[i] < mesh->vertex_count;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const struct model_vertex *vertex = &mesh->vertices[i];
        drawable &= are_within(vertex->position, 3, MAX_MODEL_NUMBER) &&
                    are_within(vertex->normal, 3, longest_normal) &&
                    are_within(vertex->uv, 2, farthest_uv) && vertex->finish < FINISH_COUNT;
    }
    return drawable;
}

static bool take_model(struct open_pack pack, enum entry_kind kind, const char *name,
                       struct model_mesh *mesh, struct error *error) {
    struct pack_entry entry;
    struct model_vertex *vertices = take_content(pack, kind, name, &entry, error);
    if (!vertices)
        return false;
    *mesh = (struct model_mesh){vertices, .vertex_count = entry.counts[0],
                                .index_count = entry.counts[1]};

    size_t index_bytes = mesh->index_count * sizeof *mesh->indices;
    mesh->indices = malloc(index_bytes);
    if (mesh->indices)
        memcpy(mesh->indices, mesh->vertices + mesh->vertex_count, index_bytes);
    bool taken = mesh->indices
                     ? is_drawable(mesh) || FAIL(error, "the pack's %s is no valid mesh", name)
                     : FAIL(error, OUT_OF_MEMORY);
    if (taken)
        model_mesh_measure(mesh);
    else
        model_mesh_free(mesh);
    return taken;
}

static bool take_models(struct open_pack pack, struct assets *assets, struct error *error) {
    for (int model = 0; model < MODEL_COUNT; model++) {
        const char *name = model_file_name(model);
        bool has_far =
            find_entry(pack, ENTRY_FAR_MODEL, name, &(struct pack_entry){0}, &(struct reader){0});
        if (!take_model(pack, ENTRY_MODEL, name, &assets->models[model], error) ||
            (has_far &&
             !take_model(pack, ENTRY_FAR_MODEL, name, &assets->far_models[model], error)))
            return false;
    }
    return true;
}

static bool take_pictures(struct open_pack pack, struct assets *assets, struct error *error) {
    for (int effect = 0; effect < EFFECT_COUNT; effect++)
        if (!take_image(pack, ENTRY_EFFECT, effect_names[effect], &assets->effects[effect], error))
            return false;

    struct srgb_table srgb = srgb_table();
    int side = 0;
    for (int material = 0; material < MATERIAL_COUNT; material++) {
        const char *name = material_info[material].name;
        struct image *texture = &assets->textures[material];
        if (!name)
            continue;
        if (!take_image(pack, ENTRY_TEXTURE, name, texture, error))
            return false;
        side = side ? side : texture->width;
        if (texture->width != side || texture->height != side)
            return FAIL(error, "the pack's %s is not %d x %d pixels", name, side, side);
        image_average(texture, &srgb, assets->average[material]);
    }
    return true;
}

struct assets *pack_read(const uint8_t *bytes, size_t size, struct error *error) {
    struct open_pack pack;
    struct assets *assets = calloc(1, sizeof *assets);
    if ((assets || FAIL(error, OUT_OF_MEMORY)) && open_pack(bytes, size, &pack, error) &&
        take_models(pack, assets, error) && take_pictures(pack, assets, error))
        return assets;
    assets_free(assets);
    return NULL;
}

bool pack_read_model(const uint8_t *bytes, size_t size, enum model model, struct model_mesh *mesh,
                     struct error *error) {
    struct open_pack pack;
    return open_pack(bytes, size, &pack, error) &&
           take_model(pack, ENTRY_MODEL, model_file_name(model), mesh, error);
}
