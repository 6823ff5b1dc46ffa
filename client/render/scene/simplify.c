#include "client/render/scene/simplify.h"

#include <string.h>

#include "common/basics.h"

static void limit_sides(struct building *building, int sides) {
    if (building->sides <= sides)
        return;
    building->sides = (uint8_t)sides;
    memset(building->angles, 360 / sides, sides);
}

// Keeps the height, and the outline of the tier that has most of it.
static void merge_tiers(struct building *building) {
    struct tier tallest = building->tiers[0];
    for (int i = 1; i < building->tier_count; i++)
        if (building->tiers[i].storeys > tallest.storeys)
            tallest = building->tiers[i];
    tallest.storeys = (uint8_t)MIN(building_metres_high(building) / STOREY_METRES, UINT8_MAX);
    building->tiers[0] = tallest;
    building->tier_count = 1;
}

// Passes polygons on, with another material on the roof.
struct roofer {
    enum roof roof;
    struct polygon_sink sink;
};

static void reroof(void *context, const struct polygon *polygon) {
    const struct roofer *roofer = context;
    struct polygon covered = *polygon;
    if (covered.material >= MATERIAL_ROOF)
        covered.material = MATERIAL_ROOF + (int)roofer->roof;
    roofer->sink.take(roofer->sink.context, &covered);
}

void shape_building_for_level(struct key key, struct building building, bool high,
                              struct polygon_sink sink) {
    // Low quality treats each level as high quality does the one four times as far away.
    int remoteness = key.level + (high ? 0 : 2);
    struct roofer roofer = {building.roof, sink};
    if (remoteness >= 4)
        limit_sides(&building, remoteness >= 7 ? 4 : remoteness >= 5 ? 6 : 12);
    if (remoteness >= 5 && building_metres_high(&building) < (high ? 1 : 2) << key.level)
        merge_tiers(&building);
    if (remoteness >= 5 && roof_is_pitched(building.roof)) {
        building.roof = ROOF_GRAVEL;
        sink = (struct polygon_sink){reroof, &roofer};
    }
    shape_building(key, &building, remoteness <= 2 ? BUILDING_FULL : BUILDING_PLAIN, sink);
}
