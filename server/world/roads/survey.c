#include "server/world/roads/survey.h"

#include <string.h>

#include "server/world/roads/roads_state.h"

// How far beyond a city's outline each flag is set, in metres.
enum { TOWN_MARGIN = 230, OUTSKIRTS_MARGIN = 420, VILLAGE_MARGIN = 1100 };

// A route is gentler than a road may be, since its centre line will cut the corners.
enum { USUAL_PERCENT_OF_STEEPEST = 55, MOST_PERCENT_OF_STEEPEST = 70 };

static void probe_land(struct planner *planner, struct survey *survey) {
    int last = survey->side - 1;
    for (int row = 0; row <= last; row++)
        for (int column = 0; column <= last; column++) {
            int point = row * survey->side + column;
            survey->land[point].x = survey->area.min[AXIS_X] + column * SURVEY_METRES;
            survey->land[point].z = survey->area.min[AXIS_Z] + row * SURVEY_METRES;
            bool on_rim = MIN(row, column) == 0 || MAX(row, column) == last;
            survey->flags[point] = on_rim ? SURVEY_RIM : 0;
        }
    land_probe(planner->land, survey->land, survey->count);
}

static void mark_town(const struct site *site, struct survey *survey) {
    int32_t reach = site_reach(site) + VILLAGE_MARGIN;
    for (int point = 0; point < survey->count; point++) {
        const struct land_probe *land = &survey->land[point];
        if (!rect_is_within(rect_around(land->x, land->z, 0), site->centre, reach))
            continue;
        int32_t beyond = site_beyond(site, land->x, land->z);
        survey->flags[point] |= (beyond < TOWN_MARGIN ? SURVEY_TOWN : 0) |
                                (beyond < OUTSKIRTS_MARGIN ? SURVEY_OUTSKIRTS : 0) |
                                (beyond < VILLAGE_MARGIN ? SURVEY_NEAR_TOWN : 0);
    }
}

// How many points out from each shore a bridge may go.
static int bridge_reach(const struct planner *planner) {
    return highways_of(planner)->strait_metres / (2 * SURVEY_METRES);
}

// The lattice with a frame of points round it, so that every neighbour of a point exists.
enum { FRAMED_SIDE = MAX_SURVEY_SIDE + 2, FRAMED_POINTS = FRAMED_SIDE * FRAMED_SIDE };

static int framed(int column, int row) {
    return (row + 1) * FRAMED_SIDE + column + 1;
}

static void widen_land(int side, uint8_t land[FRAMED_POINTS]) {
    uint8_t across[FRAMED_POINTS] = {0};
    for (int row = 0; row < side; row++)
        for (int at = framed(0, row); at < framed(side, row); at++)
            across[at] = land[at - 1] | land[at] | land[at + 1];
    for (int row = 0; row < side; row++)
        for (int at = framed(0, row); at < framed(side, row); at++)
            land[at] = across[at - FRAMED_SIDE] | across[at] | across[at + FRAMED_SIDE];
}

// Takes one piece of land out of `land`, and gives it the next number.
static void flood(struct survey *survey, uint8_t land[FRAMED_POINTS], int from) {
    static const int steps[] = {-FRAMED_SIDE, -1, 1, FRAMED_SIDE};
    uint16_t stack[FRAMED_POINTS];
    int depth = 0;
    stack[depth++] = (uint16_t)from;
    land[from] = false;
    survey->landmass_count++;

    while (depth) {
        int at = stack[--depth];
        int point = (at / FRAMED_SIDE - 1) * survey->side + at % FRAMED_SIDE - 1;
        survey->landmass[point] = (uint16_t)survey->landmass_count;
        for (size_t i = 0; i < COUNT_OF(steps); i++)
            if (land[at + steps[i]]) {
                land[at + steps[i]] = false;
                stack[depth++] = (uint16_t)(at + steps[i]);
            }
    }
}

