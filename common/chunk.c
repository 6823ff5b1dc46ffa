#include "common/chunk.h"

#include <stdlib.h>
#include <string.h>

#include "common/basics.h"

enum { ARRAY_ALIGNMENT = 8 };

// Fills one allocation from its start. Without `memory` it only adds up the sizes.
struct bump_allocator {
    uint8_t *memory;
    size_t size;
};

static void *copy_array(struct bump_allocator *allocator, const void *array, size_t size) {
    void *copy = allocator->memory ? allocator->memory + allocator->size : NULL;
    allocator->size += roundup(size, ARRAY_ALIGNMENT);
    return copy && size ? memcpy(copy, array, size) : copy;
}

#define COPY(array, count) copy_array(allocator, array, (count) * sizeof *(array))

static struct chunk copy_arrays(struct chunk chunk, struct bump_allocator *allocator) {
    for (struct quads *quads = chunk.quads; quads < chunk.quads + QUAD_GROUPS; quads++) {
        quads->x = COPY(quads->x, quads->count);
        quads->y = COPY(quads->y, quads->count);
        quads->z = COPY(quads->z, quads->count);
        quads->width = COPY(quads->width, quads->count);
        quads->height = COPY(quads->height, quads->count);
        quads->block = COPY(quads->block, quads->count);
    }
    chunk.surface = NULL;
    chunk.grid = chunk.grid ? COPY(chunk.grid, 1) : NULL;
    chunk.buildings = COPY(chunk.buildings, chunk.building_count);
    chunk.props = COPY(chunk.props, chunk.prop_count);
    chunk.lawns = COPY(chunk.lawns, chunk.lawn_count);

    struct works *works = &chunk.works;
    works->sections = COPY(works->sections, works->section_count);
    works->ribbons = COPY(works->ribbons, works->ribbon_count);
    works->stations = COPY(works->stations, works->station_count);
    works->pads = COPY(works->pads, works->pad_count);
    works->corners = COPY(works->corners, works->corner_count);
    return chunk;
}

struct chunk *chunk_copy(const struct chunk *chunk, size_t *memory) {
    struct bump_allocator measure = {.size = sizeof *chunk};
    copy_arrays(*chunk, &measure);
    *memory = measure.size;

    struct chunk *copy = malloc(*memory);
    if (copy)
        *copy = copy_arrays(*chunk, &(struct bump_allocator){(uint8_t *)copy, sizeof *chunk});
    return copy;
}
