// A junction's pads: the carriageway under all of it, and on that the pavement of each corner.
#include "server/world/city/populate.h"

enum { LARGEST_RADIUS = TICKS(6), ARC_STEPS = 4 };

// Between an arm and the next one clockwise. Places in it are `ahead` along the first and `right`.
struct junction_corner {
    const struct worksite *site;
    const struct junction *junction;
    int compass;
    struct pad_style style;
};

// How far an arm's lanes reach to each side; for a missing one, those of the arm that leads there.
static const struct street_type *type_towards(const struct junction *junction, int compass) {
    static const int turns[] = {0, 2, 1, 3};
    const struct street_type *type = NULL;
    for (size_t i = 0; !type; i++)
        type = junction->arms[(compass + turns[i]) % 4].type;
    return type;
}

static struct plan_point corner_place(const struct junction_corner *corner, int32_t right,
                                      int32_t ahead) {
    return plan_step(corner->junction->at, corner->compass, right, ahead);
}

static void lay_slab(const struct junction_corner *corner, int32_t left, int32_t right,
                     int32_t near, int32_t far) {
    const struct plan_point points[] = {
        corner_place(corner, left, near), corner_place(corner, right, near),
        corner_place(corner, right, far), corner_place(corner, left, far)};
    if (left < right && near < far)
        lay_polygon(corner->site, corner->style, points, COUNT_OF(points), 0);
}

static void lay_rounded(const struct junction_corner *corner, int32_t left, int32_t right,
                        int32_t near, int32_t far) {
    int32_t radius = MIN(MIN(right - left, far - near), LARGEST_RADIUS);
    int steps = corner->site->level <= CLUTTER_LEVEL  ? ARC_STEPS
                : corner->site->level <= DETAIL_LEVEL ? 2
                                                      : 0;
    if (!steps || radius <= 0) {
        lay_slab(corner, left, right, near, far);
        return;
    }

    struct plan_point points[ARC_STEPS + 4];
    int count = 0;
    if (near + radius < far)
        points[count++] = corner_place(corner, left, far);
    for (int step = 0; step <= steps; step++) {
        struct point way =
            point_moved((struct point){0}, (uint16_t)(HEADING_QUARTER * step / steps), radius, 0);
        points[count++] =
            corner_place(corner, left + radius + (int32_t)way.z, near + radius - (int32_t)way.x);
    }
    if (left + radius < right)
        points[count++] = corner_place(corner, right, near);
    points[count++] = corner_place(corner, right, far);
    lay_polygon(corner->site, corner->style, points, count, 0);
}

// Where an arm is missing, the pavement runs across its mouth.
static void lay_corner(const struct junction_corner *corner) {
    const struct junction *junction = corner->junction;
    int first = corner->compass, second = (first + 1) % 4;
    int32_t left = street_lanes_reach(type_towards(junction, first));
    int32_t near = street_lanes_reach(type_towards(junction, second));
    int32_t right = junction->reach[compass_axis(second)],
            far = junction->reach[compass_axis(first)];

    if (junction->arms[first].type && junction->arms[second].type) {
        lay_rounded(corner, left, right, near, far);
    } else if (junction->arms[first].type) {
        lay_slab(corner, left, right, 0, far);
    } else {
        lay_slab(corner, 0, right, near, far);
        if (!junction->arms[second].type)
            lay_slab(corner, left, right, 0, near);
    }
}

// That of the greatest street there.
static const struct street_type *leading_type(const struct junction *junction) {
    const struct street_type *widest = type_towards(junction, NORTH);
    for (int compass = 0; compass < 4; compass++) {
        const struct street_type *type = junction->arms[compass].type;
        if (type && street_half_width(type) > street_half_width(widest))
            widest = type;
    }
    return widest;
}

void pave_junction(const struct town_works *works, const struct worksite *site,
                   const struct junction *junction) {
    const struct street_materials *materials = &works->rules->materials;
    const struct street_type *type = leading_type(junction);
    struct plan_point at = junction->at;
    int32_t east = junction->reach[AXIS_X], south = junction->reach[AXIS_Z];
    if (!worksite_touches(site,
                          (struct rect){{at.x - east, at.z - south}, {at.x + east, at.z + south}}))
        return;

    const struct plan_point box[] = {{at.x - east, at.z + south},
                                     {at.x + east, at.z + south},
                                     {at.x + east, at.z - south},
                                     {at.x - east, at.z - south}};
    struct pad_style road = {
        (uint16_t)(type->surface == NO_NAME ? materials->junction : type->surface),
        .depth = KERB_HEIGHT};
    lay_polygon(site, road, box, COUNT_OF(box), -KERB_HEIGHT);

    struct pad_style pavement = {(uint16_t)type->footway, (uint16_t)materials->kerb,
                                 .depth = (uint16_t)skirt_depth(site->level)};
    for (int compass = 0; compass < 4; compass++)
        lay_corner(&(struct junction_corner){site, junction, compass, pavement});
}

// A round end to turn in. A road that begins at the gate lies over it.
void pave_gate(const struct town_works *works, const struct worksite *site,
               const struct junction *junction) {
    enum { STEPS = 8, UNDER_ROAD = KERB_HEIGHT + TICKS(0.1) };
    int32_t radius = street_half_width(type_towards(junction, junction->gate));
    struct plan_point points[STEPS + 1];
    for (int step = 0; step <= STEPS; step++) {
        struct point way =
            point_moved((struct point){0}, (uint16_t)(HEADING_HALF * step / STEPS), radius, 0);
        points[step] = plan_step(junction->at, junction->gate, (int32_t)way.z, (int32_t)way.x);
    }

    const struct street_materials *materials = &works->rules->materials;
    struct pad_style style = {(uint16_t)materials->asphalt, (uint16_t)materials->kerb,
                              .depth = (uint16_t)skirt_depth(site->level)};
    lay_polygon(site, style, points, COUNT_OF(points), -UNDER_ROAD);
}
