#include "common/codec/faces.h"

#include <string.h>

#include "common/basics.h"

enum { SLICE_ROWS = CHUNK_CELLS, SLAB_ROWS = SLAB_CELLS / CHUNK_CELLS };

// A quad turns all that lies under it from air to solid or back. It is marked in its first slice
// and in the one after its last, and sums along Z and then down Y spread the marks.
static void mark_turns(struct faces faces, struct quads quads, enum quad_group group) {
    for (uint32_t i = 0; i < quads.count; i++) {
        int32_t y = MIN(quads.y[i] - (group == FACE_NEG_Y), slabs_top(faces.slabs) - 1);
        if (y < faces.slabs.bottom)
            continue;
        uint64_t cells = UINT64_MAX >> (CHUNK_CELLS - quads.width[i]) << quads.x[i];
        uint64_t *row = &faces.solid[cell_number(faces.slabs, 0, y, quads.z[i]) / CHUNK_CELLS];
        *row ^= cells;
        if (quads.z[i] + quads.height[i] < CHUNK_CELLS)
            row[quads.height[i] * SLICE_ROWS] ^= cells;
    }
}

static void spread_turns(struct faces faces) {
    uint64_t above[CHUNK_CELLS] = {0};
    for (int slab = faces.slabs.count - 1; slab >= 0; slab--) {
        uint64_t turns[SLICE_ROWS] = {0}, *rows = &faces.solid[slab * SLAB_ROWS];
        for (int z = 0; z < CHUNK_CELLS; z++, rows += SLICE_ROWS)
            for (int y = SLICE_ROWS - 1; y >= 0; y--) {
                turns[y] ^= rows[y];
                rows[y] = above[z] ^= turns[y];
            }
    }
}

bool faces_init(struct faces *faces, const struct chunk *chunk, struct slabs slabs) {
    size_t rows = (size_t)slabs.count * SLAB_ROWS;
    // A search begins in the row after the last.
    uint64_t *words = malloc((2 * rows + 1) * sizeof *words);
    if (!words)
        return false;
    *faces = (struct faces){slabs, memset(words, 0, rows * sizeof *words), words + rows};
    faces->open[rows] = 0;
    mark_turns(*faces, chunk->quads[FACE_POS_Y], FACE_POS_Y);
    mark_turns(*faces, chunk->quads[FACE_NEG_Y], FACE_NEG_Y);
    spread_turns(*faces);
    return true;
}

void faces_free(struct faces faces) {
    free(faces.solid);
}

static void open_slice(const uint64_t *solid, int z, enum quad_group group,
                       uint64_t *restrict open) {
    bool has_next = z < CHUNK_CELLS - 1;
    const uint64_t *next = solid + has_next * SLICE_ROWS, *last = solid - (z > 0) * SLICE_ROWS;
    for (int y = 0; y < SLICE_ROWS; y++) {
        uint64_t covered = group == FACE_POS_X   ? solid[y] >> 1 | 1ULL << 63
                           : group == FACE_NEG_X ? solid[y] << 1 | 1
                           : group == FACE_POS_Z ? next[y]
                                                 : last[y];
        open[y] = solid[y] & ~covered;
    }
}

void faces_open(struct faces faces, enum quad_group group) {
    for (int slice = 0; slice < faces.slabs.count * CHUNK_CELLS; slice++)
        open_slice(&faces.solid[slice * SLICE_ROWS], slice % CHUNK_CELLS, group,
                   &faces.open[slice * SLICE_ROWS]);
}
