#include "client/render/scene/simplify.h"

#include <string.h>

#include "common/basics.h"

// By a chunk's level in high quality. Low quality treats each as if it were four times as far away.
static const struct outline_lod {
    int most_sides;
    enum building_detail detail;
    bool boxy; // roofs are flat, and a building that is lower than a cell or two has one tier
} OUTLINES[] = {
    {MAX_SIDES, BUILDING_FULL, false}, {MAX_SIDES, BUILDING_FULL, false},
    {MAX_SIDES, BUILDING_FULL, false}, {MAX_SIDES, BUILDING_PLAIN, false},
    {12, BUILDING_PLAIN, false},       {6, BUILDING_PLAIN, true},
    {6, BUILDING_PLAIN, true},         {4, BUILDING_PLAIN, true},
};

enum { LOW_QUALITY_LEVELS = 2 };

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
struct roof_swap {
    enum roof roof;
    struct polygon_sink sink;
};

static void reroof(void *context, const struct polygon *polygon) {
    const struct roof_swap *swap = context;
    struct polygon covered = *polygon;
    if (covered.material >= MATERIAL_ROOF)
        covered.material = MATERIAL_ROOF + (int)swap->roof;
    swap->sink.take(swap->sink.context, &covered);
}

void shape_building_for_level(struct key key, struct building building, bool high,
                              struct polygon_sink sink) {
    size_t row = key.level + (high ? 0 : LOW_QUALITY_LEVELS);
    struct outline_lod lod = OUTLINES[MIN(row, COUNT_OF(OUTLINES) - 1)];
    limit_sides(&building, lod.most_sides);
    if (lod.boxy && building_metres_high(&building) < (high ? 1 : 2) * key_cell_metres(key))
        merge_tiers(&building);

    struct roof_swap swap = {building.roof, sink};
    if (lod.boxy && roof_is_pitched(building.roof)) {
        building.roof = ROOF_GRAVEL;
        sink = (struct polygon_sink){reroof, &swap};
    }
    shape_building(key, &building, lod.detail, sink);
}
