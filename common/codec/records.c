#include "common/codec/records.h"

enum { MOST_FINE = 1 << 24 }; // far past any bounds, and far from overflow

static void *field_at(struct record_list list, const struct record_field *field, uint32_t index) {
    return (uint8_t *)list.records + index * list.record_size + field->offset;
}

int32_t load_field(const void *at, enum field_type type) {
    return type == U8    ? *(const uint8_t *)at
           : type == I8  ? *(const int8_t *)at
           : type == U16 ? *(const uint16_t *)at
           : type == I16 ? *(const int16_t *)at
                         : *(const int32_t *)at;
}

void store_field(struct reader *reader, void *at, enum field_type type, int32_t value) {
    if (type == U8)
        *(uint8_t *)at = (uint8_t)within(reader, value, 0, UINT8_MAX);
    else if (type == I8)
        *(int8_t *)at = (int8_t)within(reader, value, INT8_MIN, INT8_MAX);
    else if (type == U16)
        *(uint16_t *)at = (uint16_t)within(reader, value, 0, UINT16_MAX);
    else if (type == I16)
        *(int16_t *)at = (int16_t)within(reader, value, INT16_MIN, INT16_MAX);
    else
        *(int32_t *)at = within(reader, value, -MOST_FINE, MOST_FINE);
}

void pack_list(struct record_list list, struct packed_chunk *packed) {
    for (const struct record_field *field = list.fields; field->offset != END_OF_FIELDS; field++) {
        int32_t before = 0;
        for (uint32_t i = 0; i < list.count; i++) {
            int32_t value = load_field(field_at(list, field, i), field->type);
            if (field->coding == AS_STEP)
                pack_number(packed, value - before);
            else
                pack_count(packed, value);
            before = value;
        }
    }
}

void unpack_list(struct reader *restrict reader, struct record_list list) {
    for (const struct record_field *field = list.fields; field->offset != END_OF_FIELDS; field++) {
        int32_t before = 0;
        for (uint32_t i = 0; i < list.count; i++) {
            void *at = field_at(list, field, i);
            store_field(reader, at, field->type,
                        field->coding == AS_STEP ? before + take_number(reader)
                                                 : take_count(reader));
            before = load_field(at, field->type);
        }
    }
}
