#include "server/world/land/biome_map.h"

#include "server/world/land/fixed_point.h"

// Weights are in quarters along each axis, so every level meets the same surface exactly.
enum { STEP = 1 << SAMPLE_LEVEL };

// From the first point on, which may lie a few cells before the lattice.
INLINE void upsample_row(const int32_t *restrict field, int spans, int level,
                         int32_t *restrict to) {
    for (int span = 0; span < spans; span++)
        for (int x = 0; x < STEP; x += 1 << level)
            *to++ = field[span] * STEP + (field[span + 1] - field[span]) * x;
}

void VECTOR_KERNEL(upsample)(const int32_t *field, int32_t stride, const struct ground *ground,
                             plane to) {
    if (ground->level >= SAMPLE_LEVEL) {
        for (int row = 0; row < ground->rows; row++)
            memcpy(to[row], field + row * stride, ground->columns * sizeof *field);
        return;
    }

    _Alignas(64) int32_t lines[2][GROUND_SIDE + WIDEST_VECTOR] = {0};
    int skipped = (ground->x & (STEP - 1)) >> ground->level;
    int32_t z = ground->z & (STEP - 1), lines_made = 0;
    for (int row = 0; row < ground->rows; row++, z += 1 << ground->level) {
        int32_t line = z >> SAMPLE_LEVEL;
        for (; lines_made <= line + 1; lines_made++)
            if (ground->level == 0)
                upsample_row(field + lines_made * stride, stride - 1, 0, lines[lines_made & 1]);
            else
                upsample_row(field + lines_made * stride, stride - 1, 1, lines[lines_made & 1]);

        for (int column = 0; column < ground->columns; column += LANES) {
            lanes near = load(lines[line & 1] + skipped + column);
            lanes far = load(lines[~line & 1] + skipped + column);
            store(to[row] + column,
                  (near * STEP + (far - near) * (z & (STEP - 1))) >> (2 * SAMPLE_LEVEL));
        }
    }
}
