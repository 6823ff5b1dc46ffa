#include "common/columns.h"

#include <string.h>

#include "common/basics.h"

enum { COLUMNS = CHUNK_CELLS * CHUNK_CELLS };

// A level quad as one number, so that they sort by height, and ceilings before floors of one cell.
static uint32_t ticket(int32_t y, bool is_top, uint32_t index) {
    return (uint32_t)(y - WORLD_BOTTOM + 1) << 16 | (uint32_t)is_top << 15 | index;
}

_Static_assert(MAX_GROUP_QUADS <= 1 << 15, "a ticket has 15 bits for the index");

// One pass of a radix sort.
static void sort_by_byte(const uint32_t *from, uint32_t *to, uint32_t count, int shift) {
    uint32_t next[256 + 1] = {0};
    for (uint32_t i = 0; i < count; i++)
        next[(from[i] >> shift & 255) + 1]++;
    for (int byte = 1; byte < 256; byte++)
        next[byte] += next[byte - 1];
    for (uint32_t i = 0; i < count; i++)
        to[next[from[i] >> shift & 255]++] = from[i];
}

struct rebuild {
    uint32_t next_run[COLUMNS];
    int16_t next_bottom[COLUMNS];
    uint32_t tickets[]; // and as many again, to sort them
};

static void sort_level_quads(const struct chunk *chunk, uint32_t *tickets) {
    uint32_t count = 0;
    for (int group = FACE_POS_Y; group <= FACE_NEG_Y; group++)
        for (uint32_t i = 0; i < chunk->quads[group].count; i++)
            tickets[count++] = ticket(chunk->quads[group].y[i], group == FACE_POS_Y, i);
    sort_by_byte(tickets, tickets + count, count, 15);
    sort_by_byte(tickets + count, tickets, count, 23);
}

static struct columns *allocate_columns(const struct quads *tops) {
    uint16_t counts[COLUMNS] = {0};
    size_t total = 0;
    for (uint32_t i = 0; i < tops->count; i++) {
        total += (size_t)tops->width[i] * tops->height[i];
        for (int z = tops->z[i]; z < tops->z[i] + tops->height[i]; z++)
            for (int x = tops->x[i]; x < tops->x[i] + tops->width[i]; x++)
                counts[z * CHUNK_CELLS + x]++;
    }
    size_t memory = sizeof(struct columns) + total * sizeof(struct solid_run);
    struct columns *columns = malloc(memory);
    if (!columns)
        return NULL;
    columns->memory = memory;
    columns->starts[0] = 0;
    for (int column = 0; column < COLUMNS; column++)
        columns->starts[column + 1] = columns->starts[column] + counts[column];
    return columns;
}

static void add_faces(struct rebuild *rebuild, struct columns *columns, const struct chunk *chunk,
                      uint32_t ticket) {
    bool is_top = ticket >> 15 & 1;
    uint32_t i = ticket & ((1 << 15) - 1);
    const struct quads *quads = &chunk->quads[is_top ? FACE_POS_Y : FACE_NEG_Y];
    int16_t plane = (int16_t)(quads->y[i] + is_top);
    uint8_t block = quads->block[i], width = quads->width[i];
    for (int z = quads->z[i], end = z + quads->height[i]; z < end; z++) {
        for (int first = z * CHUNK_CELLS + quads->x[i], at = first; at < first + width; at++) {
            if (is_top)
                columns->runs[rebuild->next_run[at]++] =
                    (struct solid_run){rebuild->next_bottom[at], plane, block};
            rebuild->next_bottom[at] = plane;
        }
    }
}

struct columns *columns_of(const struct chunk *chunk) {
    uint32_t count = chunk->quads[FACE_POS_Y].count + chunk->quads[FACE_NEG_Y].count;
    struct rebuild *rebuild = malloc(sizeof *rebuild + 2 * sizeof(uint32_t) * count);
    struct columns *columns = rebuild ? allocate_columns(&chunk->quads[FACE_POS_Y]) : NULL;
    if (columns) {
        memcpy(rebuild->next_run, columns->starts, sizeof rebuild->next_run);
        for (int column = 0; column < COLUMNS; column++)
            rebuild->next_bottom[column] = WORLD_BOTTOM;
        sort_level_quads(chunk, rebuild->tickets);
        for (uint32_t i = 0; i < count; i++)
            add_faces(rebuild, columns, chunk, rebuild->tickets[i]);
    }
    free(rebuild);
    return columns;
}
