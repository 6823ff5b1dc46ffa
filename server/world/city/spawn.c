// Finding cities: the nearest one, and the one that makes the best first picture.
#include "server/world/city/planner.h"

enum { SEARCH_METRES = 100000 };
enum { CHOICE_RINGS = 3 }; // of regions round the origin, from which the first view is chosen
enum { BACKDROP_LEVEL = 9, FOREGROUND_LEVEL = 6, SAMPLE_POINTS = 44 }; // of two lattices
enum { HALF_VIEW_DEGREES = 40, PITCH_DEGREES = -8, LEAST_DISTANCE = 320, LEAST_HEIGHT = 80 };
enum { NEAREST_BACKDROP = 3000, FARTHEST_BACKDROP = 11000, BACKDROP_STEP = 500 }; // metres
enum { SIZE_SCORE = 3000, YAW_PENALTY = 30, WATER_SCORE = 25, HILL_PENALTY = 300 };
enum { WELL_BUILT_PERCENT = 55, BUILT_SCORE = 30 };
enum { GRID_PENALTY = 150, LEAST_SLANT = HEADING_QUARTER / 6 };

static bool is_in_world(const struct site *site) {
    return site->exists &&
           rect_holds(rect_around(0, 0, WORLD_REACH), site->centre[0], site->centre[1]);
}

static int32_t street_metres(struct planner *planner, const struct site *site, int32_t x,
                             int32_t z) {
    struct point at = point_at_metres(x, 0, z);
    return metres_of(slope_height(&town_of(planner, site)->slope, at.x, at.z) +
                     TICKS_PER_METRE / 2);
}

bool city_nearest(struct planner *planner, int32_t x, int32_t z, int32_t centre[3]) {
    if (planner->world.settings.cities == CITIES_NONE)
        return false;

    int32_t region = region_metres(&planner->world), nearest = SEARCH_METRES;
    const struct site *here = site_at(planner, x, z);
    int32_t column = here->region[AXIS_X], row = here->region[AXIS_Z];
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
            centre[2] = site->centre[1];
        }
    }
    if (nearest == SEARCH_METRES)
        return false;

    centre[1] =
        street_metres(planner, site_at(planner, centre[0], centre[2]), centre[0], centre[2]);
    return true;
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
    struct point camera = point_moved((struct point){0}, heading_of_degrees(view->yaw),
                                      -camera_distance(&view->site), 0);
    struct point seen = point_moved(camera, heading_of_degrees(view->yaw + aside), metres, 0);
    int32_t x = (int32_t)seen.x, z = (int32_t)seen.z;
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

// Water and hills may leave a town little to show. Up to 0, for one with a well built middle.
static int32_t score_downtown(struct planner *planner, const struct site *site) {
    const struct town *town = town_of(planner, site);
    int32_t middle[2], built = 0, all = 0;
    grid_quarter_at(&town->site.grid, site->centre[0], site->centre[1], middle);
    FOR_EACH_IN_RECT(column, row, rect_around(middle[AXIS_X], middle[AXIS_Z], 1)) {
        const struct quarter *quarter = quarter_at(planner, town, column, row);
        FOR_EACH_IN_RECT(x, z, quarter_cells(quarter)) {
            built += use_has_streets(quarter->cells[z][x].use);
            all++;
        }
    }
    return BUILT_SCORE * MIN(100 * built / MAX(all, 1) - WELL_BUILT_PERCENT, 0);
}

static bool is_along_grid(const struct planner *planner, const struct site *site, int32_t yaw) {
    uint16_t grid = planner->world.settings.cities == CITIES_ENDLESS ? 0 : site->grid.heading;
    return (uint16_t)(heading_of_degrees(yaw) - grid + LEAST_SLANT) % HEADING_QUARTER <
           2 * LEAST_SLANT;
}

// Looks aslant the grid, so that buildings show two faces, and best with the morning sun behind.
static void consider(struct planner *planner, struct site site, struct candidate_view *best) {
    static const int32_t yaws[] = {330, 300, 30, 240, 60, 210};
    struct candidate_view views[COUNT_OF(yaws)];

    const struct ground *land = sample_around(planner, &site, BACKDROP_LEVEL);
    for (int i = 0; i < (int)COUNT_OF(yaws); i++) {
        views[i] = (struct candidate_view){site, yaws[i], -YAW_PENALTY * i};
        views[i].score -= is_along_grid(planner, &site, yaws[i]) * GRID_PENALTY;
        views[i].score += score_backdrop(land, &views[i]);
    }

    land = sample_around(planner, &site, FOREGROUND_LEVEL);
    int32_t size = SIZE_SCORE * site.radius / planner->world.settings.city_metres;
    for (size_t i = 0; i < COUNT_OF(yaws); i++) {
        views[i].score += size + score_foreground(land, &views[i]);
        if (best->site.exists && views[i].score <= best->score)
            continue;

        views[i].score += score_downtown(planner, &site);
        if (!best->site.exists || views[i].score > best->score)
            *best = views[i];
    }
}

// Low enough for the towers to break the horizon.
static struct spawn view_chosen(struct planner *planner, const struct candidate_view *view) {
    const struct site *site = &view->site;
    struct point back =
        point_moved((struct point){0}, heading_of_degrees(view->yaw), -camera_distance(site), 0);
    int32_t x = site->centre[0] + (int32_t)back.x, z = site->centre[1] + (int32_t)back.z;
    int32_t land = metres_of(sample_terrain(planner, 0, x, z, 1, 1)->height[0][0] - DEEPEST_CUT);
    int32_t downtown = street_metres(planner, site, site->centre[0], site->centre[1]);
    int32_t y = MAX(MAX(land, downtown), street_metres(planner, site, x, z)) +
                MAX(site->tower_metres * 3 / 5, LEAST_HEIGHT);
    return (struct spawn){{x, y, z}, view->yaw, PITCH_DEGREES};
}

struct spawn city_view(struct planner *planner, const struct site *site) {
    struct candidate_view best = {0};
    consider(planner, *site, &best);
    return view_chosen(planner, &best);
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

    *spawn = view_chosen(planner, &best);
    return true;
}
