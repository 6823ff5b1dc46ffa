// Textures, effects and models, to and from a pack's entries.
#include <math.h>
#include <string.h>

#include "common/assets/pack.h"
#include "common/basics.h"

static void put_image(struct pack_writer *writer, enum entry_kind kind, uint32_t number,
                      const struct image *image) {
    if (image->rgba)
        pack_put(writer, (struct pack_entry){kind, number, .counts = {image->width, image->height}},
                 image->rgba);
}

static void put_model(struct pack_writer *writer, enum entry_kind kind, uint32_t number,
                      const struct model_mesh *mesh) {
    if (!mesh->vertices)
        return;
    struct pack_entry entry = {kind, number, .counts = {mesh->vertex_count, mesh->index_count}};
    struct buffer content = {0};
    buffer_put(&content, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
    buffer_put(&content, mesh->indices, mesh->index_count * sizeof *mesh->indices);
    writer->frames.failed |= content.failed;
    if (!content.failed)
        pack_put(writer, entry, content.bytes);
    buffer_free(&content);
}

void pack_put_assets(struct pack_writer *writer, const struct assets *assets) {
    pack_put_catalogue(writer, &assets->catalogue);
    for (uint32_t model = 0; model < assets->catalogue.model_count; model++) {
        put_model(writer, ENTRY_MODEL, model, &assets->models[model]);
        put_model(writer, ENTRY_FAR_MODEL, model, &assets->far_models[model]);
    }
    for (uint32_t effect = 0; effect < EFFECT_COUNT; effect++)
        put_image(writer, ENTRY_EFFECT, effect, &assets->effects[effect]);
    for (uint32_t texture = 0; texture < assets->catalogue.texture_count; texture++)
        put_image(writer, ENTRY_TEXTURE, texture, &assets->textures[texture]);
}

uint64_t pack_write(const struct assets *assets, const struct pack *base, struct buffer *pack) {
    struct pack_writer writer = {.base = base};
    pack_put_assets(&writer, assets);
    return pack_finish(&writer, pack);
}

static bool take_image(const struct pack *pack, enum entry_kind kind, uint32_t number,
                       struct image *image, struct error *error) {
    struct pack_entry entry;
    image->rgba = pack_take(pack, kind, number, &entry, error);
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

static bool take_model(const struct pack *pack, enum entry_kind kind, uint32_t number,
                       struct model_mesh *mesh, struct error *error) {
    struct pack_entry entry;
    struct model_vertex *vertices = pack_take(pack, kind, number, &entry, error);
    if (!vertices)
        return false;

    struct model_mesh stored = {vertices, (uint16_t *)(vertices + entry.counts[0]),
                                .vertex_count = entry.counts[0], .index_count = entry.counts[1]};
    model_mesh_measure(&stored);
    bool taken = is_drawable(&stored) ? model_mesh_copy(&stored, mesh) || FAIL(error, OUT_OF_MEMORY)
                                      : FAIL(error, "the pack's model %u is no valid mesh", number);
    free(vertices);
    return taken;
}

static bool take_models(const struct pack *pack, struct assets *assets, struct error *error) {
    for (uint32_t model = 0; model < assets->catalogue.model_count; model++) {
        bool has_far = pack_find(pack, ENTRY_FAR_MODEL, model, &(struct pack_item){0});
        if (!take_model(pack, ENTRY_MODEL, model, &assets->models[model], error) ||
            (has_far &&
             !take_model(pack, ENTRY_FAR_MODEL, model, &assets->far_models[model], error)))
            return false;
    }
    return true;
}

static bool take_pictures(const struct pack *pack, struct assets *assets, struct error *error) {
    for (uint32_t effect = 0; effect < EFFECT_COUNT; effect++)
        if (!take_image(pack, ENTRY_EFFECT, effect, &assets->effects[effect], error))
            return false;

    for (uint32_t texture = 0; texture < assets->catalogue.texture_count; texture++) {
        struct image *image = &assets->textures[texture];
        if (!assets->catalogue.textures[texture].name[0])
            continue;
        if (!take_image(pack, ENTRY_TEXTURE, texture, image, error))
            return false;
        if (image->width != image->height)
            return FAIL(error, "the pack's texture %u is not square", texture);
    }
    assets_average(assets);
    return true;
}

struct assets *pack_read(const struct pack *pack, struct error *error) {
    struct assets *assets = calloc(1, sizeof *assets);
    if ((assets || FAIL(error, OUT_OF_MEMORY)) &&
        pack_read_catalogue(pack, &assets->catalogue, error) && take_models(pack, assets, error) &&
        take_pictures(pack, assets, error))
        return assets;
    assets_free(assets);
    return NULL;
}

bool pack_read_model(const struct pack *pack, int model, struct model_mesh *mesh,
                     struct error *error) {
    return take_model(pack, ENTRY_MODEL, model, mesh, error);
}
