// Buildings, props and lawns: one field of the whole list, then the next field.
#include <string.h>

#include "common/codec/format.h"

enum field_type { U8, U16, I16, I32 };
enum field_coding {
    AS_IS,
    AS_STEP
}; // as a count, or as a number added to that of the record before

struct record_field {
    size_t offset;
    enum field_type type;
    enum field_coding coding;
};

// Each table ends with END_OF_FIELDS.
#define END_OF_FIELDS SIZE_MAX

static const struct record_field BUILDING_FIELDS[] = {
    {offsetof(struct building, x), I32, AS_STEP},
    {offsetof(struct building, z), I32, AS_STEP},
    {offsetof(struct building, y), I16, AS_STEP},
    {offsetof(struct building, radius), U16, AS_IS},
    {offsetof(struct building, yaw), U16, AS_IS},
    {offsetof(struct building, spotlight_yaw), U8, AS_IS},
    {offsetof(struct building, lot_half_x), U8, AS_STEP},
    {offsetof(struct building, lot_half_z), U8, AS_STEP},
    {offsetof(struct building, spotlight_colour), U8, AS_IS},
    {offsetof(struct building, facade), U8, AS_IS},
    {offsetof(struct building, roof), U8, AS_IS},
    {offsetof(struct building, sides), U8, AS_IS},
    {offsetof(struct building, tier_count), U8, AS_IS},
    {.offset = END_OF_FIELDS},
};

static const struct record_field PROP_FIELDS[] = {
    {offsetof(struct prop, x), I32, AS_STEP},  {offsetof(struct prop, z), I32, AS_STEP},
    {offsetof(struct prop, y), I32, AS_STEP},  {offsetof(struct prop, model), U8, AS_IS},
    {offsetof(struct prop, yaw), U8, AS_IS},   {offsetof(struct prop, scale), U8, AS_STEP},
    {offsetof(struct prop, paint), U8, AS_IS}, {.offset = END_OF_FIELDS},
};

static const struct record_field LAWN_FIELDS[] = {
    {offsetof(struct lawn, x), U8, AS_IS},     {offsetof(struct lawn, z), U8, AS_IS},
    {offsetof(struct lawn, y), I16, AS_STEP},  {offsetof(struct lawn, width), U8, AS_IS},
    {offsetof(struct lawn, depth), U8, AS_IS}, {.offset = END_OF_FIELDS},
};

struct record_list {
    const struct record_field *fields;
    void *records;
    size_t record_size;
    uint32_t count;
};

enum { LISTS = 3, MOST_FINE = 1 << 24 }; // far past any bounds, and far from overflow

static struct record_list list_of(const struct chunk *chunk, int index) {
    const struct record_list lists[LISTS] = {
        {BUILDING_FIELDS, chunk->buildings, sizeof(struct building), chunk->building_count},
        {PROP_FIELDS, chunk->props, sizeof(struct prop), chunk->prop_count},
        {LAWN_FIELDS, chunk->lawns, sizeof(struct lawn), chunk->lawn_count},
    };
    return lists[index];
}

static void *field_at(struct record_list list, const struct record_field *field, uint32_t index) {
    return (uint8_t *)list.records + index * list.record_size + field->offset;
}

static int32_t load(const void *at, enum field_type type) {
    return type == U8    ? *(const uint8_t *)at
           : type == U16 ? *(const uint16_t *)at
           : type == I16 ? *(const int16_t *)at
                         : *(const int32_t *)at;
}

static void store(struct reader *reader, void *at, enum field_type type, int32_t value) {
    if (type == U8)
        *(uint8_t *)at = (uint8_t)within(reader, value, 0, UINT8_MAX);
    else if (type == U16)
        *(uint16_t *)at = (uint16_t)within(reader, value, 0, UINT16_MAX);
    else if (type == I16)
        *(int16_t *)at = (int16_t)within(reader, value, INT16_MIN, INT16_MAX);
    else
        *(int32_t *)at = within(reader, value, -MOST_FINE, MOST_FINE);
}

static void pack_list(struct record_list list, struct packed_chunk *packed) {
    for (const struct record_field *field = list.fields; field->offset != END_OF_FIELDS; field++) {
        int32_t before = 0;
        for (uint32_t i = 0; i < list.count; i++) {
            int32_t value = load(field_at(list, field, i), field->type);
            if (field->coding == AS_STEP)
                pack_number(packed, value - before);
            else
                pack_count(packed, value);
            before = value;
        }
    }
}

static void unpack_list(struct reader *restrict reader, struct record_list list) {
    for (const struct record_field *field = list.fields; field->offset != END_OF_FIELDS; field++) {
        int32_t before = 0;
        for (uint32_t i = 0; i < list.count; i++) {
            void *at = field_at(list, field, i);
            store(reader, at, field->type,
                  field->coding == AS_STEP ? before + take_number(reader) : take_count(reader));
            before = load(at, field->type);
        }
    }
}

// A building's angles lie about their mean, and the last makes up the full turn.
static void pack_outline(const struct building *building, struct packed_chunk *packed) {
    for (int side = 0; side < building->sides - 1; side++)
        pack_number(packed, building->angles[side] - FULL_TURN / building->sides);
    for (int tier = 0; tier < building->tier_count; tier++) {
        pack_count(packed, building->tiers[tier].storeys);
        pack_count(packed, UINT8_MAX - building->tiers[tier].scale);
    }
}

static void unpack_outline(struct reader *reader, struct building *building) {
    int sides = within(reader, building->sides, 3, MAX_SIDES);
    int tiers = within(reader, building->tier_count, 1, MAX_TIERS);
    int32_t degrees_left = FULL_TURN;
    for (int side = 0; side < sides - 1; side++) {
        store(reader, &building->angles[side], U8, FULL_TURN / sides + take_number(reader));
        degrees_left -= building->angles[side];
    }
    store(reader, &building->angles[sides - 1], U8, degrees_left);

    for (int tier = 0; tier < tiers; tier++) {
        store(reader, &building->tiers[tier].storeys, U8, take_count(reader));
        store(reader, &building->tiers[tier].scale, U8, UINT8_MAX - take_count(reader));
    }
}

void pack_lists(const struct chunk *chunk, struct packed_chunk *packed) {
    for (int index = 0; index < LISTS; index++)
        pack_list(list_of(chunk, index), packed);
    for (uint32_t i = 0; i < chunk->building_count; i++)
        pack_outline(&chunk->buildings[i], packed);
    end_section(packed);
}

void unpack_lists(struct reader *reader, struct chunk *chunk) {
    memset(chunk->buildings, 0, chunk->building_count * sizeof *chunk->buildings);
    for (int index = 0; index < LISTS; index++)
        unpack_list(reader, list_of(chunk, index));
    for (uint32_t i = 0; i < chunk->building_count; i++)
        unpack_outline(reader, &chunk->buildings[i]);
}
