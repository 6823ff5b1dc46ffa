#include "client/render/scene/flatten.h"

#include <string.h>

#include "common/basics.h"
#include "common/columns.h"

struct flat_chunk {
    struct chunk chunk;
    struct grid grid;
};

static struct column nearest_column(const struct columns *columns, int x, int z) {
    return column_at(columns, CLAMP(x, 0, CHUNK_CELLS - 1), CLAMP(z, 0, CHUNK_CELLS - 1));
}

static struct solid_run top_run(struct column column) {
    return column.count ? column.runs[column.count - 1] : (struct solid_run){0};
}

// In metres. It is a mean over sixteen columns, or a lone tree would raise a wide pyramid.
static float height_at(const struct columns *columns, int x, int z, int cell_metres) {
    int32_t tops = 0;
    for (int around = 0; around < 16; around++)
        tops += top_run(nearest_column(columns, x - 2 + around % 4, z - 2 + around / 4)).top;
    return (float)(tops * cell_metres) / 16;
}

struct chunk *flatten(const struct chunk *chunk) {
    struct flat_chunk *flat = or_abort(calloc(1, sizeof *flat));
    struct columns *columns = or_abort(columns_of(chunk));
    flat->chunk = *chunk;
    flat->chunk.grid = &flat->grid;
    memset(flat->chunk.quads, 0, sizeof flat->chunk.quads);
    for (int z = 0; z < GRID_POINTS; z++)
        for (int x = 0; x < GRID_POINTS; x++)
            flat->grid.height[z][x] =
                (int16_t)(height_at(columns, x, z, key_cell_metres(chunk->key)) *
                          GRID_UNITS_PER_METRE);
    for (int z = 0; z < CHUNK_CELLS; z++)
        for (int x = 0; x < CHUNK_CELLS; x++)
            flat->grid.material[z][x] = top_run(column_at(columns, x, z)).block;
    free(columns);
    return &flat->chunk;
}
