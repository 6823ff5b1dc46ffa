#include "server/world/land/survey.h"

#include "server/world/land/lanes.h"

// Weights are in quarters along each axis, so every level meets the same surface exactly.
enum { STEP = 1 << SURVEY_LEVEL };

static void spread_row(const int32_t *field, const struct ground *ground, int32_t *to) {
    int32_t x = ground->x & (STEP - 1);
    for (int column = 0; column < ground->columns; column++, x += 1 << ground->level) {
        const int32_t *ends = field + (x >> SURVEY_LEVEL);
        to[column] = ends[0] * STEP + (ends[1] - ends[0]) * (x & (STEP - 1));
    }
}

void VECTOR_KERNEL(spread)(const int32_t *field, int32_t stride, const struct ground *ground,
                           plane to) {
    if (ground->level >= SURVEY_LEVEL) {
        for (int row = 0; row < ground->rows; row++)
            memcpy(to[row], field + row * stride, ground->columns * sizeof *field);
        return;
    }
    _Alignas(64) int32_t lines[2][GROUND_SIDE] = {0};
    int32_t z = ground->z & (STEP - 1), lines_made = 0;
    for (int row = 0; row < ground->rows; row++, z += 1 << ground->level) {
        int32_t line = z >> SURVEY_LEVEL;
        for (; lines_made <= line + 1; lines_made++)
            spread_row(field + lines_made * stride, ground, lines[lines_made & 1]);
        for (int column = 0; column < ground->columns; column += LANES) {
            lanes near = load(lines[line & 1] + column), far = load(lines[~line & 1] + column);
            store(to[row] + column,
                  (near * STEP + (far - near) * (z & (STEP - 1))) >> (2 * SURVEY_LEVEL));
        }
    }
}
