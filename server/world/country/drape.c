#include "server/world/country/drape.h"

// A segment is so many cells long, so that both its ends lie on the ground of its chunk.
enum { SEGMENT_CELLS = 8, MOST_SEGMENTS = 2 * CHUNK_CELLS / SEGMENT_CELLS, BANK_CELLS = 2 };

struct lattice_place {
    int32_t row, column;
    int32_t across, down; // within the cell, in 256ths
};

static struct lattice_place place_on(const struct ground *ground, struct point at) {
    int32_t x = (int32_t)((at.x - (int64_t)ground->x * TICKS_PER_METRE) >> ground->level);
    int32_t z = (int32_t)((at.z - (int64_t)ground->z * TICKS_PER_METRE) >> ground->level);
    struct lattice_place place = {z >> GROUND_METRE_BITS, x >> GROUND_METRE_BITS,
                                  x % GROUND_PER_METRE, z % GROUND_PER_METRE};
    assert(x >= 0 && z >= 0 && place.row < ground->rows - 1 && place.column < ground->columns - 1);
    return place;
}

static bool is_open(const struct country *country, struct point at) {
    struct lattice_place place = place_on(country->ground, at);
    return country->open[place.row][place.column];
}

// Just above the voxels, which at the coarser levels may have been rounded up.
static int32_t height_at(const struct ground *ground, struct point at) {
    static const int32_t lifts[FIRST_GRID_LEVEL] = {TICKS(0.12), TICKS(0.6), TICKS(0.9)};
    struct lattice_place place = place_on(ground, at);
    const int32_t *near = &ground->height[place.row][place.column];
    const int32_t *far = &ground->height[place.row + 1][place.column];
    return lifts[ground->level] + between(between(near[0], near[1], place.across, GROUND_PER_METRE),
                                          between(far[0], far[1], place.across, GROUND_PER_METRE),
                                          place.down, GROUND_PER_METRE);
}

// Its bank is the slope across twice `aside`, which points to its right. With none it is upright.
static struct waypoint waypoint_at(const struct ground *ground, struct point at, uint16_t heading,
                                   struct point aside) {
    struct waypoint point = {.at = {at.x, height_at(ground, at), at.z}, .heading = heading};
    int64_t rise =
        height_at(ground, point_plus(at, aside)) - height_at(ground, point_minus(at, aside));
    int64_t bank = rise * SLOPE_UNIT / (2 * BANK_CELLS * TICKS_PER_METRE << ground->level);
    point.bank = (int16_t)CLAMP(bank, -SLOPE_UNIT, SLOPE_UNIT);
    return point;
}

static bool is_in_chunk(struct worked_land land, struct point at) {
    return rect_holds(builder_area(land.builder), metres_of(at.x), metres_of(at.z));
}

// Whether a line comes within the circle round the chunk, if it went on without end.
static bool passes_chunk(struct worked_land land, struct point from, struct point to,
                         int64_t length) {
    struct rect area = builder_area(land.builder);
    struct point way = point_minus(to, from);
    struct point middle =
        point_minus(point_at_metres(rect_middle(area, AXIS_X), 0, rect_middle(area, AXIS_Z)), from);
    int64_t radius = rect_size(area, AXIS_X) * TICKS_PER_METRE * 3 / 4;
    return llabs(way.x * middle.z - way.z * middle.x) <= radius * length;
}

void drape_ribbon(struct worked_land land, const struct cross_section *section, struct point from,
                  struct point to) {
    enum { WIDEST_UPRIGHT = TICKS(1.5) }; // a hedge stands straight on a slope
    const struct ground *ground = land.country->ground;
    int64_t length = point_distance(from, to),
            step = SEGMENT_CELLS * TICKS_PER_METRE << ground->level;
    if (length < TICKS_PER_METRE || !passes_chunk(land, from, to, length))
        return;

    uint16_t heading = heading_towards(from, to);
    struct point aside = {0};
    if (section->corners[0].across < -WIDEST_UPRIGHT)
        aside = point_moved(aside, heading, 0, BANK_CELLS * TICKS_PER_METRE << ground->level);

    int64_t segments = MAX((length + step - 1) / step, 1);
    struct waypoint points[MOST_SEGMENTS + 1];
    struct ribbon_plan plan = {.section = section, .points = points};
    for (int64_t i = 0; i <= segments; i++) {
        struct point start = point_between(from, to, i, segments);
        struct point end = point_between(from, to, i + 1, segments);
        struct point middle = point_between(start, end, 1, 2);
        if (i < segments && is_in_chunk(land, middle) && is_open(land.country, start) &&
            is_open(land.country, middle) && is_open(land.country, end)) {
            if (!plan.count) {
                plan.along = length * i / segments;
                points[plan.count++] = waypoint_at(ground, start, heading, aside);
            }
            points[plan.count++] = waypoint_at(ground, end, heading, aside);
        } else if (plan.count) {
            build_ribbon(land.builder, plan);
            plan.count = 0;
        }
    }
}

// Of the voxels that a height is rounded to.
static int32_t voxel_top(int32_t height, int32_t level) {
    int32_t cell = GROUND_PER_METRE << level;
    return (height + (cell / 2 & -GROUND_PER_METRE)) & -cell;
}

void drape_prop(struct worked_land land, struct prop_plan plan, bool draped) {
    if (!is_in_chunk(land, plan.at) || !is_open(land.country, plan.at))
        return;

    const struct ground *ground = land.country->ground;
    struct lattice_place place = place_on(ground, plan.at);
    plan.at.y = draped ? plan.at.y + height_at(ground, plan.at)
                       : voxel_top(ground->height[place.row][place.column], ground->level);
    build_prop(land.builder, plan);
}
