// The climate, and the heights and materials of a grid.
#include <string.h>

#include "common/codec/format.h"

enum {
    MAX_HEIGHT_SHIFT = 12,
    GRID_CELLS = CHUNK_CELLS * CHUNK_CELLS,
    KIND_BYTES = 3,
    SLOT_BITS = 13
};

// A smooth lattice is sent as its differences along Z, and then those as their differences along
// X. What is left is how far each point lies from the plane through the three before it.
static void pack_smooth(const int16_t *values, int side, int shift, struct packed_chunk *packed) {
    static const int16_t zeros[GRID_POINTS];
    uint8_t *out = packed_end(packed);
    for (const int16_t *row = values, *before = zeros; row < values + side * side; row += side) {
        int32_t last_rise = 0;
        for (int x = 0; x < side; x++) {
            int32_t rise = (row[x] - before[x]) >> shift;
            out = put_number(out, rise - last_rise);
            last_rise = rise;
        }
        before = row;
    }
    pack_up_to(packed, out);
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

// A grid has few kinds of cell. They are listed, and each cell names one by its place in the list.
struct palette {
    uint32_t count;
    uint32_t kinds[GRID_CELLS];     // from the lowest byte: material, other, blend
    uint16_t slots[1 << SLOT_BITS]; // a hash table of places, plus one
};

static uint16_t find_kind(struct palette *palette, uint32_t kind) {
    for (uint32_t slot = kind * 0x9e3779b1U >> (32 - SLOT_BITS);; slot++) {
        uint16_t *place = &palette->slots[slot % COUNT_OF(palette->slots)];
        if (!*place) {
            palette->kinds[palette->count++] = kind;
            *place = (uint16_t)palette->count;
        }
        if (palette->kinds[*place - 1] == kind)
            return *place - 1;
    }
}

static void pack_cells(const struct grid *grid, struct packed_chunk *packed) {
    struct palette palette = {0};
    uint16_t places[GRID_CELLS], *place = places;
    for (int z = 0; z < CHUNK_CELLS; z++)
        for (int x = 0; x < CHUNK_CELLS; x++)
            *place++ = find_kind(&palette, grid->material[z][x] | grid->other[z][x] << 8 |
                                               grid->blend[z][x] << 16);
    pack_count(packed, palette.count);
    for (uint32_t i = 0; i < palette.count; i++)
        memcpy(pack_room(packed, KIND_BYTES), &palette.kinds[i], KIND_BYTES);
    uint8_t *out = packed_end(packed);
    for (int i = 0; i < GRID_CELLS; i++)
        out = put_count(out, places[i]);
    pack_up_to(packed, out);
}

static void unpack_cells(struct reader *reader, struct grid *grid) {
    int32_t count = within(reader, take_count(reader), 1, GRID_CELLS);
    const uint8_t *kinds = reader_take(reader, (size_t)count * KIND_BYTES);
    for (int z = 0; kinds && z < CHUNK_CELLS; z++)
        for (int x = 0; x < CHUNK_CELLS; x++) {
            const uint8_t *kind =
                kinds + KIND_BYTES * within(reader, take_count(reader), 0, count - 1);
            grid->material[z][x] = kind[0];
            grid->other[z][x] = kind[1];
            grid->blend[z][x] = kind[2];
        }
}

static void pack_grid(const struct grid *grid, struct packed_chunk *packed) {
    const int16_t *heights = (const int16_t *)grid->height;
    uint16_t bits = 1 << MAX_HEIGHT_SHIFT;
    for (int i = 0; i < GRID_POINTS * GRID_POINTS; i++)
        bits |= (uint16_t)heights[i];
    int shift = __builtin_ctz(bits);
    pack_count(packed, shift);
    pack_smooth(heights, GRID_POINTS, shift, packed);
    end_plane(packed);
    pack_cells(grid, packed);
}

static void unpack_grid(struct reader *reader, struct grid *grid) {
    int shift = within(reader, take_count(reader), 0, MAX_HEIGHT_SHIFT);
    unpack_smooth(reader, (int16_t *)grid->height, GRID_POINTS, shift);
    unpack_cells(reader, grid);
}

void pack_lattices(const struct chunk *chunk, struct packed_chunk *packed) {
    int16_t climate[CLIMATE_POINTS * CLIMATE_POINTS];
    for (size_t i = 0; i < COUNT_OF(climate); i++)
        climate[i] = ((const uint8_t *)chunk->climate)[i];
    pack_smooth(climate, CLIMATE_POINTS, 0, packed);
    if (chunk->grid)
        pack_grid(chunk->grid, packed);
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
