#include "client/render/scene/flatten.h"

#include <string.h>

#include "common/basics.h"
#include "common/columns.h"

struct flat_chunk {
    struct chunk chunk;
    struct grid grid;
};

static struct solid_run top_run(const struct columns *columns, int x, int z) {
    struct column column =
        column_at(columns, CLAMP(x, 0, CHUNK_CELLS - 1), CLAMP(z, 0, CHUNK_CELLS - 1));
    return column.count ? column.runs[column.count - 1] : (struct solid_run){0};
}

struct chunk *flatten(const struct chunk *chunk) {
    struct flat_chunk *flat = or_abort(calloc(1, sizeof *flat));
    struct columns *columns = or_abort(columns_of(chunk));
    flat->chunk = *chunk;
    flat->chunk.grid = &flat->grid;
    memset(flat->chunk.quads, 0, sizeof flat->chunk.quads);
    for (int z = 0; z < GRID_POINTS; z++)
        for (int x = 0; x < GRID_POINTS; x++) {
            int32_t tops = 0;
            for (int around = 0; around < 4; around++)
                tops += top_run(columns, x - (around & 1), z - (around >> 1)).top;
            flat->grid.height[z][x] =
                (int16_t)(tops * key_cell_metres(chunk->key) * GRID_UNITS_PER_METRE / 4);
        }
    for (int z = 0; z < CHUNK_CELLS; z++)
        for (int x = 0; x < CHUNK_CELLS; x++)
            flat->grid.material[z][x] = top_run(columns, x, z).block;
    free(columns);
    return &flat->chunk;
}
