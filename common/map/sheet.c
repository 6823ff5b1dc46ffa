#include "common/map/sheet.h"

#include <string.h>

#include "common/basics.h"

// A record is its type, the size of the rest, and that. Places take the types below features'.
enum { CHUNK_SIZE_BYTES = 4, RECORD_HEADER_BYTES = 2, FIRST_FEATURE_TYPE = 128 };
enum { FEATURE_BYTES = 16, POINT_BYTES = 12, VIEW_BYTES = POINT_BYTES + 4 };
enum { PLACE_BYTES = POINT_BYTES + 2 * VIEW_BYTES }; // before its name
enum { FARTHEST_METRES = 1 << 17 };                  // of any point, from its chunk's origin

void sheet_put_chunk(struct buffer *output, struct chunk_encoder *encoder,
                     const struct chunk *chunk) {
    buffer_put_uint(output, 0, CHUNK_SIZE_BYTES);
    chunk_encode(encoder, chunk, output);
    if (!output->failed)
        memcpy(output->bytes, &(uint32_t){(uint32_t)output->size - CHUNK_SIZE_BYTES},
               CHUNK_SIZE_BYTES);
}

static bool begin_record(struct buffer *output, unsigned type, size_t size) {
    if (output->size + RECORD_HEADER_BYTES + size > MAX_SHEET_BYTES)
        return false;
    buffer_put_uint(output, type, 1);
    buffer_put_uint(output, size, 1);
    return true;
}

static void put_view(struct buffer *output, const struct place_view *view) {
    buffer_put(output, view->at, POINT_BYTES);
    buffer_put_uint(output, view->yaw, 2);
    buffer_put_uint(output, view->pitch, 2);
}

void sheet_put_place(struct buffer *output, const struct named_place *place) {
    if (!begin_record(output, place->kind, PLACE_BYTES + strlen(place->name)))
        return;
    buffer_put(output, place->at, POINT_BYTES);
    put_view(output, &place->from_air);
    put_view(output, &place->on_foot);
    buffer_put(output, place->name, strlen(place->name));
}

void sheet_put_feature(struct buffer *output, struct feature feature) {
    if (!begin_record(output, FIRST_FEATURE_TYPE + feature.kind, FEATURE_BYTES))
        return;
    buffer_put(output, feature.from, sizeof feature.from);
    buffer_put(output, feature.to, sizeof feature.to);
}

// A record fails if it is too short, or strays too far.
static int32_t take_metres(struct reader *record, int32_t origin) {
    int32_t metres = (int32_t)reader_take_uint(record, 4);
    record->failed |= llabs((int64_t)metres - origin) > FARTHEST_METRES;
    return metres;
}

static void take_point(struct reader *record, struct key key, int32_t point[3]) {
    point[0] = take_metres(record, key_origin_x(key));
    point[1] = take_metres(record, 0);
    point[2] = take_metres(record, key_origin_z(key));
}

static void take_view(struct reader *record, struct key key, struct place_view *view) {
    take_point(record, key, view->at);
    view->yaw = (int16_t)reader_take_uint(record, 2);
    view->pitch = (int16_t)reader_take_uint(record, 2);
}

// A name may end up on a terminal, where control characters would be commands.
static void take_name(struct reader *record, char name[PLACE_NAME_BYTES]) {
    record->failed |= record->left >= PLACE_NAME_BYTES;
    if (record->failed)
        return;
    memcpy(name, record->next, record->left);
    name[record->left] = '\0';
    replace_controls(name, name);
}

static void take_place(struct reader *record, enum place_kind kind, struct map_sheet *sheet) {
    struct key key = sheet->chunk->key;
    struct named_place place = {.kind = kind};
    take_point(record, key, place.at);
    take_view(record, key, &place.from_air);
    take_view(record, key, &place.on_foot);
    take_name(record, place.name);
    buffer_put(&sheet->places, &place, sizeof place);
}

static void take_feature(struct reader *record, enum feature_kind kind, struct map_sheet *sheet) {
    struct feature feature = {.kind = kind};
    for (int end = 0; end < 2; end++) {
        int32_t *point = end ? feature.to : feature.from;
        point[0] = take_metres(record, key_origin_x(sheet->chunk->key));
        point[1] = take_metres(record, key_origin_z(sheet->chunk->key));
    }
    buffer_put(&sheet->features, &feature, sizeof feature);
}

// One of an unknown type is skipped.
static bool take_record(struct reader *input, struct map_sheet *sheet) {
    unsigned type = (unsigned)reader_take_uint(input, 1);
    size_t size = (size_t)reader_take_uint(input, 1);
    struct reader record = {.next = reader_take(input, size), .left = size};
    if (input->failed)
        return false;

    if (type < PLACE_KINDS)
        take_place(&record, type, sheet);
    else if (type >= FIRST_FEATURE_TYPE && type < FIRST_FEATURE_TYPE + FEATURE_KINDS)
        take_feature(&record, type - FIRST_FEATURE_TYPE, sheet);
    return !record.failed;
}

bool sheet_decode(struct chunk_decoder *decoder, struct reader input, struct map_sheet *sheet,
                  struct error *error) {
    size_t size = (size_t)reader_take_uint(&input, CHUNK_SIZE_BYTES);
    const uint8_t *bytes = reader_take(&input, size);
    if (input.failed)
        return FAIL(error, "it ends within its chunk");
    sheet->chunk = chunk_decode(decoder, bytes, size, &(size_t){0}, error);
    if (!sheet->chunk)
        return false;

    while (input.left)
        if (!take_record(&input, sheet))
            return FAIL(error, "a place or a road has the wrong size, or lies elsewhere");
    return !(sheet->places.failed || sheet->features.failed) || FAIL(error, OUT_OF_MEMORY);
}

void sheet_free(struct map_sheet *sheet) {
    free(sheet->chunk);
    buffer_free(&sheet->places);
    buffer_free(&sheet->features);
    *sheet = (struct map_sheet){0};
}
