// Where roads meet or end. Both are level, and are laid out on their node's own axes.
#include "server/world/roads/roads_state.h"

enum { CORNER_SEGMENTS = 5, CIRCLE_SIDES = 14 };
enum { GIVE_WAY_DASHES = 4, GIVE_WAY_WIDTH = TICKS(0.45) };

static struct pad_style paved(int32_t material, uint8_t layer) {
    return (struct pad_style){.material = (uint16_t)material, .layer = layer};
}

// The verge lies to the right of the points.
static void build_verge(const struct roadworks *works, const struct waypoint *points, int count) {
    struct cross_section section = {0};
    add_verge(works, 0, works->highways->shoulder_metres,
              natural_ground(works, points[count / 2].at), &section);
    build_ribbon(works->builder, (struct ribbon_plan){&section, points, .count = count});
}

// The rounded corner on the right of one who comes in by an arm, and turns right.
static void build_corner(const struct roadworks *works, const struct road_node *node, int arm) {
    uint16_t out = arm_heading(node, arm);
    int32_t edge = works->highways->half_width, radius = JUNCTION_REACH - edge;
    struct point centre = point_moved(node->at, out, JUNCTION_REACH, -JUNCTION_REACH);
    struct point apex = point_moved(node->at, out, edge, -edge);

    struct waypoint arc[CORNER_SEGMENTS + 1];
    for (int i = 0; i <= CORNER_SEGMENTS; i++) {
        uint16_t heading = (uint16_t)(out + HEADING_HALF + i * HEADING_QUARTER / CORNER_SEGMENTS);
        arc[i] = (struct waypoint){point_moved(centre, heading, 0, -radius), .heading = heading};
        if (i)
            build_pad(works->builder, paved(works->highways->materials.plain, 0),
                      (struct point[]){apex, arc[i - 1].at, arc[i].at}, 3);
    }
    build_verge(works, arc, CORNER_SEGMENTS + 1);
}

static void build_give_way_line(const struct roadworks *works, const struct road_node *node,
                                int arm) {
    uint16_t out = arm_heading(node, arm);
    int32_t edge = works->highways->half_width, pitch = 2 * edge / GIVE_WAY_DASHES;
    for (int i = 0; i < GIVE_WAY_DASHES; i++)
        build_box(works->builder, paved(works->highways->materials.marking, 2),
                  point_moved(node->at, out, edge + GIVE_WAY_WIDTH, -pitch * i - pitch / 2), out,
                  pitch * 2 / 3, GIVE_WAY_WIDTH);
}

static void build_lanes_between(const struct roadworks *works, struct point from, struct point to,
                                bool may_overtake) {
    struct cross_section section = {0};
    add_lanes(works->highways, may_overtake, &section);
    add_corner(&section, works->highways->half_width, 0, MATERIAL_AIR, MAPPING_TILED);
    build_beam(works->builder, &section, from, to);
}

// Plain asphalt hides the edge lines that a side road breaks.
static void build_side_road(const struct roadworks *works, const struct road_node *node, int arm) {
    const struct highways *highways = works->highways;
    uint16_t out = arm_heading(node, arm);
    int32_t edge = highways->half_width, strip = edge - highways->lane_metres + TICKS(0.2);
    struct pad_style cover = paved(highways->materials.plain, 1);
    build_lanes_between(works, point_moved(node->at, out, edge, 0),
                        node_mouth(node, arm).waypoint.at, false);
    build_box(works->builder, cover, point_moved(node->at, out, edge - strip / 2, 0), out,
              2 * JUNCTION_REACH, strip);
    for (int side = -1; side <= 1; side += 2)
        build_box(
            works->builder, cover,
            point_moved(node->at, out, (edge + JUNCTION_REACH) / 2, side * (edge - strip / 2)), out,
            strip, JUNCTION_REACH - edge);

    build_corner(works, node, arm);
    build_corner(works, node, arm + 1);
    if (works->level == 0)
        build_give_way_line(works, node, arm);
}

