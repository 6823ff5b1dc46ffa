// Finding cities: the nearest one, and the one that makes the best first picture.
#include "server/world/city/planner.h"

enum { SEARCH_METRES = 100000 };
enum { CHOICE_RINGS = 3 }; // of regions round the origin, from which the first view is chosen
enum { BACKDROP_LEVEL = 9, FOREGROUND_LEVEL = 6, SAMPLE_POINTS = 44 }; // of two lattices
enum { HALF_VIEW_DEGREES = 40, PITCH_DEGREES = -8, LEAST_DISTANCE = 320, LEAST_HEIGHT = 80 };
enum { NEAREST_BACKDROP = 3000, FARTHEST_BACKDROP = 11000, BACKDROP_STEP = 500 }; // metres
enum { SIZE_SCORE = 3000, YAW_PENALTY = 30, WATER_SCORE = 25, HILL_PENALTY = 300 };

// The edge of the square that reaches `ring` steps from the middle, row by row.
#define FOR_EACH_ON_RING(x, z, ring)                \
    for (int32_t z = -(ring); (z) <= (ring); (z)++) \
        for (int32_t x = -(ring); (x) <= (ring); (x) += abs(z) == (ring) ? 1 : 2 * (ring))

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
        FOR_EACH_ON_RING(across, down, ring) {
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

struct candidate_view {
    struct site site;
    int32_t yaw, score;
};

// Far enough for the tallest tower to fit.
static int32_t camera_distance(const struct site *site) {
    return MAX(MAX(site->radius * 3 / 5, site->tower_metres * 5 / 2), LEAST_DISTANCE);
}

static const struct ground *sample_around(struct planner *planner, const struct site *site,
                                          int32_t level) {
    int32_t step = 1 << level, half = SAMPLE_POINTS / 2 * step;
    return sample_terrain(planner, level, (site->centre[0] & -step) - half,
                          (site->centre[1] & -step) - half, SAMPLE_POINTS, SAMPLE_POINTS);
}

// The height in metres that the camera sees so many degrees aside and so far off.
static int32_t height_seen(const struct ground *land, const struct candidate_view *view,
                           int32_t aside, int32_t metres) {
    int32_t back = camera_distance(&view->site), yaw = FULL_TURN + view->yaw + aside;
    int32_t x = (metres * sine_of(yaw) - back * sine_of(view->yaw)) / UNIT;
    int32_t z = (back * cosine_of(view->yaw) - metres * cosine_of(yaw)) / UNIT;
    int32_t column = (view->site.centre[0] + x - land->x) >> land->level;
    int32_t row = (view->site.centre[1] + z - land->z) >> land->level;
    return land->height[CLAMP(row, 0, SAMPLE_POINTS - 1)][CLAMP(column, 0, SAMPLE_POINTS - 1)] >>
           GROUND_METRE_BITS;
}

// Mountains on the horizon make a picture; open sea leaves it empty.
static int32_t score_backdrop(const struct ground *land, const struct candidate_view *view) {
    int32_t score = 0;
    for (int32_t aside = -HALF_VIEW_DEGREES; aside <= HALF_VIEW_DEGREES; aside += 10) {
        int32_t steepest = 0, highest = 0; // in thousandths, and metres
        for (int32_t metres = NEAREST_BACKDROP; metres <= FARTHEST_BACKDROP;
             metres += BACKDROP_STEP) {
            int32_t height = height_seen(land, view, aside, metres);
            steepest = MAX(steepest, height * 1000 / metres);
            highest = MAX(highest, height);
            score -= 2 * (height < 0);
        }
        score += MIN(steepest, 150) / 4 + MIN(highest, 1500) / 25;
    }
    return score;
}

// So does some water, most of all straight before the towers, where no building hides it.
static int32_t score_foreground(const struct ground *land, const struct candidate_view *view) {
    int32_t water = 0, all = 0, distance = camera_distance(&view->site);
    for (int32_t aside = -HALF_VIEW_DEGREES; aside <= HALF_VIEW_DEGREES; aside += 4)
        for (int32_t tenths = 3; tenths <= 12; tenths++) {
            int32_t weight = abs(aside) <= 24 && tenths <= 7 ? 6 : 1;
            water += weight * (height_seen(land, view, aside, distance * tenths / 10) < 0);
            all += weight;
        }

    int32_t percent = 100 * water / all, beneath = height_seen(land, view, 0, 0);
    return WATER_SCORE * MIN(MIN(percent, 20), 70 - percent) -
           (beneath > view->site.ceiling ? HILL_PENALTY : 0);
}

// Looks aslant the grid, so that buildings show two faces, and best with the morning sun behind.
static void consider(struct planner *planner, struct site site, struct candidate_view *best) {
    static const int32_t yaws[] = {330, 300, 30, 240, 60, 210};
    struct candidate_view views[COUNT_OF(yaws)];
    int32_t size = SIZE_SCORE * site.radius / planner->world.settings.city_metres;
    const struct ground *land = sample_around(planner, &site, BACKDROP_LEVEL);
    for (int i = 0; i < (int)COUNT_OF(yaws); i++) {
        views[i] = (struct candidate_view){site, yaws[i], size - YAW_PENALTY * i};
        views[i].score += score_backdrop(land, &views[i]);
    }

    land = sample_around(planner, &site, FOREGROUND_LEVEL);
    for (size_t i = 0; i < COUNT_OF(yaws); i++) {
        views[i].score += score_foreground(land, &views[i]);
        if (!best->site.exists || views[i].score > best->score)
            *best = views[i];
    }
}

bool city_spawn(struct planner *planner, struct spawn *spawn) {
    struct candidate_view best = {0};
    int32_t rings = SEARCH_METRES / region_metres(&planner->world);
    for (int32_t ring = 0; ring <= rings && (ring <= CHOICE_RINGS || !best.site.exists); ring++) {
        FOR_EACH_ON_RING(column, row, ring) {
            const struct site *site = site_of_region(planner, column, row);
            if (site->exists)
                consider(planner, *site, &best);
        }
    }
    if (!best.site.exists)
        return false;

    // Low enough for the towers to break the horizon.
    const struct site *site = &best.site;
    int32_t distance = camera_distance(site);
    int32_t x = site->centre[0] - distance * sine_of(best.yaw) / UNIT;
    int32_t z = site->centre[1] + distance * cosine_of(best.yaw) / UNIT;
    int32_t land = sample_terrain(planner, 0, x, z, 1, 1)->height[0][0] / METRE;
    int32_t y = MAX(site->y, land - site->ceiling + site->y) +
                MAX(site->tower_metres * 3 / 5, LEAST_HEIGHT);
    *spawn = (struct spawn){{x, y, z}, best.yaw, PITCH_DEGREES};
    return true;
}
