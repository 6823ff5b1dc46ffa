#include "server/world/city/slope.h"

#include "server/world/city/planner.h"

enum { HIGHEST_STREET = 2000 * FINE_PER_METRE, SPAN = SLOPE_STEP * FINE_PER_METRE };

// Lowers each knot to within `rise` of those before it, in one direction or the other. Since
// nothing is raised, a town comes down to its water.
static void limit_rise(struct slope *slope, int32_t rise, int step) {
    int first = step > 0 ? 0 : slope->side - 1, end = step > 0 ? slope->side : -1;
    for (int row = first; row != end; row += step)
        for (int column = first; column != end; column += step) {
            int32_t height = slope->knots[row][column];
            if (row != first)
                height = MIN(height, slope->knots[row - step][column] + rise);
            if (column != first)
                height = MIN(height, slope->knots[row][column - step] + rise);
            slope->knots[row][column] = (int16_t)height;
        }
}

void slope_survey(struct planner *planner, const int32_t centre[2], int32_t reach, int32_t percent,
                  struct slope *slope) {
    int32_t half = MIN(reach / SLOPE_STEP + 2, MAX_SLOPE_KNOTS / 2);
    slope->side = 2 * half;
    for (int axis = 0; axis < 2; axis++)
        slope->corner[axis] = (centre[axis] & -SLOPE_STEP) - (half - 1) * SLOPE_STEP;

    const struct ground *land = sample_terrain(planner, SLOPE_LEVEL, slope->corner[AXIS_X],
                                               slope->corner[AXIS_Z], slope->side, slope->side);
    for (int row = 0; row < slope->side; row++)
        for (int column = 0; column < slope->side; column++) {
            int32_t height = land->height[row][column] / TICKS_PER_FINE;
            slope->knots[row][column] = (int16_t)CLAMP(height, LOWEST_STREET, HIGHEST_STREET);
        }

    limit_rise(slope, SPAN * percent / 100, 1);
    limit_rise(slope, SPAN * percent / 100, -1);
}

// The three knots that bear on a place along one axis. Their weights add up to 2 SPAN squared.
struct knot_weights {
    int index[3];
    int64_t weight[3];
};

INLINE struct knot_weights weigh_knots(const struct slope *slope, int axis, int64_t ticks) {
    int64_t place = floor_div(ticks, TICKS_PER_FINE);
    int64_t from_corner = place - (int64_t)slope->corner[axis] * FINE_PER_METRE + SPAN / 2;
    int64_t nearest = floor_div(from_corner, SPAN), past = from_corner - nearest * SPAN;
    int64_t before = (SPAN - past) * (SPAN - past), after = past * past;
    int last = slope->side - 1, middle = (int)CLAMP(nearest, -1, last + 1);
    return (struct knot_weights){
        {CLAMP(middle - 1, 0, last), CLAMP(middle, 0, last), MIN(middle + 1, last)},
        {before, 2LL * SPAN * SPAN - before - after, after}};
}

int32_t slope_height(const struct slope *slope, int64_t x, int64_t z) {
    if (!slope->side)
        return LOWEST_STREET * TICKS_PER_FINE;

    struct knot_weights across = weigh_knots(slope, AXIS_X, x),
                        down = weigh_knots(slope, AXIS_Z, z);
    int64_t sum = 0;
    for (int i = 0; i < 3; i++) {
        const int16_t *row = slope->knots[down.index[i]];
        sum += down.weight[i] *
               (across.weight[0] * row[across.index[0]] + across.weight[1] * row[across.index[1]] +
                across.weight[2] * row[across.index[2]]);
    }
    return (int32_t)(sum / (4LL * SPAN * SPAN * SPAN * SPAN / TICKS_PER_FINE));
}

int32_t slope_towards(const struct slope *slope, struct point at, uint16_t heading) {
    struct point behind = point_moved(at, heading, -SLOPE_UNIT / 2, 0);
    struct point ahead = point_moved(at, heading, SLOPE_UNIT / 2, 0);
    return slope_height(slope, ahead.x, ahead.z) - slope_height(slope, behind.x, behind.z);
}
