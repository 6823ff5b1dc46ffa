#include "server/world/city/sites.h"

#include "server/world/city/planner.h"
#include "server/world/land/land.h"

// A region is searched on a coarse lattice, through a window the size of a downtown.
enum { SEARCH_LEVEL = 8, SEARCH_STEP = 1 << SEARCH_LEVEL, SEARCH_POINTS = 16, WINDOW_HALF = 2 };
enum { SEARCH_METRES = (SEARCH_POINTS - 2 * WINDOW_HALF - 1) * SEARCH_STEP };
enum { LEAST_MARGIN = 2304 }; // or the widest chunks would have too many regions to search
enum { FEWEST_SEARCHED_TOGETHER = 3, LONGEST_SPOKE_PERCENT = 130 };
enum { LEAST_CENTRE_METRES = 3, LOWLAND_METRES = 90, HILL_METRES = 40 }; // hills: above the mean
enum { LEAST_LOWLAND = 17 };                                             // of the window's points

// Scores, for each point of a window; and percentages of a city's size.
enum { LOWLAND_SCORE = 48, WATER_SCORE = 96, MOST_WATER = 4, SCORE_JITTER = 63 };
enum { MEAN_SPOKE = 94, OVAL_SWELL = 22, LOBE_SWELL = 14, SPOKE_JITTER = 16 };
enum { LEAST_SIZE = 55, MOST_SIZE_ROLLED = 112 };

const struct site endless_suburbs = {.exists = true, .endless = true, .y = 4, .ceiling = 80};

// From a region's edge to the nearest place where a search can end, before it moves to an avenue.
static int32_t region_margin(const struct world *world) {
    int32_t metres = world->settings.city_metres / 2 * LONGEST_SPOKE_PERCENT / 100 +
                     FARMLAND_METRES + (AVENUE_SPACING - 1) * world->settings.block_metres;
    return MAX((metres + SEARCH_STEP - 1) & -SEARCH_STEP, LEAST_MARGIN);
}

int32_t region_metres(const struct world *world) {
    return SEARCH_METRES + 2 * region_margin(world);
}

struct rect regions_touching(const struct world *world, struct rect area) {
    int32_t metres = region_metres(world);
    struct rect regions;
    for (int axis = 0; axis < 2; axis++) {
        regions.min[axis] = (int32_t)floor_div(area.min[axis], metres);
        regions.max[axis] = (int32_t)floor_div(area.max[axis] - 1, metres) + 1;
    }
    return regions;
}

struct search_window {
    int32_t column, row;
    int32_t lowland, water; // counts of points
    int32_t metres;         // the sum of the lowland's heights
};

static struct search_window measure_window(const struct ground *land, int32_t column, int32_t row) {
    struct search_window window = {.column = column, .row = row};
    for (int z = row - WINDOW_HALF; z <= row + WINDOW_HALF; z++)
        for (int x = column - WINDOW_HALF; x <= column + WINDOW_HALF; x++) {
            int32_t height = land->height[z][x];
            bool low = height >= 0 && height < LOWLAND_METRES * METRE;
            window.lowland += low;
            window.water += height < 0;
            window.metres += low * height / METRE;
        }
    return window;
}

// People settle on low land, and best beside a little water.
static int32_t window_score(struct search_window window) {
    return LOWLAND_SCORE * window.lowland + WATER_SCORE * MIN(window.water, MOST_WATER) -
           window.metres / 4;
}

// Its `lowland` is 0 if no place will do.
static struct search_window best_window(const struct ground *land, struct rng *rng) {
    struct search_window best = {0};
    int32_t best_score = INT32_MIN;
    for (int row = WINDOW_HALF; row < SEARCH_POINTS - WINDOW_HALF; row++)
        for (int column = WINDOW_HALF; column < SEARCH_POINTS - WINDOW_HALF; column++) {
            int32_t middle = land->height[row][column] / METRE;
            if (middle < LEAST_CENTRE_METRES || middle >= LOWLAND_METRES)
                continue;
            struct search_window window = measure_window(land, column, row);
            int32_t score = window_score(window) + rng_between(rng, 0, SCORE_JITTER);
            if (window.lowland >= LEAST_LOWLAND && score > best_score) {
                best = window;
                best_score = score;
            }
        }
    return best;
}

// An oval with lobes, which reaches furthest in each direction of the grid along its main avenue.
static void choose_outline(struct site *site, struct rng *rng) {
    int32_t oval = rng_between(rng, 0, FULL_TURN - 1), lobes = rng_between(rng, 0, FULL_TURN - 1);
    for (int i = 0; i < SITE_SPOKES; i++) {
        int32_t angle = FULL_TURN * i / SITE_SPOKES;
        int32_t swell =
            (OVAL_SWELL * sine_of(oval + 2 * angle) + LOBE_SWELL * sine_of(lobes + 3 * angle)) /
            UNIT;
        int32_t percent = MEAN_SPOKE + swell + rng_between(rng, -SPOKE_JITTER, SPOKE_JITTER);
        site->spokes[i] = (int16_t)(site->radius * MIN(percent, LONGEST_SPOKE_PERCENT) / 100);
    }

    static const int32_t projected_percents[] = {72, 96, 100, 96, 72};
    for (int avenue = 0; avenue < SITE_SPOKES; avenue += SITE_SPOKES / 4)
        for (int i = 0; i < (int)COUNT_OF(projected_percents); i++) {
            int32_t spoke = site->spokes[(avenue + SITE_SPOKES + i - 2) % SITE_SPOKES];
            int32_t projected = spoke * projected_percents[i] / 100;
            site->spokes[avenue] = (int16_t)MAX(site->spokes[avenue], projected);
        }
}

