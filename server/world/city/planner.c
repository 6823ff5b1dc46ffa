#include "server/world/city/planner.h"

#include "server/world/land/land.h"

struct planner *planner_create(const struct world *world, enum vector_path path) {
    struct planner *planner = calloc(1, sizeof *planner);
    if (!planner)
        return NULL;
    planner->world = *world;
    planner->path = path;
    planner->land = land_create(world, path);
    planner->surveyed = aligned_alloc(_Alignof(struct ground), sizeof(struct ground));
    if (planner->land && planner->surveyed)
        return planner;
    planner_destroy(planner);
    return NULL;
}

void planner_destroy(struct planner *planner) {
    if (!planner)
        return;
    land_destroy(planner->land);
    free(planner->surveyed);
    free(planner);
}

const struct ground *survey(struct planner *planner, int32_t level, int32_t x, int32_t z,
                            int32_t columns, int32_t rows) {
    struct ground *ground = planner->surveyed;
    ground_place(ground, level, x, z, columns, rows);
    land_sample(planner->land, ground);
    return ground;
}

bool is_near_blocks(struct planner *planner, struct rect area) {
    if (planner->world.settings.preset == PRESET_CITY)
        return true;
    struct rect regions = regions_touching(&planner->world, area);
    FOR_EACH_IN_RECT(column, row, regions) {
        const struct site *site = site_of_region(planner, column, row);
        int32_t reach = site_blocks_reach(site) + planner->world.settings.block_metres;
        if (site->exists && rect_is_within(area, site->centre, reach))
            return true;
    }
    return false;
}
