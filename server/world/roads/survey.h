// A region's land on a coarse lattice, whose outermost points it shares with its neighbours.
#pragma once

#include "server/world/land/land.h"
#include "server/world/roads/network.h"

enum { MAX_SURVEY_SIDE = 49, MAX_SURVEY_POINTS = MAX_SURVEY_SIDE * MAX_SURVEY_SIDE };
enum { OPEN_SEA = 0 }; // as the number of a landmass
enum { COMPASS_POINTS = 8, COMPASS_TURN = HEADING_TURN / COMPASS_POINTS };

enum { HIGHLAND = TICKS(80) };

enum survey_flags {
    SURVEY_RIM = 1, // on the border
    SURVEY_TOWN = 2,
    SURVEY_OUTSKIRTS = 4,
    SURVEY_NEAR_TOWN = 8, // too near for a village
};

// A point's number is its row times `side`, plus its column.
struct survey {
    struct rect area;
    int side, count;
    int steps[COMPASS_POINTS]; // to each neighbour's number, clockwise from the north
    int bridge_reach;          // how many points out from each shore a bridge may go
    int32_t route_slope, steepest_route_slope; // in SLOPE_UNIT

    struct land_probe land[MAX_SURVEY_POINTS];
    uint8_t flags[MAX_SURVEY_POINTS];
    uint16_t
        landmass[MAX_SURVEY_POINTS]; // from 1 up; it takes in the water that a bridge may cross
    int landmass_count;
};

void survey_region(struct planner *planner, int32_t column, int32_t row, struct survey *survey);

static inline bool survey_is_dry(const struct survey *survey, int point) {
    return survey->land[point].height >= 0;
}

static inline struct point survey_place(const struct survey *survey, int point) {
    return point_at_metres(survey->land[point].x, 0, survey->land[point].z);
}

// How much a route can climb in so many metres.
static inline int32_t survey_climb(const struct survey *survey, int32_t metres) {
    return MAX(metres, 0) * survey->route_slope / (SLOPE_UNIT / TICKS_PER_METRE);
}

// The nearest that is not on the rim.
int survey_point_near(const struct survey *survey, struct point place);

// Where a road crosses the border: one to each piece of land that does. Each node faces inwards.
enum { MAX_CROSSINGS = MAX_SURVEY_SIDE };
struct crossing {
    struct road_node node;
    int point; // the first inside the region
};

int survey_crossings(struct planner *planner, const struct survey *survey,
                     struct crossing crossings[MAX_CROSSINGS]);
