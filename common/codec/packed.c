// The header, and the order of the parts after it.
#include "common/codec/works.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static void pack_header(const struct chunk *chunk, struct packed_chunk *packed) {
    pack_count(packed, chunk->key.level);
    pack_number(packed, chunk->key.x);
    pack_number(packed, chunk->key.z);
    for (int axis = 0; axis < 3; axis++) {
        pack_number(packed, chunk->bounds.min[axis]);
        pack_number(packed, chunk->bounds.max[axis]);
    }
    pack_count(packed, chunk->grid != NULL);
    pack_count(packed, chunk->building_count);
    pack_count(packed, chunk->prop_count);
    pack_count(packed, chunk->lawn_count);
}

uint64_t chunk_pack(const struct chunk *chunk, struct packed_chunk *packed) {
    packed->end = packed->bytes;
    packed->failed = false;
    packed->section_count = 0;

    pack_header(chunk, packed);
    pack_lists(chunk, packed);
    pack_lattices(chunk, packed);
    pack_works(&chunk->works, packed);
    pack_surface(chunk, packed);
    return XXH3_64bits(packed->bytes, packed_size(packed));
}

// Room for the largest chunk, of which little is ever touched.
struct unpack_scratch {
    struct slab slab;
    struct grid grid;
    struct building buildings[MAX_BUILDINGS];
    struct prop props[MAX_PROPS];
    struct lawn lawns[MAX_LAWNS];
    struct works_arrays works;
};

static struct chunk unpack_header(struct reader *reader, struct unpack_scratch *scratch) {
    struct chunk chunk = {
        .buildings = scratch->buildings, .props = scratch->props, .lawns = scratch->lawns};
    chunk.key.level = take_count(reader);
    chunk.key.x = take_number(reader);
    chunk.key.z = take_number(reader);
    for (int axis = 0; axis < 3; axis++) {
        chunk.bounds.min[axis] = take_number(reader);
        chunk.bounds.max[axis] = take_number(reader);
    }
    chunk.grid = take_at_most(reader, 1) ? &scratch->grid : NULL;
    chunk.building_count = take_at_most(reader, MAX_BUILDINGS);
    chunk.prop_count = take_at_most(reader, MAX_PROPS);
    chunk.lawn_count = take_at_most(reader, MAX_LAWNS);
    return chunk;
}

// Each is a tag, a size and so many bytes. This version knows no tag.
static void skip_extensions(struct reader *reader) {
    while (reader->left && !reader->failed) {
        take_count(reader);
        reader_take(reader, take_count(reader));
    }
}

static struct chunk *unpack_parts(struct reader *reader, const struct catalogue *catalogue,
                                  struct unpack_scratch *scratch, struct mesher *mesher,
                                  enum vector_path path, size_t *memory, struct error *error) {
    struct chunk chunk = unpack_header(reader, scratch);
    chunk.catalogue = catalogue;
    unpack_lists(reader, &chunk);
    unpack_lattices(reader, &chunk);
    chunk.works = unpack_works(reader, &scratch->works);
    unpack_surface(reader, &scratch->slab, mesher, path, &chunk);
    skip_extensions(reader);
    if (reader->failed) {
        error_set(error, "the chunk is cut short, or holds a number out of range");
        return NULL;
    }
    if (!chunk_check(&chunk, error))
        return NULL;

    struct chunk *copy = chunk_copy(&chunk, memory);
    if (!copy)
        error_set(error, OUT_OF_MEMORY);
    return copy;
}

struct chunk *chunk_unpack(const uint8_t *bytes, size_t size, const struct catalogue *catalogue,
                           enum vector_path path, size_t *memory, struct error *error) {
    struct unpack_scratch *scratch =
        aligned_alloc(_Alignof(struct unpack_scratch), sizeof *scratch);
    struct mesher *mesher = mesher_create(path);
    struct chunk *chunk = NULL;
    if (scratch && mesher)
        chunk = unpack_parts(&(struct reader){.next = bytes, .left = size}, catalogue, scratch,
                             mesher, path, memory, error);
    else
        error_set(error, OUT_OF_MEMORY);

    mesher_destroy(mesher);
    free(scratch);
    return chunk;
}
