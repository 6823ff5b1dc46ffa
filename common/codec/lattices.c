// The climate, and the heights and materials of a grid.
#include <string.h>

#include "common/codec/format.h"

enum { MAX_HEIGHT_SHIFT = 12, GRID_CELLS = CHUNK_CELLS * CHUNK_CELLS };

// A smooth lattice is sent as its differences along Z, and then those as their differences along
// X. What is left is how far each point lies from the plane through the three before it.
static void pack_smooth(const int16_t *values, int side, int shift, struct packed_chunk *packed) {
    static const int16_t zeros[GRID_POINTS];
    uint8_t *out = packed->bytes + packed->size;
    for (const int16_t *row = values, *before = zeros; row < values + side * side; row += side) {
        int32_t last_rise = 0;
        for (int x = 0; x < side; x++) {
            int32_t rise = (row[x] - before[x]) >> shift;
            out = put_number(out, rise - last_rise);
            last_rise = rise;
        }
        before = row;
    }
    packed->size = (size_t)(out - packed->bytes);
}

static void unpack_smooth(struct reader *reader, int16_t *values, int side, int shift) {
    static const int16_t zeros[GRID_POINTS];
    const int16_t *before = zeros;
    for (int16_t *row = values; row < values + side * side; row += side) {
        int32_t rise = 0;
        for (int x = 0; x < side; x++) {
            rise = within(reader, rise + take_number(reader), -UINT16_MAX, UINT16_MAX);
            row[x] = (int16_t)within(reader, before[x] + rise * (1 << shift), INT16_MIN, INT16_MAX);
        }
        before = row;
    }
}

static void pack_grid(const struct grid *grid, struct packed_chunk *packed) {
    const int16_t *heights = (const int16_t *)grid->height;
    uint16_t bits = 1 << MAX_HEIGHT_SHIFT;
    for (int i = 0; i < GRID_POINTS * GRID_POINTS; i++)
        bits |= (uint16_t)heights[i];
    int shift = __builtin_ctz(bits);
    pack_number(packed, shift);
    pack_smooth(heights, GRID_POINTS, shift, packed);
    end_plane(packed);
    memcpy(pack_room(packed, GRID_CELLS), grid->material, GRID_CELLS);
    memcpy(pack_room(packed, GRID_CELLS), grid->other, GRID_CELLS);
    end_plane(packed);
    memcpy(pack_room(packed, GRID_CELLS), grid->blend, GRID_CELLS);
    end_plane(packed);
}

static void unpack_grid(struct reader *reader, struct grid *grid) {
    int shift = within(reader, take_number(reader), 0, MAX_HEIGHT_SHIFT);
    unpack_smooth(reader, (int16_t *)grid->height, GRID_POINTS, shift);
    const uint8_t *cells = reader_take(reader, 3 * GRID_CELLS);
    if (!cells)
        return;
    memcpy(grid->material, cells, GRID_CELLS);
    memcpy(grid->other, cells + GRID_CELLS, GRID_CELLS);
    memcpy(grid->blend, cells + 2 * GRID_CELLS, GRID_CELLS);
}

void pack_lattices(const struct chunk *chunk, struct packed_chunk *packed) {
    int16_t climate[CLIMATE_POINTS * CLIMATE_POINTS];
    for (size_t i = 0; i < COUNT_OF(climate); i++)
        climate[i] = ((const uint8_t *)chunk->climate)[i];
    pack_smooth(climate, CLIMATE_POINTS, 0, packed);
    if (chunk->grid)
        pack_grid(chunk->grid, packed);
    else
        end_plane(packed);
}

void unpack_lattices(struct reader *reader, struct chunk *chunk) {
    int16_t climate[CLIMATE_POINTS * CLIMATE_POINTS];
    unpack_smooth(reader, climate, CLIMATE_POINTS, 0);
    for (size_t i = 0; i < COUNT_OF(climate); i++)
        ((uint8_t *)chunk->climate)[i] = (uint8_t)within(reader, climate[i], 0, UINT8_MAX);
    if (chunk->grid)
        unpack_grid(reader, chunk->grid);
}
