// A pond stands a little above the highest ground round it, in a rim with a bank of lawn.
#include "server/world/parks/park.h"
#include "server/world/sections.h"

enum { RIM_POINTS = 24, SHRINK_STEP = 16, SMALLEST_RADIUS = TICKS(6), BANK_PERCENT = 42 };
enum { WATER_LIFT = TICKS(0.1), RIM_HEIGHT = TICKS(0.12), RIM_WIDTH = TICKS(0.5) };
enum { REEDS_PERCENT = 40, REEDS_SHARE = 240, BANK_FOOT = TICKS(0.3) };

static uint16_t rim_heading(int point) {
    return (uint16_t)(point * HEADING_TURN / RIM_POINTS);
}

// Clockwise, on the ground. Returns the highest of its heights, and gives the lowest.
static int64_t find_rim(const struct park *park, int32_t share, struct waypoint rim[RIM_POINTS + 1],
                        int64_t *lowest) {
    int64_t highest = INT64_MIN;
    *lowest = INT64_MAX;
    for (int i = 0; i <= RIM_POINTS; i++) {
        struct plan_point place = park_place(park, rim_heading(i), share);
        rim[i] = (struct waypoint){.at = frame_to_world(park->parcel->site.frame, place)};
        highest = MAX(highest, rim[i].at.y);
        *lowest = MIN(*lowest, rim[i].at.y);
    }
    return highest;
}

int32_t pond_share_for(const struct park *park) {
    int32_t half = narrower_half(park);
    int32_t share = MIN(POND_SHARE, WALK_SHARE - (bank_width(park) + WALK_WIDTH) * OVAL / half);
    struct waypoint rim[RIM_POINTS + 1];
    int64_t lowest;
    for (; share * half / OVAL >= SMALLEST_RADIUS; share -= SHRINK_STEP)
        if (find_rim(park, share, rim, &lowest) - lowest <= bank_width(park) * BANK_PERCENT / 100)
            return share;
    return 0;
}

// Going clockwise, the water is on the right.
static struct cross_section rim_section(const struct park *park) {
    struct cross_section section = {0};
    add_corner(&section, -bank_width(park), -BANK_FOOT, park->planting->lawn, MAPPING_GROUND)
        ->flags = CORNER_DROPS;
    add_corner(&section, -RIM_WIDTH, RIM_HEIGHT, park->rules->rim, MAPPING_TILED);
    add_corner(&section, 0, RIM_HEIGHT, park->rules->rim, MAPPING_TILED);
    add_corner(&section, RIM_HEIGHT, -RIM_HEIGHT, MATERIAL_AIR, MAPPING_TILED);
    return section;
}

static void plant_reeds(const struct park *park, int64_t level) {
    const struct worksite *site = &park->parcel->site;
    struct rng rng = park->rng;
    for (int i = 0; i < RIM_POINTS; i++) {
        struct plan_point place =
            park_place(park, rim_heading(i), park->pond_share * REEDS_SHARE / OVAL);
        if (rng_percent(&rng, REEDS_PERCENT))
            lay_model(site, place, (int32_t)(level - frame_to_world(site->frame, place).y),
                      park->rules->reeds, i);
    }
}

void lay_pond(const struct park *park) {
    const struct worksite *site = &park->parcel->site;
    struct waypoint rim[RIM_POINTS + 1];
    int64_t lowest, level = find_rim(park, park->pond_share, rim, &lowest) + WATER_LIFT;
    struct point middle = frame_to_world(site->frame, park->middle);
    middle.y = level;
    for (int i = 0; i <= RIM_POINTS; i++) {
        rim[i].drop = (int32_t)(level - rim[i].at.y);
        rim[i].at.y = level;
    }

    for (int i = 0; i < RIM_POINTS; i++)
        build_pad(site->builder, (struct pad_style){.material = (uint16_t)park->rules->water},
                  (struct point[]){middle, rim[i].at, rim[i + 1].at}, 3);
    if (site->level > PAVED_LEVEL)
        return;

    struct cross_section section = rim_section(park);
    aim_waypoints(rim, RIM_POINTS + 1);
    build_ribbon(site->builder, (struct ribbon_plan){&section, rim, .count = RIM_POINTS + 1});
    if (site->level <= CLUTTER_LEVEL && park->parcel->climate.zone != CLIMATE_SNOWY)
        plant_reeds(park, level);
}
