#include "client/render/scene/simplify.h"

#include <string.h>

#include "common/basics.h"

// By a chunk's level in high quality. Low quality treats each as if it were four times as far away.
static const struct outline_lod {
    int most_sides;
    enum building_detail tall, low;
    bool boxy; // a building that is lower than a cell or two has one tier
} OUTLINES[] = {
    {MAX_SIDES, BUILDING_FULL, BUILDING_FULL, false},
    {MAX_SIDES, BUILDING_FULL, BUILDING_FULL, false},
    {MAX_SIDES, BUILDING_FULL, BUILDING_PLAIN, false},
    {MAX_SIDES, BUILDING_PLAIN, BUILDING_OUTLINE, false},
    {15, BUILDING_PLAIN, BUILDING_OUTLINE, false},
    {6, BUILDING_OUTLINE, BUILDING_OUTLINE, true},
};

enum { LOW_QUALITY_LEVELS = 2, TALL_BUILDING = 14 * FINE_PER_METRE };

// Keeps corners at even intervals, which suits what is round.
static void limit_sides(struct building *building, int sides) {
    struct footprint footprint = building_footprint(building);
    if (building->corner_count <= sides || !footprint_is_convex(&footprint))
        return;
    for (int i = 0; i < sides; i++)
        memmove(building->corners[i], building->corners[i * building->corner_count / sides],
                sizeof building->corners[i]);
    building->corner_count = (uint8_t)sides;
}

// Keeps the height, and the outline of the tier that has most of it.
static void merge_tiers(struct building *building) {
    struct tier tallest = building->tiers[0];
    for (int i = 1; i < building->tier_count; i++)
        if (building->tiers[i].storeys > tallest.storeys)
            tallest = building->tiers[i];
    tallest.storeys = (uint8_t)MIN(building_storeys(building), UINT8_MAX);
    building->tiers[0] = tallest;
    building->tier_count = 1;
}

void shape_building_for_level(struct key key, struct building building, bool high,
                              struct polygon_sink sink) {
    size_t row = key.level + (high || key.level == 0 ? 0 : LOW_QUALITY_LEVELS);
    struct outline_lod lod = OUTLINES[MIN(row, COUNT_OF(OUTLINES) - 1)];
    int32_t height = building_height(&building);
    limit_sides(&building, lod.most_sides);
    if (lod.boxy && height < (high ? 1 : 2) * key_cell_metres(key) * FINE_PER_METRE)
        merge_tiers(&building);
    shape_building(key, &building, height < TALL_BUILDING ? lod.low : lod.tall, sink);
}
