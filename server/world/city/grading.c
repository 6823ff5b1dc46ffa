#include "server/world/city/grading.h"

enum { KNOT_LEVEL = 4 }; // the distance from an outline is interpolated on a lattice this coarse

// The cells that a site may change; often none.
static struct rect cells_of_site(const struct site *site, const struct ground *ground) {
    struct rect cells = ground_cells(ground);
    if (site->endless)
        return cells;
    int32_t reach = site_reach(site);
    if (!site->exists || !rect_is_within(ground_area(ground, cells), site->centre, reach))
        return (struct rect){0};
    struct rect near = rect_around(site->centre[0] - ground->x, site->centre[1] - ground->z, reach);
    for (int axis = 0; axis < 2; axis++) {
        near.min[axis] >>= ground->level;
        near.max[axis] = (near.max[axis] >> ground->level) + 1;
    }
    return rect_overlap(cells, near);
}

// The edge of a quay is paved. Within town, only hills stay wild.
static void level_cell(const struct site *site, int32_t beyond, struct ground *ground,
                       int32_t column, int32_t row) {
    int32_t base = ground->height[row][column], height = site_graded(site, base, beyond);
    int32_t wild = 4 * MAX(beyond, 0) + 32 * MAX(height / METRE - site->y, 0);
    bool promenade = base >= 0 && base < PROMENADE_BASE && height == site->y * METRE;
    ground->height[row][column] = height;
    ground->wild[row][column] = (uint8_t)MIN(ground->wild[row][column], wild);
    ground->block[row][column] = promenade ? MATERIAL_PLAZA : ground->block[row][column];
}

static void level_land(const struct site *site, struct ground *ground, struct rect cells) {
    int32_t level = ground->level, shift = MAX(level, KNOT_LEVEL), step = 1 << shift;
    struct rect area = ground_area(ground, cells);
    int32_t first_x = area.min[0] & -step, last_x = area.max[0] - (1 << level);
    int32_t knot_count = ((last_x - first_x) >> shift) + 2, knots[2][GROUND_SIDE + 1] = {{0}};
    for (int32_t row = cells.min[1]; row < cells.max[1]; row++) {
        int32_t z = ground->z + (row << level), down = z & (step - 1);
        if (down == 0 || row == cells.min[1])
            for (int i = 0; i < knot_count; i++) {
                int32_t x = first_x + i * step;
                knots[0][i] = row == cells.min[1] ? site_beyond(site, x, z - down) : knots[1][i];
                knots[1][i] = site_beyond(site, x, z - down + step);
            }
        for (int32_t column = cells.min[0]; column < cells.max[0]; column++) {
            int32_t x = ground->x + (column << level) - first_x;
            int32_t i = x >> shift, across = x & (step - 1);
            int32_t left = knots[0][i] + ((knots[1][i] - knots[0][i]) * down >> shift);
            int32_t right = knots[0][i + 1] + ((knots[1][i + 1] - knots[0][i + 1]) * down >> shift);
            level_cell(site, left + ((right - left) * across >> shift), ground, column, row);
        }
    }
}

static void lay_city(struct planner *planner, const struct site *site, struct ground *ground,
                     struct rect cells) {
    if (!is_near_blocks(planner, ground_area(ground, cells)))
        return;
    if (ground->level < PAVED_LEVELS)
        lay_paving(planner, site, ground, cells);
    else
        lay_distant_city(planner, site, ground, cells);
}

static bool cut_roads(struct planner *planner, struct ground *ground) {
    struct rect area = rect_grown(ground_area(ground, ground_cells(ground)), ROAD_STEP);
    struct rect regions = regions_touching(&planner->world, area);
    bool changed = false;
    for (int axis = 0; axis < 2; axis++) {
        struct rect starts = rect_slice(regions, axis, regions.min[axis] - 1, regions.max[axis]);
        FOR_EACH_IN_RECT(column, row, starts) {
            const struct road *road = road_from(planner, column, row, axis, area);
            changed |= road && cut_road(road, ground);
        }
    }
    return changed;
}

bool city_grade(struct planner *planner, struct ground *ground) {
    const struct world *world = &planner->world;
    struct rect all = ground_cells(ground);
    if (world->settings.preset == PRESET_TERRAIN)
        return false;
    if (world->settings.preset == PRESET_CITY) {
        level_land(&endless_suburbs, ground, all);
        lay_city(planner, &endless_suburbs, ground, all);
        return true;
    }

    struct rect regions = regions_touching(world, ground_area(ground, all));
    bool in_town = false;
    FOR_EACH_IN_RECT(column, row, regions) {
        const struct site *site = site_of_region(planner, column, row);
        struct rect cells = cells_of_site(site, ground);
        if (rect_is_empty(cells))
            continue;
        level_land(site, ground, cells);
        sow_fields(world, site, ground, cells);
        in_town = true;
    }
    bool on_road = ground->level < ROAD_LEVELS && cut_roads(planner, ground);
    FOR_EACH_IN_RECT(column, row, regions) {
        const struct site *site = site_of_region(planner, column, row);
        struct rect cells = cells_of_site(site, ground);
        if (!rect_is_empty(cells))
            lay_city(planner, site, ground, cells);
    }
    return in_town || on_road;
}
