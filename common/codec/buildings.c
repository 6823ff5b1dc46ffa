// Buildings on the wire.
#include <string.h>

#include "common/codec/records.h"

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
        store_field(reader, &building->angles[side], U8, FULL_TURN / sides + take_number(reader));
        degrees_left -= building->angles[side];
    }
    store_field(reader, &building->angles[sides - 1], U8, degrees_left);

    for (int tier = 0; tier < tiers; tier++) {
        store_field(reader, &building->tiers[tier].storeys, U8, take_count(reader));
        store_field(reader, &building->tiers[tier].scale, U8, UINT8_MAX - take_count(reader));
    }
}

void pack_buildings(const struct chunk *chunk, struct packed_chunk *packed) {
    pack_list(RECORDS(BUILDING_FIELDS, chunk->buildings, chunk->building_count), packed);
    for (uint32_t i = 0; i < chunk->building_count; i++)
        pack_outline(&chunk->buildings[i], packed);
}

void unpack_buildings(struct reader *reader, struct chunk *chunk) {
    memset(chunk->buildings, 0, chunk->building_count * sizeof *chunk->buildings);
    unpack_list(reader, RECORDS(BUILDING_FIELDS, chunk->buildings, chunk->building_count));
    for (uint32_t i = 0; i < chunk->building_count; i++)
        unpack_outline(reader, &chunk->buildings[i]);
}
