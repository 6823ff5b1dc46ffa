// What stands beside a road: marker posts, and the signs that each direction of traffic reads.
#include "server/world/roads/roads_state.h"

enum { LAST_MARKER_LEVEL = 0, LAST_SIGN_LEVEL = 1 };
enum { MARKER_OFFSET = TICKS(0.2), SIGN_OFFSET = TICKS(1.1) }; // beyond the shoulder

// In points of the line.
enum { WARNING = 11, TOWN_SIGN = 3, SPEED_SIGN = 8, SIGNS_APART = 4, CHEVRONS_APART = 2 };
enum { CHEVRON_PERCENT = 70 }; // of the radius at which a bend has a warning

// A line, as the traffic of one direction meets its points.
struct road_drive {
    const struct roadworks *works;
    const struct road_line *line;
    bool is_backwards;
    int last_sign;
};

static int index_of(const struct road_drive *drive, int step) {
    return drive->is_backwards ? drive->line->count - 1 - step : step;
}

// Of the segment that lies ahead.
static enum carrier carrier_at(const struct road_drive *drive, int step) {
    return drive->line->facts[index_of(drive, step) - drive->is_backwards].carrier;
}

static int32_t radius_at(const struct road_drive *drive, int step) {
    int32_t radius = line_radius(drive->line, index_of(drive, step));
    return drive->is_backwards ? -radius : radius;
}

// Facing the traffic, on its right, or on its left if `offset` is below 0.
static void stand(const struct road_drive *drive, int step, int32_t model, int32_t offset) {
    const struct highways *highways = drive->works->highways;
    const struct waypoint *point = &drive->line->points[index_of(drive, step)];
    if (model == NO_NAME || carrier_at(drive, step) != ON_GROUND ||
        carrier_at(drive, step - 1) != ON_GROUND ||
        !builder_is_near(drive->works->builder, point->at, 4 * STATION_SPACING))
        return;

    int32_t brow = (highways->half_width + highways->shoulder_metres) *
                   (SPREAD_UNIT + point->spread) / SPREAD_UNIT;
    uint16_t heading = drive->is_backwards ? point->heading ^ HEADING_HALF : point->heading;
    struct point at =
        point_moved(point->at, heading, 0, offset < 0 ? offset - brow : offset + brow);
    build_prop(drive->works->builder,
               (struct prop_plan){at, heading ^ HEADING_HALF, .model = (uint16_t)model});
}

static void put_sign(struct road_drive *drive, int step, int32_t model) {
    if (step - drive->last_sign < SIGNS_APART)
        return;
    stand(drive, step, model, SIGN_OFFSET);
    drive->last_sign = step;
}

static bool is_bend(const struct road_drive *drive, int step) {
    return abs(radius_at(drive, step)) < drive->works->highways->bend_sign_metres;
}

// What a sign at a step warns of, if anything.
static int32_t warning_at(const struct road_drive *drive, int step) {
    const struct road_signs *signs = &drive->works->highways->signs;
    int ahead = step + WARNING;
    if (ahead >= drive->line->count - 1)
        return NO_NAME;
    if (carrier_at(drive, ahead) == IN_TUNNEL && carrier_at(drive, ahead - 1) != IN_TUNNEL)
        return signs->tunnel;
    if (is_bend(drive, ahead) && !is_bend(drive, ahead - 1))
        return radius_at(drive, ahead) > 0 ? signs->bend_right : signs->bend_left;
    return NO_NAME;
}

// The sign that announces a node, and how many points before it.
static int32_t approach_sign(const struct road_signs *signs, const struct road_node *node, int arm,
                             int *before) {
    bool gives_way = arm == ARM_LEFT || arm == ARM_RIGHT;
    *before = node->kind != NODE_JUNCTION ? TOWN_SIGN : gives_way ? 1 : WARNING;
    if (node->kind == NODE_JUNCTION)
        return gives_way ? signs->give_way : signs->junction;
    return node->kind == NODE_GATE      ? signs->town
           : node->kind == NODE_VILLAGE ? signs->village
                                        : NO_NAME;
}

static void put_signs(struct road_drive *drive, const struct road_node *from,
                      const struct road_node *to, int arm) {
    const struct highways *highways = drive->works->highways;
    int last = drive->line->count - 1, before;
    int32_t approach = approach_sign(&highways->signs, to, arm, &before);
    bool leaves_a_place = from->kind != NODE_BORDER && from->kind != NODE_JOINT;

    for (int step = 1; step < last; step++) {
        int32_t model = step == last - before                  ? approach
                        : step == SPEED_SIGN && leaves_a_place ? highways->signs.speed
                                                               : warning_at(drive, step);
        if (model != NO_NAME)
            put_sign(drive, step, model);

        int32_t radius = radius_at(drive, step);
        if (step % CHEVRONS_APART ||
            abs(radius) >= highways->bend_sign_metres * CHEVRON_PERCENT / 100)
            continue;
        if (radius > 0)
            stand(drive, step, highways->signs.chevron_right, -SIGN_OFFSET);
        else
            stand(drive, step, highways->signs.chevron_left, SIGN_OFFSET);
    }
}

static void put_markers(const struct road_drive *drive) {
    const struct highways *highways = drive->works->highways;
    int stride = MAX(highways->marker_metres / STATION_SPACING, 1);
    uint8_t side = drive->is_backwards ? SIDE_LEFT : SIDE_RIGHT;
    for (int index = MAX(stride / 2, 1); index < drive->line->count - 1; index += stride)
        if (!(highways->guard_rail && drive->line->facts[index].falls & side))
            stand(drive, index_of(drive, index), highways->marker, MARKER_OFFSET);
}

void build_roadside(const struct roadworks *works, const struct road_network *network,
                    const struct road_stretch *stretch, const struct road_line *line) {
    for (int from = 0; from < 2 && works->level <= LAST_SIGN_LEVEL; from++) {
        struct road_drive drive = {works, line, from == 1, -SIGNS_APART};
        struct stretch_end to = stretch->ends[!from];
        put_signs(&drive, &network->nodes[stretch->ends[from].node], &network->nodes[to.node],
                  to.arm);
        if (works->level <= LAST_MARKER_LEVEL)
            put_markers(&drive);
    }
}
