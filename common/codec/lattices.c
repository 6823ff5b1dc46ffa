// The climate, and the heights and materials of a grid.
#include "common/codec/format.h"

enum { MAX_SHIFT = 12, GRID_CELLS = CHUNK_CELLS * CHUNK_CELLS, SLOT_BITS = 13 };

// LOCO-I's median predictor: the plane through the three points before, kept between the two that
// are nearest, so that it does not overshoot at a cliff.
static int32_t predict(int32_t left, int32_t behind, int32_t diagonal) {
    return left + behind - CLAMP(diagonal, MIN(left, behind), MAX(left, behind));
}

static void pack_lattice(const int16_t *values, int side, struct packed_chunk *packed) {
    uint16_t bits = 1 << MAX_SHIFT;
    for (int i = 0; i < side * side; i++)
        bits |= (uint16_t)values[i];
    int shift = __builtin_ctz(bits);

    uint8_t *out = put_count(packed->end, shift);
    int32_t rows[2][1 + GRID_POINTS] = {0}; // taken in turn, each with a zero before it
    uint32_t misses[GRID_POINTS];
    for (int z = 0; z < side; z++, values += side) {
        int32_t *row = rows[z % 2] + 1, *before = rows[1 - z % 2] + 1;
        for (int x = 0; x < side; x++)
            row[x] = values[x] >> shift;
        for (int x = 0; x < side; x++)
            misses[x] = zigzag(row[x] - predict(row[x - 1], before[x], before[x - 1]));
        for (int x = 0; x < side; x++)
            out = put_count(out, misses[x]);
    }
    packed->end = out;
}

static void unpack_lattice(struct reader *restrict reader, int16_t *values, int side) {
    int shift = take_at_most(reader, MAX_SHIFT);
    int32_t before[GRID_POINTS] = {0};
    for (int z = 0; z < side; z++) {
        int32_t value = 0, diagonal = 0;
        for (int x = 0; x < side; x++) {
            value = predict(value, before[x], diagonal) + take_number(reader);
            if (value < INT16_MIN >> shift || value > INT16_MAX >> shift) {
                reader->failed = true;
                return;
            }
            diagonal = before[x];
            before[x] = value;
            *values++ = (int16_t)(value * (1 << shift));
        }
    }
}

// A grid has few kinds of cell. They are listed, and each cell names one by its place in the list,
// from 1, or repeats the cell before it with a 0.
struct cell_palette {
    uint32_t count;
    uint32_t kinds[GRID_CELLS];     // from the lowest byte: material, other, blend
    uint16_t slots[1 << SLOT_BITS]; // a hash table of places
};

static uint16_t find_kind(struct cell_palette *palette, uint32_t kind) {
    for (uint32_t slot = kind * 0x9e3779b1U >> (32 - SLOT_BITS);; slot++) {
        uint16_t *place = &palette->slots[slot % COUNT_OF(palette->slots)];
        if (!*place) {
            palette->kinds[palette->count++] = kind;
            *place = (uint16_t)palette->count;
        }
        if (palette->kinds[*place - 1] == kind)
            return *place;
    }
}

static void pack_cells(const struct grid *grid, struct packed_chunk *packed) {
    struct cell_palette palette = {0};
    uint16_t places[1 + GRID_CELLS], *place = places;
    *place++ = 1; // before the first cell
    for (int z = 0; z < CHUNK_CELLS; z++)
        for (int x = 0; x < CHUNK_CELLS; x++)
            *place++ = find_kind(&palette, grid->material[z][x] | grid->other[z][x] << 8 |
                                               grid->blend[z][x] << 16);

    uint8_t *out = put_count(packed->end, palette.count);
    for (const uint32_t *kind = palette.kinds; kind < palette.kinds + palette.count; kind++)
        out = put_count(put_count(put_count(out, (uint8_t)*kind), (uint8_t)(*kind >> 8)),
                        *kind >> 16);
    for (int i = 1; i <= GRID_CELLS; i++)
        out = put_count(out, places[i] * (places[i] != places[i - 1]));
    packed->end = out;
}

static void unpack_cells(struct reader *restrict reader, struct grid *grid) {
    struct {
        uint8_t material, other, blend;
    } kinds[1 + GRID_CELLS];
    int32_t count = within(reader, take_count(reader), 1, GRID_CELLS);
    for (int32_t i = 1; i <= count; i++) {
        kinds[i].material = take_block(reader, MATERIAL_WATER);
        kinds[i].other = take_block(reader, MATERIAL_AIR);
        kinds[i].blend = (uint8_t)take_at_most(reader, GRID_FULL_BLEND);
    }

    int32_t place = 1;
    for (int z = 0; z < CHUNK_CELLS; z++)
        for (int x = 0; x < CHUNK_CELLS; x++) {
            int32_t sent = take_at_most(reader, count);
            place = sent ? sent : place;
            grid->material[z][x] = kinds[place].material;
            grid->other[z][x] = kinds[place].other;
            grid->blend[z][x] = kinds[place].blend;
        }
}

void pack_lattices(const struct chunk *chunk, struct packed_chunk *packed) {
    int16_t climate[CLIMATE_POINTS * CLIMATE_POINTS];
    for (size_t i = 0; i < COUNT_OF(climate); i++)
        climate[i] = ((const uint8_t *)chunk->climate)[i];
    pack_lattice(climate, CLIMATE_POINTS, packed);

    if (chunk->grid) {
        pack_lattice((const int16_t *)chunk->grid->height, GRID_POINTS, packed);
        end_section(packed);
        pack_cells(chunk->grid, packed);
    }
    end_section(packed);
}

void unpack_lattices(struct reader *reader, struct chunk *chunk) {
    int16_t climate[CLIMATE_POINTS * CLIMATE_POINTS] = {0};
    unpack_lattice(reader, climate, CLIMATE_POINTS);
    for (size_t i = 0; i < COUNT_OF(climate); i++)
        ((uint8_t *)chunk->climate)[i] = (uint8_t)within(reader, climate[i], 0, UINT8_MAX);

    if (chunk->grid) {
        unpack_lattice(reader, (int16_t *)chunk->grid->height, GRID_POINTS);
        unpack_cells(reader, chunk->grid);
    }
}
