// A list of records goes as one field of the whole list, then the next field.
#pragma once

#include "common/codec/format.h"

enum field_type { U8, I8, U16, I16, I32 };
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

struct record_list {
    const struct record_field *fields;
    void *records;
    size_t record_size;
    uint32_t count;
};

#define RECORDS(fields, array, count) ((struct record_list){fields, array, sizeof *(array), count})

void pack_list(struct record_list list, struct packed_chunk *packed);
void unpack_list(struct reader *restrict reader, struct record_list list);

int32_t load_field(const void *at, enum field_type type);

// Fails the reader if the value does not fit.
void store_field(struct reader *reader, void *at, enum field_type type, int32_t value);