static void find_landmasses(struct survey *survey, int reach) {
    int side = survey->side;
    uint8_t land[FRAMED_POINTS] = {0};
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            land[framed(column, row)] = survey_is_dry(survey, row * side + column);
    while (reach--)
        widen_land(side, land);

    survey->landmass_count = 0;
    memset(survey->landmass, OPEN_SEA, survey->count * sizeof *survey->landmass);
    for (int at = framed(0, 0); at < framed(0, side); at++)
        if (land[at])
            flood(survey, land, at);
}

void survey_region(struct planner *planner, int32_t column, int32_t row, struct survey *survey) {
    survey->area = region_area(&planner->world, column, row);
    int side = rect_size(survey->area, AXIS_X) / SURVEY_METRES + 1;
    assert(side <= MAX_SURVEY_SIDE && rect_size(survey->area, AXIS_X) % SURVEY_METRES == 0);
    survey->side = side;
    survey->count = side * side;
    const int steps[] = {-side, 1 - side, 1, side + 1, side, side - 1, -1, -side - 1};
    memcpy(survey->steps, steps, sizeof steps);
    int32_t steepest = highways_of(planner)->steepest_percent * SLOPE_UNIT / 100;
    survey->route_slope = steepest * USUAL_PERCENT_OF_STEEPEST / 100;
    survey->steepest_route_slope = steepest * MOST_PERCENT_OF_STEEPEST / 100;

    probe_land(planner, survey);
    find_landmasses(survey, bridge_reach(planner));
    const struct site *site = site_of_region(planner, column, row);
    if (site->exists)
        mark_town(site, survey);
}

int survey_point_near(const struct survey *survey, struct point place) {
    int64_t column = round_div(metres_of(place.x) - survey->area.min[AXIS_X], SURVEY_METRES);
    int64_t row = round_div(metres_of(place.z) - survey->area.min[AXIS_Z], SURVEY_METRES);
    return (int)(CLAMP(row, 1, survey->side - 2) * survey->side +
                 CLAMP(column, 1, survey->side - 2));
}

// What follows reads only the border's own points, and the land round the crossing, so that the
// region on the other side comes to the same.

enum { CORNER_POINTS = 2 }; // a crossing keeps this far from a corner, clear of the next border's
enum { ISLET_POINTS = 4, LOOKOUT_POINTS = 4, LOOKOUT_SIDE = 9 };
enum { SHORE_METRES = 150 };

// What a crossing's place counts against it, in metres of height.
enum { SHORE_COST = 120, OFF_MIDDLE_COST = 3, COST_JITTER = 24 };

struct border {
    int first, step; // numbers of points
    int inwards;     // a point of the compass
};

static int32_t crossing_cost(const struct world *world, const struct survey *survey,
                             struct border border, int index) {
    const struct land_probe *land = &survey->land[border.first + index * border.step];
    int32_t before = land[-border.step].height, after = land[border.step].height;
    int32_t rough = abs(before - land->height) + abs(after - land->height);
    int shores =
        (land->bank < SHORE_METRES) + (land->height < LOWEST_ROAD) + (before < 0) + (after < 0);

    struct rng rng = rng_for(world, RANDOM_CROSSING, land->x, land->z);
    return metres_of(land->height + rough / 2) + SHORE_COST * shores +
           OFF_MIDDLE_COST * abs(index - survey->side / 2) + rng_between(&rng, 0, COST_JITTER);
}

static void look_round(struct planner *planner, const struct land_probe *middle, int32_t spacing,
                       struct land_probe round[LOOKOUT_SIDE * LOOKOUT_SIDE]) {
    for (int i = 0; i < LOOKOUT_SIDE * LOOKOUT_SIDE; i++) {
        round[i].x = middle->x + (i % LOOKOUT_SIDE - LOOKOUT_POINTS) * spacing;
        round[i].z = middle->z + (i / LOOKOUT_SIDE - LOOKOUT_POINTS) * spacing;
    }
    land_probe(planner->land, round, LOOKOUT_SIDE * LOOKOUT_SIDE);
}

