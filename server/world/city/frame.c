#include "server/world/city/frame.h"

enum { TANGENT_REACH = TICKS(4), UNBENDING_STEPS = 2 };

struct plan_frame frame_at(struct point origin, uint16_t heading, const struct slope *slope) {
    return (struct plan_frame){origin, heading, rotation_of(heading), .slope = slope};
}

// A line comes to the edge of the area straight, and where it would without the bend.
static struct plan_point bend_shift(const struct bend *bend, struct plan_point point) {
    if (!rect_holds(bend->area, point.x, point.z))
        return (struct plan_point){0};

    const int32_t place[2] = {point.x, point.z};
    int32_t way[2], shift[2] = {0};
    for (int axis = 0; axis < 2; axis++)
        way[axis] = (int32_t)((int64_t)(place[axis] - bend->area.min[axis]) * HEADING_HALF /
                              rect_size(bend->area, axis));

    int64_t swell =
        (int64_t)heading_sine((uint16_t)way[0]) * heading_sine((uint16_t)way[1]) / SINE_UNIT;
    for (int axis = 0; axis < 2; axis++)
        if (bend->sway[axis]) {
            int32_t wave = heading_sine((uint16_t)(way[!axis] * bend->waves[axis]));
            shift[axis] = (int32_t)(swell * wave / SINE_UNIT * bend->sway[axis] / SINE_UNIT);
        }
    return (struct plan_point){shift[AXIS_X], shift[AXIS_Z]};
}

static struct point turned_to_world(const struct plan_frame *frame, int32_t x, int32_t z) {
    return point_plus(frame->origin, rotated((struct point){x, 0, z}, frame->rotation));
}

static struct plan_point turned_to_plan(const struct plan_frame *frame, struct point point) {
    struct point way = unrotated(point_minus(point, frame->origin), frame->rotation);
    return (struct plan_point){(int32_t)way.x, (int32_t)way.z};
}

static struct point bent_to_world(const struct plan_frame *frame, struct plan_point point) {
    struct plan_point shift = bend_shift(&frame->bend, point);
    return turned_to_world(frame, point.x + shift.x, point.z + shift.z);
}

struct point frame_to_world(const struct plan_frame *frame, struct plan_point point) {
    struct point world = bent_to_world(frame, point);
    world.y = slope_height(frame->slope, world.x, world.z);
    return world;
}

struct plan_point frame_unbent(const struct plan_frame *frame, struct plan_point bent) {
    struct plan_point plain = bent;
    for (int step = 0; step < UNBENDING_STEPS && frame_is_bent(frame); step++) {
        struct plan_point shift = bend_shift(&frame->bend, plain);
        plain = (struct plan_point){bent.x - shift.x, bent.z - shift.z};
    }
    return plain;
}

struct plan_point frame_to_plan(const struct plan_frame *frame, struct point point) {
    return frame_unbent(frame, turned_to_plan(frame, point));
}

uint16_t frame_heading(const struct plan_frame *frame, struct plan_point point, uint16_t heading) {
    if (!rect_holds(frame->bend.area, point.x, point.z))
        return (uint16_t)(frame->heading + heading);

    struct point way = point_moved((struct point){0}, heading, TANGENT_REACH, 0);
    struct plan_point behind = {point.x - (int32_t)way.x, point.z - (int32_t)way.z};
    struct plan_point ahead = {point.x + (int32_t)way.x, point.z + (int32_t)way.z};
    return heading_towards(bent_to_world(frame, behind), bent_to_world(frame, ahead));
}

static int32_t widest_sway(const struct plan_frame *frame) {
    return MAX(abs(frame->bend.sway[AXIS_X]), abs(frame->bend.sway[AXIS_Z]));
}

static struct plan_point corner_of(struct rect rect, int corner) {
    return (struct plan_point){corner % 2 ? rect.max[0] : rect.min[0],
                               corner / 2 ? rect.max[1] : rect.min[1]};
}

struct rect frame_world_area(const struct plan_frame *frame, struct rect rect) {
    struct rect grown = rect_grown(rect, widest_sway(frame)), area = rect_nowhere();
    for (int i = 0; i < 4; i++) {
        struct plan_point corner = corner_of(grown, i);
        struct point world = turned_to_world(frame, corner.x, corner.z);
        area = rect_with(area, metres_of(world.x), metres_of(world.z));
    }
    return area;
}

struct rect frame_plan_area(const struct plan_frame *frame, struct rect metres) {
    struct rect area = rect_nowhere();
    for (int i = 0; i < 4; i++) {
        struct plan_point corner = corner_of(metres, i);
        corner = turned_to_plan(frame, point_at_metres(corner.x, 0, corner.z));
        area = rect_with(area, corner.x, corner.z);
    }
    return rect_grown(area, widest_sway(frame));
}
