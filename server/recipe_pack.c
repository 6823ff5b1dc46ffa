// In a pack's recipe, a heightmap's file is the number of its entry.
#include "server/recipe_pack.h"

#include <stdio.h>
#include <string.h>

#include "common/assets/manifest.h"
#include "common/basics.h"
#include "common/recipe/describe.h"
#include "server/world/recipe.h"

static bool take_heights(void *context, const char *path, struct recipe_heights *heights,
                         struct error *error) {
    const struct packed_recipe *packed = context;
    struct pack_entry entry;
    uint32_t number = (uint32_t)strtoul(basename(path), NULL, 10);
    const uint16_t *samples = pack_take(&packed->pack, ENTRY_HEIGHTS, number, &entry, error);
    if (samples)
        *heights =
            (struct recipe_heights){(int32_t)entry.counts[0], (int32_t)entry.counts[1], samples};
    return samples;
}

// Clients are sent neither the recipe nor its heightmaps.
static bool take_art(struct packed_recipe *packed, struct error *error) {
    struct assets *assets = pack_read(&packed->pack, error);
    bool taken = assets && world_pack_of(assets, &packed->pack, &packed->art, error);
    assets_free(assets);
    return taken;
}

static char *take_text(struct packed_recipe *packed, struct pack_entry *entry,
                       struct error *error) {
    if (!pack_open(packed->bytes.bytes, packed->bytes.size, &packed->pack, error))
        return NULL;
    if (!pack_find(&packed->pack, ENTRY_RECIPE, 0, &(struct pack_item){0})) {
        error_set(error, "this pack holds no recipe; make one with `sprawl pack --recipe`");
        return NULL;
    }
    return take_art(packed, error) ? pack_take(&packed->pack, ENTRY_RECIPE, 0, entry, error) : NULL;
}

bool packed_recipe_open(struct packed_recipe *packed, const char *path,
                        struct recipe_document *document, struct error *error) {
    struct pack_entry entry;
    char *text = take_text(packed, &entry, error);
    if (!text)
        return FAIL(error, "%s: %s", path_ending(path), error->text);

    document->source = (struct recipe_source){.read_heights = take_heights, .context = packed};
    bool added = recipe_add_text(document, path, text, pack_content_size(&entry), error);
    free(text);
    return added;
}

void packed_recipe_close(struct packed_recipe *packed) {
    buffer_free(&packed->bytes);
    world_pack_release(packed->art);
}

struct recipe_packer {
    struct pack_writer *writer;
    const struct recipe_source *source;
    uint32_t heights_count;
    struct error *error;
};

static bool put_heights(struct recipe_packer *packer, cJSON *file) {
    struct recipe_heights heights;
    if (!packer->source->read_heights(packer->source->context, file->valuestring, &heights,
                                      packer->error))
        return FAIL(packer->error, "%s: %s", path_ending(file->valuestring), packer->error->text);

    struct pack_entry entry = {ENTRY_HEIGHTS, packer->heights_count++,
                               .counts = {heights.width, heights.height}};
    pack_put(packer->writer, entry, heights.samples);
    free((void *)heights.samples);

    char number[sizeof "4294967295"];
    snprintf(number, sizeof number, "%u", entry.number);
    return cJSON_SetValuestring(file, number) || FAIL(packer->error, OUT_OF_MEMORY);
}

static bool put_files(struct recipe_packer *packer, const struct recipe_table *table,
                      const cJSON *object) {
    bool put = true;
    for (const struct recipe_key *key = table->keys; put && key->name; key++) {
        cJSON *value = (cJSON *)recipe_member(object, key->name);
        bool is_many = key->is_list || key->type == RECIPE_COLLECTION;
        for (cJSON *one = value && is_many ? value->child : value; put && one;
             one = is_many ? one->next : NULL)
            put = key->type == RECIPE_HEIGHTS ? put_heights(packer, one)
                                              : !key->table || put_files(packer, key->table, one);
    }
    return put;
}

bool pack_put_recipe(struct pack_writer *writer, const struct recipe_document *document,
                     struct error *error) {
    cJSON *whole = recipe_flatten(document, recipe_sections);
    if (!whole)
        return FAIL(error, OUT_OF_MEMORY);
    for (const struct recipe_key *key = catalogue_section.keys; key->name; key++)
        cJSON_DeleteItemFromObjectCaseSensitive(whole, key->name);

    struct recipe_packer packer = {writer, &document->source, .error = error};
    bool put = true;
    for (const struct recipe_table *const *section = recipe_sections; put && *section; section++)
        put = put_files(&packer, *section, whole);

    char *text = put ? cJSON_PrintUnformatted(whole) : NULL;
    size_t size = text ? strlen(text) : 0;
    put = put && (text || FAIL(error, OUT_OF_MEMORY)) &&
          (size <= MAX_RECIPE_BYTES || FAIL(error, "the whole recipe is too large for one file"));
    if (put)
        pack_put(writer, (struct pack_entry){ENTRY_RECIPE, .counts = {(uint32_t)size, 1}}, text);
    free(text);
    cJSON_Delete(whole);
    return put;
}
