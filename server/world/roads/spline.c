// A centre line in plan is a cubic B-spline, so its curvature changes evenly, as a steering wheel
// turns.
#include "server/world/roads/line.h"

enum { SPAN_BITS = 16, WHOLE_SPAN = 1 << SPAN_BITS };

// One coordinate of a span as a polynomial, times six.
struct cubic {
    int64_t terms[4];
};

static struct cubic cubic_of(int64_t a, int64_t b, int64_t c, int64_t d) {
    return (struct cubic){{a + 4 * b + c, 3 * (c - a), 3 * (a - 2 * b + c), d - a + 3 * (b - c)}};
}

static int64_t cubic_value(const struct cubic *cubic, int64_t part) {
    int64_t sum = 0;
    for (int power = 3; power >= 0; power--)
        sum = cubic->terms[power] + (sum * part >> SPAN_BITS);
    return round_div(sum, 6);
}

static int64_t cubic_speed(const struct cubic *cubic, int64_t part) {
    int64_t sum = 0;
    for (int power = 3; power >= 1; power--)
        sum = power * cubic->terms[power] + (sum * part >> SPAN_BITS);
    return sum / 6;
}

// Beyond each end lies the mirror image of the point within, so the curve ends there, and straight.
static struct point control_point(const struct point controls[], int count, int index) {
    int end = CLAMP(index, 0, count - 1);
    struct point at = controls[end];
    return index == end ? at : point_plus(at, point_minus(at, controls[2 * end - index]));
}

static void add_point(struct road_line *line, struct point at, uint16_t heading) {
    int last = line->count - 1;
    int64_t along =
        last < 0 ? 0 : line->facts[last].along + point_distance(line->points[last].at, at);
    line->points[line->count] = (struct waypoint){at, .heading = heading};
    line->facts[line->count++] = (struct line_point){.along = (int32_t)along};
}

// In parts of a span, by the speed that the spline will have halfway there.
static int64_t to_next_point(int64_t last_speed, int64_t speed) {
    return (int64_t)STATION_SPACING * WHOLE_SPAN /
           MAX(speed + (speed - last_speed) / 2, STATION_SPACING);
}

void sweep_spline(const struct point controls[], int count, const struct waypoint mouths[2],
                  struct road_line *line) {
    line->count = 0;
    add_point(line, mouths[0].at, mouths[0].heading);
    int64_t speed = point_distance(controls[0], controls[1]);
    int64_t part = to_next_point(speed, speed);

    for (int span = 0; span < count - 1; span++, part -= WHOLE_SPAN) {
        struct point near[4];
        for (int i = 0; i < 4; i++)
            near[i] = control_point(controls, count, span - 1 + i);
        struct cubic x = cubic_of(near[0].x, near[1].x, near[2].x, near[3].x);
        struct cubic z = cubic_of(near[0].z, near[1].z, near[2].z, near[3].z);

        while (part < WHOLE_SPAN && line->count < MAX_LINE_POINTS - 1) {
            struct point way = {cubic_speed(&x, part), 0, cubic_speed(&z, part)};
            add_point(line, (struct point){cubic_value(&x, part), 0, cubic_value(&z, part)},
                      heading_towards((struct point){0}, way));
            int64_t before = speed;
            speed = point_distance((struct point){0}, way);
            part += to_next_point(before, speed);
        }
    }

    if (line->count > 1 &&
        point_distance(line->points[line->count - 1].at, mouths[1].at) < STATION_SPACING / 2)
        line->count--;
    add_point(line, mouths[1].at, mouths[1].heading ^ HEADING_HALF);
}

int32_t line_radius(const struct road_line *line, int index) {
    enum { HEADINGS_PER_RADIAN = HEADING_TURN * 113 / 710, WINDOW = 2 };
    int before = MAX(index - WINDOW, 0), after = MIN(index + WINDOW, line->count - 1);
    int64_t turn = heading_change(line->points[before].heading, line->points[after].heading);
    int64_t length = line->facts[after].along - line->facts[before].along;
    return turn ? (int32_t)(length * HEADINGS_PER_RADIAN / turn) : INT32_MAX;
}
