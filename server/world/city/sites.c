#include "server/world/city/sites.h"

#include "server/world/city/planner.h"
#include "server/world/land/land_recipe.h"

// A region is searched on a coarse lattice, through a window the size of a downtown.
enum { SEARCH_LEVEL = 8, SEARCH_STEP = 1 << SEARCH_LEVEL, SEARCH_POINTS = 16, WINDOW_HALF = 2 };
enum { SEARCH_METRES = (SEARCH_POINTS - 2 * WINDOW_HALF - 1) * SEARCH_STEP };
enum { LEAST_MARGIN = 2304 }; // or the widest chunks would have too many regions to search
enum { FEWEST_SEARCHED_TOGETHER = 3, LONGEST_SPOKE_PERCENT = 130 };
enum { LEAST_CENTRE_METRES = 3, LOWLAND_METRES = 90, HILL_METRES = 40 }; // hills: above the mean
enum { LEAST_LOWLAND = 17, ROOMY_CITY_METRES = 2000 }; // of its points; smaller cities need fewer

// Scores, for each point of a window; and percentages of a city's size.
enum { LOWLAND_SCORE = 48, WATER_SCORE = 96, MOST_WATER = 4, SCORE_JITTER = 63 };
enum { MEAN_SPOKE = 94, OVAL_SWELL = 22, LOBE_SWELL = 14, SPOKE_JITTER = 16 };
enum { LEAST_SIZE = 55, MOST_SIZE_ROLLED = 112 };

enum { ASHORE_METRES = 96, FIRM_BANK_METRES = 48 };
enum { ROOM_BLOCKS = 4 }; // between a city's fields and the edge of its region

// From a region's edge to the nearest place where a search can end.
static int32_t region_margin(const struct world *world) {
    int32_t metres = world->settings.city_metres / 2 * LONGEST_SPOKE_PERCENT / 100 +
                     FARMLAND_METRES + ROOM_BLOCKS * world->settings.block_metres;
    return MAX((metres + SEARCH_STEP - 1) & -SEARCH_STEP, LEAST_MARGIN);
}

int32_t region_metres(const struct world *world) {
    return SEARCH_METRES + 2 * region_margin(world);
}

// Where region 0 begins along either axis. An island lies in the middle of one region.
static int32_t first_region(const struct world *world) {
    return world->recipe->land->island ? -(region_metres(world) / 2 & -SEARCH_STEP) : 0;
}

struct rect region_area(const struct world *world, int32_t column, int32_t row) {
    int32_t metres = region_metres(world);
    int32_t x = first_region(world) + column * metres, z = first_region(world) + row * metres;
    return (struct rect){{x, z}, {x + metres, z + metres}};
}

struct rect regions_touching(const struct world *world, struct rect area) {
    int32_t metres = region_metres(world);
    struct rect regions;
    for (int axis = 0; axis < 2; axis++) {
        regions.min[axis] = (int32_t)floor_div(area.min[axis] - first_region(world), metres);
        regions.max[axis] =
            (int32_t)floor_div(area.max[axis] - 1 - first_region(world), metres) + 1;
    }
    return regions;
}

struct search_window {
    int32_t column, row;
    int32_t lowland, water; // counts of points
    int32_t valley; // metres: the height to which streets could climb from the lowest points
    int32_t metres; // the sum of the lowland's heights
};

static struct search_window measure_window(const struct ground *land, int32_t step_climb,
                                           int32_t column, int32_t row) {
    struct search_window window = {.column = column, .row = row, .valley = INT32_MAX};
    for (int z = row - WINDOW_HALF; z <= row + WINDOW_HALF; z++)
        for (int x = column - WINDOW_HALF; x <= column + WINDOW_HALF; x++) {
            int32_t height = land->height[z][x];
            bool low = height >= 0 && height < LOWLAND_METRES * TICKS_PER_METRE;
            window.lowland += low;
            window.water += height < 0;
            int32_t climb = (abs(x - column) + abs(z - row)) * step_climb;
            window.valley = MIN(window.valley, MAX(metres_of(height), 0) + climb);
            window.metres += low * height / TICKS_PER_METRE;
        }
    return window;
}

// People settle on low land, and best beside a little water.
static int32_t window_score(struct search_window window) {
    return LOWLAND_SCORE * window.lowland + WATER_SCORE * MIN(window.water, MOST_WATER) -
           window.metres / 4;
}

// Its `lowland` is 0 if no place will do.
static struct search_window best_window(const struct planner *planner, const struct ground *land,
                                        struct rng *rng) {
    int32_t width = MIN(planner->world.settings.city_metres, ROOMY_CITY_METRES);
    int32_t least_lowland = LEAST_LOWLAND * width / ROOMY_CITY_METRES;
    int32_t step_climb = SEARCH_STEP * planner->recipe->streets.steepest_percent / 100;

    struct search_window best = {0};
    int32_t best_score = INT32_MIN;
    for (int row = WINDOW_HALF; row < SEARCH_POINTS - WINDOW_HALF; row++)
        for (int column = WINDOW_HALF; column < SEARCH_POINTS - WINDOW_HALF; column++) {
            int32_t middle = land->height[row][column] / TICKS_PER_METRE;
            if (middle < LEAST_CENTRE_METRES || middle >= LOWLAND_METRES)
                continue;
            struct search_window window = measure_window(land, step_climb, column, row);
            int32_t score = window_score(window) + rng_between(rng, 0, SCORE_JITTER);
            bool on_hill = middle > window.valley + metres_of(DEEPEST_CUT) / 2;
            if (window.lowland >= least_lowland && !on_hill && score > best_score) {
                best = window;
                best_score = score;
            }
        }
    return best;
}

