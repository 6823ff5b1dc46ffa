// The level quads are sorted by height and swept upwards: a ceiling begins a run in each column
// that it crosses, and a floor ends one.
#include "client/render/scene/columns.h"

#include <assert.h>
#include <string.h>

#include "common/basics.h"

enum { COLUMNS = CHUNK_CELLS * CHUNK_CELLS };

// A level quad's sort key holds, from the top: its height, whether it looks up, and its index. So
// of one cell's two faces the lower comes first.
enum { INDEX_BITS = 15, RADIX_BITS = 8, RADIX = 1 << RADIX_BITS };

static_assert(MAX_GROUP_QUADS <= 1 << INDEX_BITS, "an index fits its key");
static_assert(2 * (WORLD_TOP - WORLD_BOTTOM + 2) <= RADIX * RADIX, "two passes sort the keys");

static uint32_t sort_key(int32_t y, bool is_top, uint32_t index) {
    return ((uint32_t)(y - WORLD_BOTTOM + 1) << 1 | is_top) << INDEX_BITS | index;
}

// One pass of a radix sort.
static void sort_by_digit(const uint32_t *from, uint32_t *to, uint32_t count, int shift) {
    uint32_t next[RADIX + 1] = {0};
    for (uint32_t i = 0; i < count; i++)
        next[(from[i] >> shift) % RADIX + 1]++;
    for (int digit = 1; digit < RADIX; digit++)
        next[digit] += next[digit - 1];
    for (uint32_t i = 0; i < count; i++)
        to[next[(from[i] >> shift) % RADIX]++] = from[i];
}

struct column_sweep {
    uint32_t next_run[COLUMNS];
    int16_t next_bottom[COLUMNS];
    uint32_t keys[]; // and as many again, to sort them
};

static void sort_level_quads(const struct chunk *chunk, uint32_t *keys) {
    uint32_t count = 0;
    for (int group = FACE_POS_Y; group <= FACE_NEG_Y; group++)
        for (uint32_t i = 0; i < chunk->quads[group].count; i++)
            keys[count++] = sort_key(chunk->quads[group].y[i], group == FACE_POS_Y, i);

    sort_by_digit(keys, keys + count, count, INDEX_BITS);
    sort_by_digit(keys + count, keys, count, INDEX_BITS + RADIX_BITS);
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

static void sweep_quad(struct column_sweep *sweep, struct columns *columns,
                       const struct chunk *chunk, uint32_t key) {
    bool is_top = key >> INDEX_BITS & 1;
    uint32_t i = key % (1 << INDEX_BITS);
    const struct quads *quads = &chunk->quads[is_top ? FACE_POS_Y : FACE_NEG_Y];
    int16_t plane = (int16_t)(quads->y[i] + is_top);
    uint8_t block = quads->block[i], width = quads->width[i];

    for (int z = quads->z[i], end = z + quads->height[i]; z < end; z++) {
        for (int first = z * CHUNK_CELLS + quads->x[i], at = first; at < first + width; at++) {
            if (is_top)
                columns->runs[sweep->next_run[at]++] =
                    (struct solid_run){sweep->next_bottom[at], plane, block};
            sweep->next_bottom[at] = plane;
        }
    }
}

struct columns *columns_of(const struct chunk *chunk) {
    uint32_t count = chunk->quads[FACE_POS_Y].count + chunk->quads[FACE_NEG_Y].count;
    struct column_sweep *sweep = malloc(sizeof *sweep + 2 * sizeof(uint32_t) * count);
    struct columns *columns = sweep ? allocate_columns(&chunk->quads[FACE_POS_Y]) : NULL;
    if (columns) {
        memcpy(sweep->next_run, columns->starts, sizeof sweep->next_run);
        for (int column = 0; column < COLUMNS; column++)
            sweep->next_bottom[column] = WORLD_BOTTOM;

        sort_level_quads(chunk, sweep->keys);
        for (uint32_t i = 0; i < count; i++)
            sweep_quad(sweep, columns, chunk, sweep->keys[i]);
        assert(memcmp(sweep->next_run, columns->starts + 1, sizeof sweep->next_run) == 0);
    }
    free(sweep);
    return columns;
}
