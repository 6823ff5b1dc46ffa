// The catalogue, to and from its entry in a pack.
#include <string.h>

#include "common/assets/pack.h"
#include "common/basics.h"
#include "common/chunk.h"

// A number in a record: where it lies, its bytes there and in the pack, and what it may be.
struct catalogue_field {
    size_t offset, size, stored_size;
    int32_t least, most;
};

#define FIELD(type, member, stored_size, least, most) \
    { offsetof(struct type, member), sizeof(((struct type *)0)->member), stored_size, least, most }
#define FLAG(type, member) FIELD(type, member, 1, 0, 1)
#define LENGTH(member) FIELD(model_info, member, 2, -LONGEST, LONGEST)

enum { LONGEST = 2 * MAX_MODEL_METRES * FINE_PER_METRE };

static const struct catalogue_field MATERIAL_FIELDS[] = {
    FIELD(material_info, texture, 2, 0, MAX_TEXTURES - 1),
    FIELD(material_info, label, 1, LABEL_SKY, LABEL_COUNT - 1),
    FLAG(material_info, solid),
    FLAG(material_info, tinted),
    FLAG(material_info, lamplit),
    FLAG(material_info, lagoon),
    FLAG(material_info, block),
    FLAG(material_info, of_model),
};

static const struct catalogue_field MODEL_FIELDS[] = {
    FIELD(model_info, material, 2, BLOCK_NUMBERS, MAX_MATERIALS - 1),
    FIELD(model_info, light, 1, 0, LIGHT_KINDS - 1),
    // clang-format off
    LENGTH(light_at[0]), LENGTH(light_at[1]), LENGTH(light_at[2]),
    LENGTH(min[0]), LENGTH(min[1]), LENGTH(min[2]),
    LENGTH(max[0]), LENGTH(max[1]), LENGTH(max[2]), LENGTH(reach),
    // clang-format on
    FIELD(model_info, glow, 1, 0, FULL_GLOW),
    FLAG(model_info, painted),
    FLAG(model_info, aloft),
};

static const struct catalogue_field TEXTURE_FIELDS[] = {
    FIELD(texture_info, tile, 1, NO_TILE, ATLAS_TILES - 1),
};

// One of the catalogue's arrays. A record that has a name starts with it.
struct catalogue_list {
    size_t count_offset, offset, record_size;
    uint32_t most;
    bool is_named;
    const struct catalogue_field *fields, *fields_end;
};

#define LIST(noun, most, is_named, fields)                                                  \
    {                                                                                       \
        offsetof(struct catalogue, noun##_count), offsetof(struct catalogue, noun##s),      \
            sizeof(struct noun##_info), most, is_named, fields, (fields) + COUNT_OF(fields) \
    }

static const struct catalogue_list LISTS[] = {
    LIST(material, MAX_MATERIALS, true, MATERIAL_FIELDS),
    LIST(model, MAX_MODELS, false, MODEL_FIELDS),
    LIST(texture, MAX_TEXTURES, true, TEXTURE_FIELDS),
};

// Both memory and the pack are little-endian, so a number's first bytes are its lowest.
static void put_list(struct buffer *content, const struct catalogue_list *list,
                     const uint8_t *catalogue) {
    uint32_t count;
    memcpy(&count, catalogue + list->count_offset, sizeof count);
    buffer_put_uint(content, count, 2);
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *record = catalogue + list->offset + i * list->record_size;
        buffer_put(content, record, list->is_named ? CATALOGUE_NAME_BYTES : 0);
        for (const struct catalogue_field *field = list->fields; field < list->fields_end; field++)
            buffer_put(content, record + field->offset, field->stored_size);
    }
}

void pack_put_catalogue(struct pack_writer *writer, const struct catalogue *catalogue) {
    struct buffer content = {0};
    for (size_t i = 0; i < COUNT_OF(LISTS); i++)
        put_list(&content, &LISTS[i], (const uint8_t *)catalogue);

    struct pack_entry entry = {ENTRY_CATALOGUE, .counts = {(uint32_t)content.size, 1}};
    writer->frames.failed |= content.failed;
    if (!content.failed)
        pack_put(writer, entry, content.bytes);
    buffer_free(&content);
}

static bool take_name(struct reader *content, char *name) {
    const char *stored = (const char *)reader_take(content, CATALOGUE_NAME_BYTES);
    if (!stored || stored[CATALOGUE_NAME_BYTES - 1] || (stored[0] && !is_catalogue_name(stored)))
        return false;
    memcpy(name, stored, strlen(stored) + 1);
    return true;
}

static bool take_field(struct reader *content, const struct catalogue_field *field,
                       uint8_t *record) {
    uint64_t bits = reader_take_uint(content, field->stored_size);
    int32_t value = field->stored_size == 1 ? (int8_t)bits : (int16_t)bits;
    if (value < field->least || value > field->most)
        return false;
    memcpy(record + field->offset, &value, field->size);
    return true;
}

static bool take_list(struct reader *content, const struct catalogue_list *list,
                      uint8_t *catalogue) {
    uint32_t count = (uint32_t)reader_take_uint(content, 2);
    if (count > list->most)
        return false;
    memcpy(catalogue + list->count_offset, &count, sizeof count);

    for (uint32_t i = 0; i < count; i++) {
        uint8_t *record = catalogue + list->offset + i * list->record_size;
        if (list->is_named && !take_name(content, (char *)record))
            return false;
        for (const struct catalogue_field *field = list->fields; field < list->fields_end; field++)
            if (!take_field(content, field, record))
                return false;
    }
    return true;
}

static bool is_sound(const struct catalogue *catalogue, uint32_t material) {
    const struct material_info *info = &catalogue->materials[material];
    if (!info->name[0])
        return !info->block && !info->texture;
    return material != MATERIAL_AIR && catalogue->textures[info->texture].name[0] &&
           (material < BLOCK_NUMBERS ? info->texture == material : !info->block);
}

// Every number leads somewhere, and those that code uses are there.
static bool holds_together(const struct catalogue *catalogue) {
    bool holds = catalogue->model_count >= KNOWN_MODELS;
    for (uint32_t material = 0; material < catalogue->material_count; material++)
        holds &= is_sound(catalogue, material);
    for (uint32_t material = 0; material < KNOWN_MATERIALS; material++)
        holds &= !known_materials[material] || catalogue_has_material(catalogue, material);
    for (uint32_t model = 0; model < catalogue->model_count; model++)
        holds &= catalogue_has_material(catalogue, catalogue->models[model].material);
    return holds;
}

bool pack_read_catalogue(const struct pack *pack, struct catalogue *catalogue,
                         struct error *error) {
    struct pack_entry entry;
    uint8_t *bytes = pack_take(pack, ENTRY_CATALOGUE, 0, &entry, error);
    if (!bytes)
        return false;

    struct reader content = {bytes, pack_content_size(&entry), false};
    memset(catalogue, 0, sizeof *catalogue);
    bool taken = true;
    for (size_t i = 0; taken && i < COUNT_OF(LISTS); i++)
        taken = take_list(&content, &LISTS[i], (uint8_t *)catalogue);
    free(bytes);
    return (taken && !content.failed && !content.left && holds_together(catalogue)) ||
           FAIL(error, "the pack's catalogue is not valid");
}
