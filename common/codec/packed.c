// The header, and the order of the parts after it.
#include "common/codec/format.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum format { FORMAT_PLAIN = 1, FORMAT_TRACED };

static void pack_all_but_quads(const struct chunk *chunk, enum format format,
                               struct packed_chunk *packed) {
    packed->size = 0;
    packed->plane_count = 0;
    pack_count(packed, format);
    pack_count(packed, chunk->key.level);
    pack_number(packed, chunk->key.x);
    pack_number(packed, chunk->key.z);
    for (int axis = 0; axis < 3; axis++) {
        pack_number(packed, chunk->bounds.min[axis]);
        pack_number(packed, chunk->bounds.max[axis]);
    }
    pack_count(packed, chunk->grid != NULL);
    for (int group = 0; group < QUAD_GROUPS; group++)
        pack_count(packed, chunk->quads[group].count);
    pack_count(packed, chunk->building_count);
    pack_count(packed, chunk->prop_count);
    pack_count(packed, chunk->lawn_count);

    pack_lists(chunk, packed);
    pack_lattices(chunk, packed);
}

uint64_t chunk_pack(const struct chunk *chunk, struct packed_chunk *packed) {
    pack_all_but_quads(chunk, FORMAT_PLAIN, packed);
    pack_quads(chunk, packed);
    return XXH3_64bits(packed->bytes, packed->size);
}

// It shares the chunk's arrays.
static struct chunk without_walls(const struct chunk *chunk) {
    struct chunk rest = *chunk;
    for (int group = 0; group < QUAD_GROUPS; group++)
        if (is_wall(group))
            rest.quads[group].count = 0;
    return rest;
}

bool chunk_pack_traced(const struct chunk *chunk, struct packed_chunk *packed) {
    struct chunk rest = without_walls(chunk);
    pack_all_but_quads(chunk, FORMAT_TRACED, packed);
    pack_quads(&rest, packed);
    return pack_walls(chunk, packed);
}

static uint32_t take_at_most(struct reader *reader, int32_t limit) {
    return (uint32_t)within(reader, take_count(reader), 0, limit);
}

// Returns whether the chunk has a grid.
static bool unpack_header(struct reader *reader, struct chunk *chunk) {
    chunk->key.level = take_count(reader);
    chunk->key.x = take_number(reader);
    chunk->key.z = take_number(reader);
    for (int axis = 0; axis < 3; axis++) {
        chunk->bounds.min[axis] = take_number(reader);
        chunk->bounds.max[axis] = take_number(reader);
    }
    bool has_grid = take_at_most(reader, 1);
    for (int group = 0; group < QUAD_GROUPS; group++)
        chunk->quads[group].count = take_at_most(reader, MAX_GROUP_QUADS);
    chunk->building_count = take_at_most(reader, MAX_BUILDINGS);
    chunk->prop_count = take_at_most(reader, MAX_PROPS);
    chunk->lawn_count = take_at_most(reader, MAX_LAWNS);
    return has_grid;
}

// Hands out parts of one allocation. Without `memory` it only adds up their sizes.
struct carver {
    uint8_t *memory;
    size_t size;
};

static void *carve(struct carver *carver, size_t size) {
    void *part = carver->memory ? carver->memory + carver->size : NULL;
    carver->size += (size + 7) & ~(size_t)7;
    return part;
}

static size_t place_arrays(struct chunk *chunk, bool has_grid, void *memory) {
    struct carver carver = {memory, sizeof *chunk};
    for (struct quads *quads = chunk->quads; quads < chunk->quads + QUAD_GROUPS; quads++) {
        quads->x = carve(&carver, quads->count);
        quads->y = carve(&carver, quads->count * sizeof *quads->y);
        quads->z = carve(&carver, quads->count);
        quads->width = carve(&carver, quads->count);
        quads->height = carve(&carver, quads->count);
        quads->block = carve(&carver, quads->count);
    }
    chunk->grid = has_grid ? carve(&carver, sizeof *chunk->grid) : NULL;
    chunk->buildings = carve(&carver, chunk->building_count * sizeof *chunk->buildings);
    chunk->props = carve(&carver, chunk->prop_count * sizeof *chunk->props);
    chunk->lawns = carve(&carver, chunk->lawn_count * sizeof *chunk->lawns);
    return carver.size;
}

static bool unpack_traced(struct reader *reader, struct chunk *chunk, struct error *error) {
    struct chunk rest = without_walls(chunk);
    unpack_quads(reader, &rest);
    if (reader->failed)
        return true; // the caller says so
    return chunk_check(&rest, error) &&
           (unpack_walls(reader, chunk) || FAIL(error, "out of memory"));
}

static bool unpack_body(struct reader *reader, enum format format, struct chunk *chunk,
                        struct error *error) {
    unpack_lists(reader, chunk);
    unpack_lattices(reader, chunk);
    if (format == FORMAT_PLAIN)
        unpack_quads(reader, chunk);
    else if (!unpack_traced(reader, chunk, error))
        return false;
    if (reader->failed)
        return FAIL(error, "the chunk is cut short, or holds a number out of range");
    if (reader->left)
        return FAIL(error, "the chunk has %zu bytes too many", reader->left);
    return chunk_check(chunk, error);
}

struct chunk *chunk_unpack(const uint8_t *bytes, size_t size, size_t *memory, struct error *error) {
    struct reader reader = {.next = bytes, .left = size};
    int32_t format = take_count(&reader);
    if (format != FORMAT_PLAIN && format != FORMAT_TRACED) {
        error_set(error, "the chunk is of format %d, not %d or %d", format, FORMAT_PLAIN,
                  FORMAT_TRACED);
        return NULL;
    }
    struct chunk header = {0};
    bool has_grid = unpack_header(&reader, &header);
    *memory = place_arrays(&header, has_grid, NULL);
    struct chunk *chunk = calloc(1, *memory);
    if (!chunk) {
        error_set(error, "out of memory");
        return NULL;
    }
    *chunk = header;
    place_arrays(chunk, has_grid, chunk);
    if (unpack_body(&reader, format, chunk, error))
        return chunk;
    free(chunk);
    return NULL;
}
