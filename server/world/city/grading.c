#include "server/world/city/grading.h"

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
        VECTOR_PICK(level_land, planner->path)(&endless_suburbs, ground, all);
        lay_city(planner, &endless_suburbs, ground, all);
        return true;
    }

    struct rect regions = regions_touching(world, ground_area(ground, all));
    sites_expect(planner, regions);
    bool in_town = false;
    FOR_EACH_IN_RECT(column, row, regions) {
        const struct site *site = site_of_region(planner, column, row);
        struct rect cells = cells_of_site(site, ground);
        if (rect_is_empty(cells))
            continue;
        VECTOR_PICK(level_land, planner->path)(site, ground, cells);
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
