#include "client/render/scene/hillside.h"

#include <cglm/vec3.h>

#include "common/basics.h"

enum { HALF_WINDOW = 4, WINDOW = 2 * HALF_WINDOW }; // cells

// A trunk hides the ground's top, so there it is taken from `nearby`.
static int ground_of(const struct chunk *chunk, struct column column, int nearby) {
    for (const struct solid_run *run = column.runs + column.count; run-- > column.runs;)
        if (chunk_material(chunk, run->block)->label != LABEL_TREE)
            return run->top;
    return nearby;
}

void hillside_measure(struct hillside *hillside, const struct chunk *chunk,
                      const struct columns *columns) {
    *hillside = (struct hillside){0};
    struct column first = column_at(columns, 0, 0);
    int row_start = first.count ? first.runs[0].top : 0;
    for (int z = 0; z < CHUNK_CELLS; z++) {
        int height = row_start = ground_of(chunk, column_at(columns, 0, z), row_start), sum = 0;
        for (int x = 0; x < CHUNK_CELLS; x++) {
            sum += height = ground_of(chunk, column_at(columns, x, z), height);
            hillside->sums[z + 1][x + 1] = hillside->sums[z][x + 1] + sum;
        }
    }
}

static int32_t sum_of(const struct hillside *hillside, int x, int z, int width, int depth) {
    return hillside->sums[z + depth][x + width] - hillside->sums[z + depth][x] -
           hillside->sums[z][x + width] + hillside->sums[z][x];
}

// Compares the halves of a window, which is kept inside the chunk.
void hillside_normal(const struct hillside *hillside, int x, int z, vec3 normal) {
    x = CLAMP(x - HALF_WINDOW, 0, CHUNK_CELLS - WINDOW);
    z = CLAMP(z - HALF_WINDOW, 0, CHUNK_CELLS - WINDOW);
    int32_t whole = sum_of(hillside, x, z, WINDOW, WINDOW);
    glm_vec3_normalize_to((vec3){(float)(2 * sum_of(hillside, x, z, HALF_WINDOW, WINDOW) - whole),
                                 HALF_WINDOW * WINDOW * HALF_WINDOW,
                                 (float)(2 * sum_of(hillside, x, z, WINDOW, HALF_WINDOW) - whole)},
                          normal);
}
