// A farm: a house, barns and silos round a yard, and a drive along its paddock.
#include "server/world/buildings/design.h"
#include "server/world/country/drape.h"

enum { PLINTH = 4 * FINE_PER_METRE }; // a far level's yard may lie that much lower

// Places are in metres from the yard's middle: ahead, towards the drive, and to the right.
struct farmstead {
    struct worked_land land;
    const struct farm_plot *plot;
    uint16_t heading;
    int hand; // 1, or -1 for the mirror image
    struct rng rng;
};

static struct point place_in(const struct farmstead *farm, int32_t ahead, int32_t right) {
    return point_moved(farm->plot->middle, farm->heading, (int64_t)ahead * TICKS_PER_METRE,
                       (int64_t)farm->hand * right * TICKS_PER_METRE);
}

struct farm_building {
    int32_t ahead, right, width, depth;
    int quarters; // by which its front is turned from the farm's heading
    int32_t percent;
};

static void put_up(struct farmstead *farm, int32_t style, struct farm_building plan) {
    bool stands = rng_between(&farm->rng, 0, 99) < plan.percent;
    struct rng rng = {rng_bits(&farm->rng)};
    if (!stands || style == NO_NAME)
        return;

    struct building_order order = {.style = style,
                                   .width = plan.width * FINE_PER_METRE,
                                   .depth = plan.depth * FINE_PER_METRE,
                                   .plinth = builder_level(farm->land.builder) ? PLINTH : 0,
                                   .palette = (uint32_t)rng.state,
                                   .snow = farm->plot->zone == CLIMATE_SNOWY};
    struct building building = building_design(&farm->land.country->world, &order, &rng);
    building.y = (int32_t)(farm->plot->middle.y / TICKS_PER_FINE);
    building.yaw = (uint16_t)(farm->heading + farm->hand * plan.quarters * HEADING_QUARTER);
    build_building(farm->land.builder, place_in(farm, plan.ahead, plan.right), building);
}

static void stand(struct farmstead *farm, int32_t model, int32_t ahead, int32_t right,
                  uint8_t scale) {
    struct prop_plan plan = {.at = place_in(farm, ahead, right), .scale = scale};
    plan.heading = (uint16_t)(farm->heading + rng_between(&farm->rng, 0, HEADING_QUARTER / 4));
    plan.paint = (uint8_t)rng_between(&farm->rng, 0, PAINT_COLOURS - 1);
    plan.model = (uint16_t)model;
    if (model != NO_NAME)
        drape_prop(farm->land, plan, false);
}

static void furnish(struct farmstead *farm) {
    static const int8_t trees[][2] = {{12, -24}, {-3, -29}, {-13, -23}, {21, -11}, {27, 12}};
    static const int8_t clutter[][2] = {{5, 6}, {-3, 6}, {-5, -4}, {8, -6}, {19, 8}, {19, 12}};
    const struct farming *farming = farm->plot->farming;
    for (size_t i = 0; i < COUNT_OF(trees); i++) {
        int32_t scale = rng_between(&farm->rng, PROP_UNIT_SCALE, PROP_UNIT_SCALE * 7 / 4);
        stand(farm, farming->tree, trees[i][0], trees[i][1], (uint8_t)scale);
    }
    for (size_t i = 0;
         i < COUNT_OF(clutter) && builder_level(farm->land.builder) <= LAST_ROWS_LEVEL; i++)
        stand(farm, rng_weighted(&farm->rng, &farming->clutter), clutter[i][0], clutter[i][1], 0);
}

void build_farm(struct worked_land land, const struct farm_plot *plot,
                const struct farm_field *paddock) {
    enum { DRIVE_START = 11, DRIVE_GAP = TICKS(3) };
    const struct point *corners = paddock->outline.corners;
    struct point gate = point_between(corners[1], corners[2], 1, 2);
    struct farmstead farm = {land,
                             plot,
                             heading_towards(plot->middle, gate),
                             paddock->bits & 1 ? 1 : -1,
                             {paddock->bits}};

    const struct farming *farming = plot->farming;
    int32_t barn = rng_between(&farm.rng, 16, 22), house = rng_between(&farm.rng, 10, 13);
    put_up(&farm, farming->house, (struct farm_building){2, -17, house, 8, 1, 100});
    put_up(&farm, farming->barn, (struct farm_building){2, 16, barn, 11, -1, 100});
    put_up(&farm, farming->barn, (struct farm_building){-17, -3, 13, 8, 0, 65});
    put_up(&farm, farming->silo, (struct farm_building){-14, 15, 5, 5, 0, 80});
    put_up(&farm, farming->silo, (struct farm_building){-16, 9, 4, 4, 0, 40});
    if (builder_level(land.builder) >= FIRST_GRID_LEVEL)
        return;

    furnish(&farm);
    drape_ribbon(land, &farming->track_section, place_in(&farm, DRIVE_START, 0),
                 point_moved(gate, farm.heading, -DRIVE_GAP, 0));
}
