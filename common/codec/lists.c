// Buildings, props and lawns on the wire.
#include "common/codec/records.h"

static const struct record_field PROP_FIELDS[] = {
    {offsetof(struct prop, x), I32, AS_STEP},
    {offsetof(struct prop, z), I32, AS_STEP},
    {offsetof(struct prop, y), I32, AS_STEP},
    {offsetof(struct prop, model), U16, AS_IS},
    {offsetof(struct prop, yaw), U8, AS_IS},
    {offsetof(struct prop, scale), U8, AS_IS},
    {offsetof(struct prop, paint), U8, AS_IS},
    {offsetof(struct prop, yaw_fraction), U8, AS_IS},
    {offsetof(struct prop, pitch), I8, AS_STEP},
    {offsetof(struct prop, roll), I8, AS_STEP},
    {.offset = END_OF_FIELDS},
};

static const struct record_field LAWN_FIELDS[] = {
    {offsetof(struct lawn, x), U8, AS_IS},     {offsetof(struct lawn, z), U8, AS_IS},
    {offsetof(struct lawn, y), I16, AS_STEP},  {offsetof(struct lawn, width), U8, AS_IS},
    {offsetof(struct lawn, depth), U8, AS_IS}, {.offset = END_OF_FIELDS},
};

void pack_lists(const struct chunk *chunk, struct packed_chunk *packed) {
    pack_buildings(chunk, packed);
    pack_list(RECORDS(PROP_FIELDS, chunk->props, chunk->prop_count), packed);
    pack_list(RECORDS(LAWN_FIELDS, chunk->lawns, chunk->lawn_count), packed);
    end_section(packed);
}

void unpack_lists(struct reader *reader, struct chunk *chunk) {
    unpack_buildings(reader, chunk);
    unpack_list(reader, RECORDS(PROP_FIELDS, chunk->props, chunk->prop_count));
    unpack_list(reader, RECORDS(LAWN_FIELDS, chunk->lawns, chunk->lawn_count));
}
