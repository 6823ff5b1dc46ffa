#include "server/world/city/frame_build.h"

#include <assert.h>

// The longest side of a pad, and the longest segment of a ribbon.
enum { STRAIGHT_PIECE = TICKS(32), BENT_PIECE = TICKS(16), MAX_PIECES = 63 };
enum { NARROWEST_STATION = TICKS(2), NEAR_METRES = 2 };

struct worksite worksite_of(struct builder *builder, const struct plan_frame *frame) {
    struct rect near = frame_plan_area(frame, rect_grown(builder_area(builder), NEAR_METRES));
    return (struct worksite){builder, frame, builder_level(builder), near};
}

void lay_prop(const struct worksite *site, struct plan_point place, struct prop_plan prop) {
    if (!rect_holds(site->near, place.x, place.z))
        return;
    prop.at = point_plus(prop.at, frame_to_world(site->frame, place));
    prop.heading = frame_heading(site->frame, place, prop.heading);
    build_prop(site->builder, prop);
}

void lay_vehicle(const struct worksite *site, struct plan_point place, struct prop_plan prop) {
    if (!rect_holds(site->near, place.x, place.z))
        return;

    struct point at = frame_to_world(site->frame, place);
    uint16_t heading = frame_heading(site->frame, place, prop.heading);
    prop.pitch = slope_towards(site->frame->slope, at, heading);
    prop.roll = slope_towards(site->frame->slope, at, (uint16_t)(heading + HEADING_QUARTER));
    lay_prop(site, place, prop);
}

void lay_polygon(const struct worksite *site, struct pad_style style,
                 const struct plan_point *corners, int count, int32_t lift) {
    assert(count <= MAX_PAD_SIDES);
    struct point points[MAX_PAD_SIDES];
    for (int i = 0; i < count; i++)
        points[i] = point_raised(frame_to_world(site->frame, corners[i]), lift);
    style.heading = (uint16_t)(style.heading + site->frame->heading);
    build_pad(site->builder, style, points, count);
}

static int32_t pieces_in(const struct plan_frame *frame, int32_t length) {
    int32_t piece = frame_is_bent(frame) ? BENT_PIECE : STRAIGHT_PIECE;
    return CLAMP((length + piece - 1) / piece, 1, MAX_PIECES);
}

void lay_rect(const struct worksite *site, struct pad_style style, struct rect rect, int32_t lift) {
    if (rect_is_empty(rect) || !worksite_touches(site, rect))
        return;

    int32_t columns = pieces_in(site->frame, rect_size(rect, AXIS_X));
    int32_t rows = pieces_in(site->frame, rect_size(rect, AXIS_Z));
    for (int32_t row = 0; row < rows; row++)
        for (int32_t column = 0; column < columns; column++) {
            int32_t west = between(rect.min[0], rect.max[0], column, columns);
            int32_t east = between(rect.min[0], rect.max[0], column + 1, columns);
            int32_t north = between(rect.min[1], rect.max[1], row, rows);
            int32_t south = between(rect.min[1], rect.max[1], row + 1, rows);
            const struct plan_point corners[] = {
                {west, south}, {east, south}, {east, north}, {west, north}};
            if (rect_holds(site->near, (west + east) / 2, (north + south) / 2))
                lay_polygon(site, style, corners, COUNT_OF(corners), lift);
        }
}

struct waypoint frame_waypoint(const struct plan_frame *frame, struct plan_point place, int compass,
                               int32_t half_width) {
    if (!half_width)
        return (struct waypoint){.at = frame_to_world(frame, place),
                                 .heading = frame_heading(frame, place, compass_heading(compass))};

    int32_t reach = MAX(half_width, NARROWEST_STATION);
    struct point left = frame_to_world(frame, plan_step(place, compass, -reach, 0));
    struct point right = frame_to_world(frame, plan_step(place, compass, reach, 0));
    struct waypoint waypoint = {.at = point_between(left, right, 1, 2),
                                .heading = (uint16_t)(frame->heading + compass_heading(compass))};
    int64_t width = 2 * reach;
    if (rect_holds(frame->bend.area, place.x, place.z)) {
        width = point_distance(left, right);
        waypoint.heading = (uint16_t)(heading_towards(left, right) - HEADING_QUARTER);
        waypoint.spread = (int16_t)(round_div(width * SPREAD_UNIT, 2 * reach) - SPREAD_UNIT);
    }
    waypoint.bank = (int16_t)round_div((right.y - left.y) * SLOPE_UNIT, width + 1);
    return waypoint;
}

void lay_line(const struct worksite *site, struct plan_line line, struct ribbon_plan ribbon) {
    struct plan_point to = plan_step(line.from, line.compass, 0, line.length);
    struct rect rect = {{MIN(line.from.x, to.x), MIN(line.from.z, to.z)},
                        {MAX(line.from.x, to.x), MAX(line.from.z, to.z)}};
    if (line.length <= 0 || !worksite_touches(site, rect))
        return;

    struct waypoint points[MAX_PIECES + 1];
    // Seen from close by, a curve takes twice the stations.
    bool is_close_curve = site->level == 0 && line.half_width && frame_is_bent(site->frame);
    int32_t pieces = pieces_in(site->frame, line.length << is_close_curve);
    for (int32_t i = 0; i <= pieces; i++) {
        int32_t ahead = between(0, line.length, i, pieces);
        points[i] = frame_waypoint(site->frame, plan_step(line.from, line.compass, 0, ahead),
                                   line.compass, line.half_width);
        points[i].at.y += line.lift;
    }
    ribbon.points = points;
    ribbon.count = pieces + 1;
    build_ribbon(site->builder, ribbon);
}