void build_junction(const struct roadworks *works, const struct road_node *node) {
    build_lanes_between(works, node_mouth(node, ARM_BACK).waypoint.at,
                        node_mouth(node, ARM_AHEAD).waypoint.at, true);

    for (int arm = ARM_RIGHT; arm < ARMS; arm += 2) {
        uint16_t along = arm_heading(node, arm - 1);
        int32_t edge = works->highways->half_width;
        const struct waypoint side[] = {
            {point_moved(node->at, along, -JUNCTION_REACH, edge), .heading = along},
            {point_moved(node->at, along, JUNCTION_REACH, edge), .heading = along}};
        if (node_has_arm(node, arm))
            build_side_road(works, node, arm);
        else
            build_verge(works, side, 2);
    }
}

// A circle, which is cut off straight at the mouth's two corners.
void build_turning_place(const struct roadworks *works, const struct road_node *node) {
    struct waypoint mouth = node_mouth(node, ARM_AHEAD).waypoint;
    int32_t half_width = works->highways->half_width;
    int32_t radius = TURNING_REACH - TICKS(1);
    struct point chord = {
        half_width, 0,
        -(int64_t)square_root((int64_t)radius * radius - (int64_t)half_width * half_width)};
    int32_t opening = heading_towards((struct point){0}, chord);
    struct point centre = point_moved(mouth.at, mouth.heading, chord.z, 0);

    struct point corners[CIRCLE_SIDES + 1];
    struct waypoint rim[CIRCLE_SIDES + 1];
    for (int i = 0; i <= CIRCLE_SIDES; i++) {
        int32_t turn = opening + (HEADING_TURN - 2 * opening) * i / CIRCLE_SIDES;
        uint16_t bearing = (uint16_t)(mouth.heading - turn);
        corners[i] = point_moved(centre, bearing, radius, 0);
        rim[i] = (struct waypoint){corners[i], .heading = (uint16_t)(bearing - HEADING_QUARTER)};
    }
    build_pad(works->builder, paved(works->highways->materials.plain, 0), corners,
              CIRCLE_SIDES + 1);
    build_verge(works, rim, CIRCLE_SIDES + 1);
}

// An island that parts the lanes before they reach an avenue's median.
static void build_median_nose(const struct roadworks *works, const struct road_node *gate,
                              const struct road_line *line, int end) {
    enum { POINTS = 3, DEPTH = TICKS(0.5) };
    if (!gate->median || line->count <= POINTS)
        return;

    struct point corners[3] = {line->points[end ? line->count - 1 - POINTS : POINTS].at};
    for (int side = -1; side <= 1; side += 2) {
        int32_t right = side * gate->median / 2;
        corners[1 + (side > 0)] = point_raised(point_moved(gate->at, gate->heading, 0, right),
                                               right * gate->bank / SLOPE_UNIT);
    }
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        corners[i].y += WALKWAY_KERB;
    struct pad_style style = paved(works->highways->materials.portal, 0);
    style.depth = DEPTH;
    build_pad(works->builder, style, corners, COUNT_OF(corners));
}

// The avenue's last station is rounded otherwise than the road's first, so a strip lies under both.
void build_gate(const struct roadworks *works, const struct road_node *gate,
                const struct road_line *line, int end) {
    enum { OVERLAP = TICKS(0.25), SUNK = TICKS(0.02) };
    struct waypoint ends[2];
    for (int i = 0; i < 2; i++) {
        int32_t ahead = i ? OVERLAP : -OVERLAP;
        ends[i] = node_mouth(gate, ARM_AHEAD).waypoint;
        ends[i].at = point_raised(point_moved(gate->at, gate->heading, ahead, 0),
                                  ahead * gate->slope / SLOPE_UNIT);
    }

    struct cross_section section = {0};
    add_corner(&section, -gate->half_width, -SUNK, works->highways->materials.plain, MAPPING_TILED);
    add_corner(&section, gate->half_width, -SUNK, MATERIAL_AIR, MAPPING_TILED);
    build_ribbon(works->builder, (struct ribbon_plan){&section, ends, .count = 2});
    build_median_nose(works, gate, line, end);
}
