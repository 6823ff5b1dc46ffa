#include "server/world/roads/survey.h"

#include <string.h>

#include "server/world/roads/roads_state.h"

// How far beyond a city's outline each flag is set, in metres.
enum { TOWN_MARGIN = 250, OUTSKIRTS_MARGIN = 420, VILLAGE_MARGIN = 900 };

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

static void find_landmasses(struct survey *survey) {
    int side = survey->side;
    uint8_t land[FRAMED_POINTS] = {0};
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            land[framed(column, row)] = survey_is_dry(survey, row * side + column);
    for (int i = 0; i < survey->bridge_reach; i++)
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
    survey->bridge_reach = highways_of(planner)->strait_metres / (2 * SURVEY_METRES);

    probe_land(planner, survey);
    find_landmasses(survey);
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
