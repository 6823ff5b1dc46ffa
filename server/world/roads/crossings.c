// Where roads cross a region's borders. Only a border's own points and the land round a crossing
// are read, so the region on the other side comes to the same.
#include "server/world/roads/roads_state.h"
#include "server/world/roads/survey.h"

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
    int widest_gap = 2 * survey->bridge_reach;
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