// Whether water goes all round it, too near for there to be a town.
static bool is_islet(struct planner *planner, const struct land_probe *land) {
    struct land_probe round[LOOKOUT_SIDE * LOOKOUT_SIDE];
    look_round(planner, land, SURVEY_METRES, round);
    for (int i = 0; i < LOOKOUT_SIDE * LOOKOUT_SIDE; i++) {
        int32_t out = MAX(abs(round[i].x - land->x), abs(round[i].z - land->z));
        if (out >= (LOOKOUT_POINTS - 1) * SURVEY_METRES && round[i].height >= 0)
            return false;
    }
    return true;
}

// In high land a crossing is no higher than a road can climb from the valleys nearby, even if that
// puts it in a tunnel.
static int32_t crossing_height(struct planner *planner, const struct survey *survey,
                               const struct land_probe *land) {
    if (land->height < HIGHLAND)
        return MAX(land->height, LOWEST_ROAD);

    struct land_probe round[LOOKOUT_SIDE * LOOKOUT_SIDE];
    look_round(planner, land, 2 * SURVEY_METRES, round);
    int32_t height = land->height;
    for (int i = 0; i < LOOKOUT_SIDE * LOOKOUT_SIDE; i++) {
        int32_t metres = length_of(round[i].x - land->x, round[i].z - land->z);
        int32_t climb = survey_climb(survey, metres);
        height = MIN(height, MAX(round[i].height, LOWEST_ROAD) + climb);
    }
    return height;
}

// Dry points from `first` to `last` of a border share a crossing. False on an islet, and where the
// lowest pass is higher than a road could climb in a whole region.
static bool choose_crossing(struct planner *planner, const struct survey *survey,
                            struct border border, int first, int last, struct crossing *crossing) {
    int best = -1;
    int32_t least = INT32_MAX;
    for (int index = first; index <= last; index++) {
        int point = border.first + index * border.step;
        if (!survey_is_dry(survey, point))
            continue;
        int32_t cost = crossing_cost(&planner->world, survey, border, index);
        best = cost < least ? point : best;
        least = MIN(least, cost);
    }

    const struct land_probe *land = &survey->land[best];
    if (last - first < ISLET_POINTS && is_islet(planner, land))
        return false;
    int32_t highest = survey_climb(survey, rect_size(survey->area, AXIS_X)), lowest = INT32_MAX;
    for (int index = first - CORNER_POINTS; index <= last + CORNER_POINTS; index++)
        lowest = MIN(lowest, survey->land[border.first + index * border.step].height);
    if (lowest > highest)
        return false;

    int32_t height = MIN(crossing_height(planner, survey, land), highest / 2);
    struct point at = point_raised(survey_place(survey, best), height);
    *crossing =
        (struct crossing){{NODE_BORDER, at, .heading = (uint16_t)(border.inwards * COMPASS_TURN)},
                          best + survey->steps[border.inwards]};
    return true;
}

int survey_crossings(struct planner *planner, const struct survey *survey,
                     struct crossing crossings[MAX_CROSSINGS]) {
    enum { NORTH_WARD = 0, EAST_WARD = 2, SOUTH_WARD = 4, WEST_WARD = 6 };
    int side = survey->side, end = side - CORNER_POINTS, count = 0;
    int widest_gap = 2 * bridge_reach(planner);
    const struct border borders[] = {{0, side, EAST_WARD},
                                     {side - 1, side, WEST_WARD},
                                     {0, 1, SOUTH_WARD},
                                     {survey->count - side, 1, NORTH_WARD}};

    for (const struct border *border = borders; border < borders + COUNT_OF(borders); border++)
        for (int first = CORNER_POINTS; first < end; first++) {
            if (!survey_is_dry(survey, border->first + first * border->step))
                continue;
            int last = first;
            for (int index = first; index < end && index <= last + 1 + widest_gap; index++)
                if (survey_is_dry(survey, border->first + index * border->step))
                    last = index;

            assert(count < MAX_CROSSINGS);
            count += choose_crossing(planner, survey, *border, first, last, &crossings[count]);
            first = last;
        }
    return count;
}
