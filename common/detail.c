#include "common/detail.h"

#include <math.h>

#include "common/basics.h"

enum {
    LEVELS = MAX_LEVEL + 1,
    LEVELS_AHEAD = 3, // with no lens, what is in sight may be so much finer than the rest
    // What a split reveals is a few cells tall, so this holds its shadow until the sun is low.
    MARGIN_CELLS = 16,
};

static const double RADIANS = M_PI / 180;

struct detail_rule detail_rule_of(const struct viewpoint *view) {
    double yaw = view->yaw * RADIANS, pitch = view->pitch * RADIANS, roll = view->roll * RADIANS;
    struct detail_rule rule = {
        .view = *view,
        .ahead = {sin(yaw) * cos(pitch), sin(pitch), -cos(yaw) * cos(pitch)},
        // Buildings lean in from outside, and new ground should be there before it is in view.
        .reach = view->distance * (1 + 1.0 / 64) + CHUNK_CELLS,
    };

    const double level_right[3] = {cos(yaw), 0, sin(yaw)};
    const double level_up[3] = {-sin(yaw) * sin(pitch), cos(pitch), cos(yaw) * sin(pitch)};
    for (int axis = 0; axis < 3; axis++) {
        double right = level_right[axis] * cos(roll) - level_up[axis] * sin(roll);
        double up = level_up[axis] * cos(roll) + level_right[axis] * sin(roll);
        rule.inwards[0][axis] = rule.ahead[axis] * view->half_width + right;
        rule.inwards[1][axis] = rule.ahead[axis] * view->half_width - right;
        rule.inwards[2][axis] = rule.ahead[axis] * view->half_height + up;
        rule.inwards[3][axis] = rule.ahead[axis] * view->half_height - up;
        rule.inwards[4][axis] = rule.ahead[axis];
    }
    return rule;
}

static double gap(double at, double low, double high) {
    return MAX(MAX(low - at, at - high), 0);
}

static double square(double value) {
    return value * value;
}

static double ground_distance_squared(const struct detail_rule *rule, struct key key) {
    const double *at = rule->view.at;
    double x = key_origin_x(key), z = key_origin_z(key), size = key_metres(key);
    return square(gap(at[0], x, x + size)) + square(gap(at[2], z, z + size));
}

bool detail_reaches(const struct detail_rule *rule, struct key key, double slack) {
    return ground_distance_squared(rule, key) <= square(rule->reach * slack);
}

// The heights of the last level are too vague to spare a split, so it stands in only where the
// wait is long: over ground that needs the next level of stand-ins.
bool detail_stands_in(const struct detail_rule *rule, struct key key) {
    if (key.level == MAX_LEVEL)
        return ground_distance_squared(rule, key) <=
               square(DETAIL_METRES << (MAX_LEVEL - STAND_IN_EVERY));
    return key.level < MAX_LEVEL && key.level % STAND_IN_EVERY == 0;
}

void estimate_from_chunk(struct ground_estimate *ground, struct key key, int32_t bottom,
                         int32_t top) {
    ground->bottom = CLAMP(bottom, WORLD_BOTTOM, WORLD_TOP) - unseen_metres(key);
    ground->top = CLAMP(top, WORLD_BOTTOM, WORLD_TOP) + unseen_metres(key);
}

// Whether a chunk whose ground lies between two heights may show in the lens's frame, or lean or
// cast a shadow into it.
static bool lens_sees(const struct detail_rule *rule, struct key key, double bottom, double top) {
    const double *at = rule->view.at;
    double margin = MAX(MARGIN_CELLS * key_cell_metres(key), CHUNK_CELLS);
    double x = key_origin_x(key) - at[0], z = key_origin_z(key) - at[2];
    double beyond = key_metres(key) + margin;
    const double low[3] = {x - margin, bottom - at[1], z - margin};
    const double high[3] = {x + beyond, top - at[1], z + beyond};

    for (int plane = 0; plane < LENS_PLANES; plane++) {
        const double *normal = rule->inwards[plane];
        double deepest = 0;
        for (int axis = 0; axis < 3; axis++)
            deepest += MAX(normal[axis] * low[axis], normal[axis] * high[axis]);
        if (deepest < 0)
            return false;
    }
    return true;
}

// Ground that is out of sight still casts long shadows, so it keeps to the default. So does a long
// lens on guessed heights, which would fetch fine chunks all along its axis.
static double detail_metres_at(const struct detail_rule *rule, struct key key,
                               const struct ground_estimate *ground) {
    double detail = rule->view.detail_metres;
    if (detail <= DETAIL_METRES || ground->guessed)
        return MIN(detail, DETAIL_METRES);
    if (lens_sees(rule, key, ground->bottom, ground->top))
        return detail;
    bool mirrored = lens_sees(rule, key, -ground->top, -ground->bottom); // in water, at half size
    return MAX(mirrored ? detail / 2 : 0, DETAIL_METRES);
}

bool detail_splits(const struct detail_rule *rule, struct key key,
                   const struct ground_estimate *ground, double slack) {
    if (key.level == 0 || key.level > MAX_LEVEL)
        return key.level > 0;

    double radius = detail_metres_at(rule, key, ground) / 2 * key_cell_metres(key);
    if (key.level <= FIRST_GRID_LEVEL)
        radius = MIN(radius, MAX_VOXEL_METRES);
    double height = gap(rule->view.at[1], ground->bottom, ground->top);
    return ground_distance_squared(rule, key) + square(height) <= square(radius * slack);
}

// With no lens, whether the chunk's circumscribed circle lies over 60 degrees off the axis.
bool detail_is_behind(const struct detail_rule *rule, struct key key,
                      const struct ground_estimate *ground) {
    if (viewpoint_has_lens(&rule->view))
        return !lens_sees(rule, key, ground->bottom, ground->top);

    const double *at = rule->view.at, *ahead = rule->ahead;
    double half = key_metres(key) / 2.0;
    double x = key_origin_x(key) + half - at[0], z = key_origin_z(key) + half - at[2];
    double y = CLAMP(at[1], ground->bottom, ground->top) - at[1];
    double along = x * ahead[0] + y * ahead[1] + z * ahead[2] + 1.5 * half;
    return along < 0 || 4 * square(along) < square(x) + square(y) + square(z);
}

// Coarse before fine, but what is in sight may be some levels finer; then near before far.
// A lens says exactly what is in sight, so all of that comes first.
float detail_rank(const struct detail_rule *rule, struct key key,
                  const struct ground_estimate *ground) {
    double away = sqrt(ground_distance_squared(rule, key)) / key_metres(key);
    bool behind = detail_is_behind(rule, key, ground);
    double delay = viewpoint_has_lens(&rule->view) ? behind * LEVELS
                                                   : LEVELS_AHEAD * ground->behind + behind / 2.0;
    return (float)(-2 * LEVELS - key.level + delay + away / (away + 1) / 2);
}
