// Levels the land under and around a city. The loops over a row are plain enough to vectorise.
#include "server/world/city/grading.h"

enum { KNOT_LEVEL = 4 }; // the distance from an outline is interpolated on a lattice this coarse
enum { WILD_PER_METRE = 4, RISE_PER_WILD = 8 }; // how fast nature returns, outwards and uphill

// How far each cell lies beyond the outline, along a line of knots.
static void measure_line(const struct site *site, const struct ground *ground, struct rect cells,
                         int32_t z, int32_t *restrict beyond) {
    int32_t level = ground->level, shift = MAX(level, KNOT_LEVEL), step = 1 << shift;
    int32_t column = cells.min[0], knot = (ground->x + (column << level)) & -step;
    for (int32_t left = site_beyond(site, knot, z); column < cells.max[0]; knot += step) {
        int32_t right = site_beyond(site, knot + step, z), from_knot = ground->x - knot;
        for (int32_t end = MIN((step - from_knot) >> level, cells.max[0]); column < end; column++)
            beyond[column] = left + ((right - left) * (from_knot + (column << level)) >> shift);
        left = right;
    }
}

// The edge of a quay is paved. Within town, only hills stay wild.
static void level_row(struct site site, const int32_t *restrict beyond, struct rect cells,
                      int32_t *restrict heights, uint8_t *restrict wilds,
                      uint8_t *restrict blocks) {
    for (int32_t i = cells.min[0]; i < cells.max[0]; i++) {
        int32_t base = heights[i], height = site_graded(&site, base, beyond[i]);
        int32_t wild =
            WILD_PER_METRE * MAX(beyond[i], 0) + MAX(height - site.y * METRE, 0) / RISE_PER_WILD;
        bool promenade = (base >= 0) & (base < PROMENADE_BASE) & (height == site.y * METRE);
        heights[i] = height;
        wilds[i] = (uint8_t)MIN(wilds[i], wild);
        blocks[i] = promenade ? MATERIAL_PLAZA : blocks[i];
    }
}

void VECTOR_KERNEL(level_land)(const struct site *site, struct ground *ground, struct rect cells) {
    int32_t shift = MAX(ground->level, KNOT_LEVEL), step = 1 << shift;
    int32_t line = (ground->z + (cells.min[1] << ground->level)) & -step;
    int32_t lines[2][GROUND_SIDE] = {{0}}, *upper = lines[0], *lower = lines[1];
    int32_t beyond[GROUND_SIDE];
    measure_line(site, ground, cells, line, upper);
    measure_line(site, ground, cells, line + step, lower);

    for (int32_t row = cells.min[1]; row < cells.max[1]; row++) {
        int32_t z = ground->z + (row << ground->level);
        if (z == line + step) {
            int32_t *spare = upper;
            upper = lower;
            lower = spare;
            line = z;
            measure_line(site, ground, cells, line + step, lower);
        }
        for (int32_t i = cells.min[0]; i < cells.max[0]; i++)
            beyond[i] = upper[i] + ((lower[i] - upper[i]) * (z - line) >> shift);
        level_row(*site, beyond, cells, ground->height[row], ground->wild[row], ground->block[row]);
    }
}