// An oval with lobes.
static void choose_outline(struct site *site, struct rng *rng) {
    int32_t oval = rng_between(rng, 0, FULL_TURN - 1), lobes = rng_between(rng, 0, FULL_TURN - 1);
    for (int i = 0; i < SITE_SPOKES; i++) {
        int32_t angle = FULL_TURN * i / SITE_SPOKES;
        int32_t swell = (OVAL_SWELL * heading_sine(heading_of_degrees(oval + 2 * angle)) +
                         LOBE_SWELL * heading_sine(heading_of_degrees(lobes + 3 * angle))) /
                        SINE_UNIT;
        int32_t percent = MEAN_SPOKE + swell + rng_between(rng, -SPOKE_JITTER, SPOKE_JITTER);
        site->spokes[i] = (int16_t)(site->radius * MIN(percent, LONGEST_SPOKE_PERCENT) / 100);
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
    return region_area(world, region, 0).min[AXIS_X] + region_margin(world) -
           WINDOW_HALF * SEARCH_STEP;
}

// The coarse lattice misses brooks. Moves a centre to firm ground, if there is some nearby.
static bool step_ashore(struct planner *planner, int32_t centre[2]) {
    struct land_probe probes[3 * 3];
    int count = 0;
    for (int32_t ring = 0; ring <= 1; ring++)
        FOR_EACH_ON_RING(x, z, ring) {
            probes[count++] = (struct land_probe){.x = centre[AXIS_X] + x * ASHORE_METRES,
                                                  .z = centre[AXIS_Z] + z * ASHORE_METRES};
        }
    land_probe(planner->land, probes, count);

    for (const struct land_probe *probe = probes; probe < probes + count; probe++)
        if (probe->bank >= FIRM_BANK_METRES && probe->height >= TICKS(LEAST_CENTRE_METRES)) {
            centre[AXIS_X] = probe->x;
            centre[AXIS_Z] = probe->z;
            return true;
        }
    return false;
}

static struct site choose_site(struct planner *planner, int32_t column, int32_t row) {
    const struct world *world = &planner->world;
    struct site site = {.region = {column, row}};
    struct rng rng = rng_for(world, RANDOM_SITE, column, row);
    int32_t percent = world->settings.city_percent;
    if (percent && world->recipe->land->island && !column && !row)
        percent = 100; // the one place for a town
    if (world->settings.cities == CITIES_NONE || !rng_percent(&rng, percent))
        return site;

    const struct ground *land =
        sample_terrain(planner, SEARCH_LEVEL, search_start(world, column), search_start(world, row),
                       SEARCH_POINTS, SEARCH_POINTS);

    struct search_window window = best_window(planner, land, &rng);
    site.centre[AXIS_X] = land->x + window.column * SEARCH_STEP;
    site.centre[AXIS_Z] = land->z + window.row * SEARCH_STEP;
    site.exists = window.lowland && step_ashore(planner, site.centre);
    if (!site.exists)
        return site;

    site.ceiling = window.metres / window.lowland + HILL_METRES;
    shape_site(world, &site, &rng);

    uint16_t heading = (uint16_t)rng_between(&rng, 0, HEADING_QUARTER - 1);
    site.grid = grid_choose(world, site.centre, heading, &rng);
    site.climate = land_climate(planner->land, site.centre[AXIS_X], site.centre[AXIS_Z]);
    return site;
}

// Its grid lies along the world's axes, since no turn would be exact so far out.
struct site endless_site(struct planner *planner) {
    struct site site = {.exists = true, .endless = true, .ceiling = HILL_METRES};
    struct rng rng = rng_for(&planner->world, RANDOM_GRID, 0, 0);
    site.grid = grid_choose(&planner->world, site.centre, 0, &rng);
    site.climate = land_climate(planner->land, 0, 0);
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
    struct rect region = regions_touching(&planner->world, (struct rect){{x, z}, {x + 1, z + 1}});
    return site_of_region(planner, region.min[AXIS_X], region.min[AXIS_Z]);
}

struct site_search sites_near(struct planner *planner, struct rect area) {
    struct site_search search = {area, .regions = regions_touching(&planner->world, area)};
    if (planner->world.settings.cities == CITIES_SCATTERED)
        sites_expect(planner, search.regions);
    return search;
}

bool next_site(struct planner *planner, struct site_search *search) {
    if (planner->world.settings.cities == CITIES_ENDLESS) {
        search->site = &planner->endless.site;
        return !search->next++;
    }

    struct rect regions = search->regions;
    for (int32_t columns = rect_size(regions, AXIS_X);
         search->next < columns * rect_size(regions, AXIS_Z);) {
        const struct site *site = search->site =
            site_of_region(planner, regions.min[AXIS_X] + search->next % columns,
                           regions.min[AXIS_Z] + search->next / columns);
        search->next++;
        if (site->exists && rect_is_within(search->area, site->centre, site_reach(site)))
            return true;
    }
    return false;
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
