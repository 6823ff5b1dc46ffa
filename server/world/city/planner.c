#include "server/world/city/planner.h"

#include "server/world/roads/roads.h"

struct planner *planner_create(const struct world *world, enum vector_path path) {
    struct planner *planner = calloc(1, sizeof *planner);
    if (!planner)
        return NULL;

    planner->world = *world;
    planner->recipe = world->recipe->streets;
    planner->path = path;
    planner->land = land_create(world, path);
    planner->terrain = aligned_alloc(_Alignof(struct ground), sizeof(struct ground));
    planner->roads = road_memos_create();
    if (!planner->land || !planner->terrain || !planner->roads) {
        planner_destroy(planner);
        return NULL;
    }

    if (world->settings.cities == CITIES_ENDLESS)
        planner->endless.site = endless_site(planner);
    return planner;
}

void planner_destroy(struct planner *planner) {
    if (!planner)
        return;
    land_destroy(planner->land);
    road_memos_destroy(planner->roads);
    free(planner->terrain);
    free(planner);
}

const struct ground *sample_terrain(struct planner *planner, int32_t level, int32_t x, int32_t z,
                                    int32_t columns, int32_t rows) {
    struct ground *ground = planner->terrain;
    ground_place(ground, level, x, z, columns, rows);
    land_sample(planner->land, ground);
    return ground;
}
