// Levels the land under and around a city. The loops over a row are plain enough to vectorise.
#include "server/world/city/grading.h"

enum { FINEST_KNOTS = 4 };
enum {
    TOWN_WILD = 96,
    WILD_PER_METRE = 4,
    RISE_PER_WILD = 8
}; // nature returns outwards and uphill

enum town_measure { BEYOND, STREET, TOWN_MEASURES };

struct measured_line {
    int32_t of[TOWN_MEASURES][GROUND_SIDE];
};

// The town's measures are interpolated on a coarser lattice, where they are smooth enough.
static int32_t knot_level(int32_t level) {
    return level < SLOPE_LEVEL ? MAX(level + 1, FINEST_KNOTS) : level;
}

static void measure_knot(const struct town *town, int32_t x, int32_t z,
                         int32_t knot[TOWN_MEASURES]) {
    struct point at = point_at_metres(x, 0, z);
    knot[BEYOND] = site_beyond(&town->site, x, z);
    knot[STREET] = slope_height(&town->slope, at.x, at.z);
}

static void measure_line(const struct town *town, const struct ground *ground, struct rect cells,
                         int32_t z, struct measured_line *line) {
    int32_t level = ground->level, shift = knot_level(level), step = 1 << shift;
    int32_t column = cells.min[0], x = (ground->x + (column << level)) & -step;
    int32_t left[TOWN_MEASURES], right[TOWN_MEASURES];
    for (measure_knot(town, x, z, left); column < cells.max[0]; x += step) {
        int32_t from_knot = ground->x - x, end = MIN((step - from_knot) >> level, cells.max[0]);
        measure_knot(town, x + step, z, right);
        for (int measure = 0; measure < TOWN_MEASURES; measure++) {
            int32_t change = right[measure] - left[measure];
            for (int32_t i = column; i < end; i++)
                line->of[measure][i] =
                    left[measure] + (change * (from_knot + (i << level)) >> shift);
            left[measure] = right[measure];
        }
        column = end;
    }
}

static void level_row(const int32_t *restrict beyond, const int32_t *restrict streets,
                      struct rect cells, int32_t *restrict heights, uint8_t *restrict wilds) {
    for (int32_t i = cells.min[0]; i < cells.max[0]; i++) {
        int32_t height = land_graded(heights[i], streets[i], beyond[i]);
        int32_t wild = TOWN_WILD + WILD_PER_METRE * MAX(beyond[i], 0) +
                       MAX(height - streets[i], 0) / RISE_PER_WILD;
        heights[i] = height;
        wilds[i] = (uint8_t)MIN(wilds[i], wild);
    }
}

void VECTOR_KERNEL(level_land)(const struct town *town, struct ground *ground, struct rect cells,
                               int32_t streets[GROUND_SIDE][GROUND_SIDE]) {
    int32_t shift = knot_level(ground->level), step = 1 << shift;
    int32_t line = (ground->z + (cells.min[1] << ground->level)) & -step;
    struct measured_line lines[2] = {0}, *upper = &lines[0], *lower = &lines[1];
    int32_t beyond[GROUND_SIDE];
    measure_line(town, ground, cells, line, upper);
    measure_line(town, ground, cells, line + step, lower);

    for (int32_t row = cells.min[1]; row < cells.max[1]; row++) {
        int32_t z = ground->z + (row << ground->level);
        if (z == line + step) {
            struct measured_line *spare = upper;
            upper = lower;
            lower = spare;
            line = z;
            measure_line(town, ground, cells, line + step, lower);
        }

        int32_t *const measures[TOWN_MEASURES] = {[BEYOND] = beyond, [STREET] = streets[row]};
        for (int measure = 0; measure < TOWN_MEASURES; measure++) {
            const int32_t *from = upper->of[measure], *to = lower->of[measure];
            for (int32_t i = cells.min[0]; i < cells.max[0]; i++)
                measures[measure][i] = from[i] + ((to[i] - from[i]) * (z - line) >> shift);
        }
        level_row(beyond, streets[row], cells, ground->height[row], ground->wild[row]);
    }
}