static void shape_site(const struct world *world, struct site *site, struct rng *rng) {
    int32_t size = rng_between(rng, LEAST_SIZE, MOST_SIZE_ROLLED);
    size = MIN(size, 100);
    site->radius = world->settings.city_metres / 2 * size / 100;
    site->tower_metres = world->settings.building_metres * size / 100;
    choose_outline(site, rng);
}

// Where the search begins along either axis, in the region of that number.
static int32_t search_start(const struct world *world, int32_t region) {
    return region * region_metres(world) + region_margin(world) - WINDOW_HALF * SEARCH_STEP;
}

static struct site choose_site(struct planner *planner, int32_t column, int32_t row) {
    const struct world *world = &planner->world;
    struct site site = {0};
    struct rng rng = rng_for(world, RANDOM_SITE, column, row);
    if (world->settings.preset == PRESET_TERRAIN ||
        !rng_percent(&rng, world->settings.city_percent))
        return site;

    const struct ground *land =
        sample_terrain(planner, SEARCH_LEVEL, search_start(world, column), search_start(world, row),
                       SEARCH_POINTS, SEARCH_POINTS);
    struct search_window window = best_window(land, &rng);
    if (!window.lowland)
        return site;

    site.exists = true;
    site.waterfront = window.water > 0;
    const int32_t found[2] = {land->x + window.column * SEARCH_STEP,
                              land->z + window.row * SEARCH_STEP};
    for (int axis = 0; axis < 2; axis++)
        site.centre[axis] = line_at(world, axis, avenue_near(world, axis, found[axis])).place;

    int32_t mean = window.metres / window.lowland;
    site.y = site.waterfront ? TILE : MAX(snap_to_tile(mean * 3 / 4), TILE);
    site.ceiling = mean + HILL_METRES;
    if (world->settings.preset == PRESET_CITY) {
        site.y = endless_suburbs.y;
        site.ceiling = endless_suburbs.ceiling;
    }
    shape_site(world, &site, &rng);
    return site;
}

static struct site_memo *memo_for(struct planner *planner, int32_t column, int32_t row) {
    return &planner->sites[row & (SITE_MEMOS - 1)][column & (SITE_MEMOS - 1)];
}

void sites_expect(struct planner *planner, struct rect regions) {
    int unknown = 0;
    FOR_EACH_IN_RECT(column, row, regions) {
        unknown += !memo_holds(&memo_for(planner, column, row)->place, column, row);
    }
    if (unknown < FEWEST_SEARCHED_TOGETHER)
        return;

    struct rect area;
    for (int axis = 0; axis < 2; axis++) {
        area.min[axis] = search_start(&planner->world, regions.min[axis]);
        area.max[axis] =
            search_start(&planner->world, regions.max[axis] - 1) + SEARCH_POINTS * SEARCH_STEP;
    }
    land_expect(planner->land, area.min, area.max);
}

const struct site *site_of_region(struct planner *planner, int32_t column, int32_t row) {
    struct site_memo *memo = memo_for(planner, column, row);
    if (memo_is_new(&memo->place, column, row))
        memo->site = choose_site(planner, column, row);
    return &memo->site;
}

const struct site *site_at(struct planner *planner, int32_t x, int32_t z) {
    int32_t metres = region_metres(&planner->world);
    return site_of_region(planner, (int32_t)floor_div(x, metres), (int32_t)floor_div(z, metres));
}

const struct site *site_grading(struct planner *planner, int32_t x, int32_t z) {
    return planner->world.settings.preset == PRESET_CITY ? &endless_suburbs
                                                         : site_at(planner, x, z);
}

int32_t site_reach(const struct site *site) {
    return site->radius * LONGEST_SPOKE_PERCENT / 100 + FARMLAND_METRES;
}

int32_t site_outline(const struct site *site, int32_t x, int32_t z) {
    // The way round a diamond stands in for the angle.
    const int32_t steps = 256, quarter = SITE_SPOKES / 4 * steps;
    int32_t east = x - site->centre[0], south = z - site->centre[1];
    int32_t rise = south * quarter / MAX(abs(east) + abs(south), 1);
    int32_t way = east < 0 ? 2 * quarter - rise : 4 * quarter + rise, spoke = way / steps;
    return between(site->spokes[spoke % SITE_SPOKES], site->spokes[(spoke + 1) % SITE_SPOKES],
                   way % steps, steps);
}

int32_t site_beyond(const struct site *site, int32_t x, int32_t z) {
    if (site->endless)
        return INT16_MIN;
    return length_of(x - site->centre[0], z - site->centre[1]) - site_outline(site, x, z);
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
