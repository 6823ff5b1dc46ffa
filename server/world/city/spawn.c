// Finding cities: the nearest one, and the one that makes the best first picture.
#include "server/world/city/planner.h"

enum {
    SEARCH_METRES = 100000,
    BACKDROP_LEVEL = 9, // the land round a city is judged on a lattice this coarse
    BACKDROP_POINTS = 48,
    BACKDROP_STEP = 1 << BACKDROP_LEVEL,
};

// Whether a region lies on the edge of the square that reaches `ring` regions from the middle.
static bool is_on_ring(int32_t across, int32_t down, int32_t ring) {
    return MAX(abs(across), abs(down)) == ring;
}

static bool is_in_world(const struct site *site) {
    return site->exists &&
           rect_holds(rect_around(0, 0, WORLD_REACH), site->centre[0], site->centre[1]);
}

bool city_nearest(struct planner *planner, int32_t x, int32_t z, int32_t centre[3]) {
    if (planner->world.settings.preset == PRESET_TERRAIN)
        return false;
    int32_t region = region_metres(&planner->world), nearest = SEARCH_METRES;
    int32_t column = (int32_t)floor_div(x, region), row = (int32_t)floor_div(z, region);
    for (int32_t ring = 0; (ring - 1) * region < nearest; ring++) {
        struct rect square = {{-ring, -ring}, {ring + 1, ring + 1}};
        FOR_EACH_IN_RECT(across, down, square) {
            if (!is_on_ring(across, down, ring))
                continue;
            const struct site *site = site_of_region(planner, column + across, row + down);
            if (!is_in_world(site))
                continue;
            int32_t distance = length_of(site->centre[0] - x, site->centre[1] - z);
            if (distance >= nearest)
                continue;
            nearest = distance;
            centre[0] = site->centre[0];
            centre[1] = site->y;
            centre[2] = site->centre[1];
        }
    }
    return nearest < SEARCH_METRES;
}

// The height in metres at a distance from a city's centre, towards a yaw.
static int32_t height_towards(const struct ground *land, const struct site *site, int32_t yaw,
                              int32_t metres) {
    int32_t x = site->centre[0] + metres * sine_of(yaw) / UNIT - land->x + BACKDROP_STEP / 2;
    int32_t z = site->centre[1] - metres * cosine_of(yaw) / UNIT - land->z + BACKDROP_STEP / 2;
    return land->height[z >> BACKDROP_LEVEL][x >> BACKDROP_LEVEL] >> 8;
}

// Mountains behind the towers make a picture, and so does some water beside and beyond them.
static int32_t judge_backdrop(const struct ground *land, const struct site *site, int32_t yaw) {
    int32_t peaks = 0, water = 0, points = 0;
    for (int32_t aside = -40; aside <= 40; aside += 10) {
        int32_t steepest = 0; // in thousandths
        for (int32_t metres = 500; metres <= 11000; metres += 500) {
            int32_t height = height_towards(land, site, 360 + yaw + aside, metres);
            if (metres > 2000)
                steepest = MAX(steepest, height * 1000 / (metres + 1000));
            water += metres <= 3000 && height < 0;
            points += metres <= 3000;
        }
        peaks += MIN(steepest, 140);
    }
    return peaks / 2 + 1200 * MIN(water, points / 4) / points;
}

struct view {
    struct site site;
    int32_t yaw, score;
};

// Looks aslant the grid, so that buildings show two faces, and northwards, with the sun behind.
static void consider(struct planner *planner, struct site site, struct view *best) {
    static const int32_t yaws[] = {300, 330, 30, 240, 60, 210};
    const int32_t half = BACKDROP_POINTS / 2 * BACKDROP_STEP;
    const struct ground *land =
        survey(planner, BACKDROP_LEVEL, (site.centre[0] & -BACKDROP_STEP) - half,
               (site.centre[1] & -BACKDROP_STEP) - half, BACKDROP_POINTS, BACKDROP_POINTS);
    int32_t merit =
        3000 * site.radius / planner->world.settings.city_metres + 100 * site.waterfront;
    for (size_t i = 0; i < COUNT_OF(yaws); i++) {
        int32_t beneath = height_towards(land, &site, yaws[i] + 180, site.radius * 2 / 3);
        int32_t score = merit + judge_backdrop(land, &site, yaws[i]) - 30 * (int32_t)i -
                        (beneath < 0 || beneath > site.ceiling ? 300 : 0);
        if (!best->site.exists || score > best->score)
            *best = (struct view){site, yaws[i], score};
    }
}

bool city_spawn(struct planner *planner, struct spawn *spawn) {
    struct view best = {0};
    int32_t rings = SEARCH_METRES / region_metres(&planner->world);
    for (int32_t ring = 0; ring <= rings && (ring <= 2 || !best.site.exists); ring++) {
        struct rect square = {{-ring, -ring}, {ring + 1, ring + 1}};
        FOR_EACH_IN_RECT(column, row, square) {
            if (!is_on_ring(column, row, ring))
                continue;
            const struct site *site = site_of_region(planner, column, row);
            if (site->exists)
                consider(planner, *site, &best);
        }
    }
    if (!best.site.exists)
        return false;

    // Far enough for the tallest tower to fit, and low enough for it to break the horizon.
    const struct site *site = &best.site;
    int32_t distance = MAX(site->radius / 2, site->tower_metres * 2);
    int32_t x = site->centre[0] - distance * sine_of(best.yaw) / UNIT;
    int32_t z = site->centre[1] + distance * cosine_of(best.yaw) / UNIT;
    int32_t land = survey(planner, 0, x, z, 1, 1)->height[0][0] / GROUND_PER_METRE;
    int32_t y = MAX(site->y, land - site->ceiling + site->y) + MAX(site->tower_metres * 3 / 5, 80);
    *spawn = (struct spawn){{x, y, z}, best.yaw, -8};
    return true;
}
