// Buildings. What many of them share, such as a type or a paint, is sent once and then counted.
#include <string.h>

#include "common/codec/records.h"

#define FIELD(member, type, coding) \
    { offsetof(struct building, member), type, coding }
#define END \
    { .offset = END_OF_FIELDS }

// clang-format off
static const struct record_field OWN_FIELDS[] = {
    FIELD(x, I32, AS_STEP), FIELD(z, I32, AS_STEP), FIELD(y, I32, AS_STEP), FIELD(yaw, U16, AS_STEP),
    FIELD(width, U16, AS_STEP), FIELD(depth, U16, AS_STEP),
    FIELD(spotlight_yaw, U8, AS_IS), FIELD(spotlight_colour, U8, AS_IS), END,
};

// A step counts from zero in these.
static const struct record_field *const SHARED_FIELDS[] = {
    (const struct record_field[]){
        FIELD(type.wall, U16, AS_IS), FIELD(type.storey, U8, AS_IS), FIELD(type.bay, U8, AS_IS),
        FIELD(type.ground_floor, U8, AS_IS), FIELD(type.stoop, U8, AS_IS),
        FIELD(type.pitch, U8, AS_IS), FIELD(type.eaves, U8, AS_IS),
        FIELD(type.window, U16, AS_IS), FIELD(type.shopfront, U16, AS_IS),
        FIELD(type.door, U16, AS_IS), FIELD(type.masonry, U16, AS_IS),
        FIELD(type.wall_repeat, U8, AS_IS), FIELD(type.modelled_storeys, U8, AS_IS),
        FIELD(type.window_width, U8, AS_IS), FIELD(type.window_sill, U8, AS_IS),
        FIELD(type.window_head, U8, AS_IS), FIELD(type.panes_across, U8, AS_IS),
        FIELD(type.panes_up, U8, AS_IS), FIELD(type.trim, U8, AS_IS),
        FIELD(type.trim_paint, I32, AS_IS), FIELD(type.masonry_paint, I32, AS_IS), END},
    (const struct record_field[]){FIELD(wall_paint, I32, AS_IS), END},
    (const struct record_field[]){FIELD(roofing, U16, AS_IS), FIELD(roof_paint, I32, AS_IS), END},
    (const struct record_field[]){FIELD(roof, U8, AS_IS), FIELD(features, U16, AS_IS), END},
    (const struct record_field[]){FIELD(notch_x, I16, AS_STEP), FIELD(notch_z, I16, AS_STEP), END},
    (const struct record_field[]){
        FIELD(plinth, U16, AS_IS), FIELD(street_walls, U8, AS_IS), FIELD(party_walls, U8, AS_IS),
        FIELD(corner_count, U8, AS_IS), FIELD(tier_count, U8, AS_IS), END},
};
// clang-format on

// So that each count is a byte. What comes after so many is spelt out every time.
enum { MOST_REMEMBERED = 127, SPELT_OUT = 0 };

static size_t size_of(const struct record_field *field) {
    return field->type == U8 ? 1 : field->type == I32 ? 4 : 2;
}

static bool have_same(const struct record_field *field, const void *one, const void *other) {
    for (; field->offset != END_OF_FIELDS; field++) {
        const uint8_t *a = (const uint8_t *)one + field->offset;
        const uint8_t *b = (const uint8_t *)other + field->offset;
        if (*a != *b || memcmp(a, b, size_of(field)) != 0)
            return false;
    }
    return true;
}

static void pack_shared(const struct record_field *fields, const struct chunk *chunk,
                        struct packed_chunk *packed) {
    const struct building *remembered[MOST_REMEMBERED];
    uint32_t count = 0;
    for (uint32_t i = 0; i < chunk->building_count; i++) {
        struct building *building = &chunk->buildings[i];
        uint32_t place = 0;
        while (place < count && !have_same(fields, remembered[place], building))
            place++;
        pack_count(packed, place < count ? place + 1 : SPELT_OUT);
        if (place < count)
            continue;

        pack_list(RECORDS(fields, building, 1), packed);
        if (count < MOST_REMEMBERED)
            remembered[count++] = building;
    }
}

static void unpack_shared(struct reader *reader, const struct record_field *fields,
                          struct chunk *chunk) {
    const struct building *remembered[MOST_REMEMBERED];
    int32_t count = 0;
    for (uint32_t i = 0; i < chunk->building_count; i++) {
        struct building *building = &chunk->buildings[i];
        int32_t place = take_at_most(reader, count);
        if (place == SPELT_OUT) {
            unpack_list(reader, RECORDS(fields, building, 1));
            if (count < MOST_REMEMBERED)
                remembered[count++] = building;
            continue;
        }
        for (const struct record_field *field = fields; field->offset != END_OF_FIELDS; field++)
            memcpy((uint8_t *)building + field->offset,
                   (const uint8_t *)remembered[place - 1] + field->offset, size_of(field));
    }
}

// Each corner is a step from the one before.
static void pack_outline(const struct building *building, struct packed_chunk *packed) {
    for (int tier = 0; tier < building->tier_count; tier++) {
        pack_count(packed, building->tiers[tier].storeys);
        if (tier)
            pack_count(packed, building->tiers[tier].scale);
    }
    for (int i = 0; i < building->corner_count; i++)
        for (int axis = 0; axis < 2; axis++)
            pack_number(packed,
                        building->corners[i][axis] - (i ? building->corners[i - 1][axis] : 0));
}

static void unpack_outline(struct reader *reader, struct building *building) {
    int tiers = within(reader, building->tier_count, 1, MAX_TIERS);
    for (int tier = 0; tier < tiers; tier++) {
        building->tiers[tier].storeys = (uint8_t)take_at_most(reader, UINT8_MAX);
        building->tiers[tier].scale =
            (uint8_t)(tier ? take_at_most(reader, UINT8_MAX) : TIER_UNIT_SCALE);
    }

    int corners = within(reader, building->corner_count, 0, MAX_SIDES);
    for (int i = 0; i < corners; i++)
        for (int axis = 0; axis < 2; axis++) {
            int32_t value = take_number(reader) + (i ? building->corners[i - 1][axis] : 0);
            building->corners[i][axis] = (int16_t)within(reader, value, INT16_MIN, INT16_MAX);
        }
}

void pack_buildings(const struct chunk *chunk, struct packed_chunk *packed) {
    pack_list(RECORDS(OWN_FIELDS, chunk->buildings, chunk->building_count), packed);
    for (size_t i = 0; i < COUNT_OF(SHARED_FIELDS); i++)
        pack_shared(SHARED_FIELDS[i], chunk, packed);
    for (uint32_t i = 0; i < chunk->building_count; i++)
        pack_outline(&chunk->buildings[i], packed);
}

void unpack_buildings(struct reader *reader, struct chunk *chunk) {
    memset(chunk->buildings, 0, chunk->building_count * sizeof *chunk->buildings);
    unpack_list(reader, RECORDS(OWN_FIELDS, chunk->buildings, chunk->building_count));
    for (size_t i = 0; i < COUNT_OF(SHARED_FIELDS); i++)
        unpack_shared(reader, SHARED_FIELDS[i], chunk);
    for (uint32_t i = 0; i < chunk->building_count; i++)
        unpack_outline(reader, &chunk->buildings[i]);
}
