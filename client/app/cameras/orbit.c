#include "client/app/cameras/orbit.h"

#include "client/lib/bodies/ship.h"

static const double EASING = 18;                   // per second
static const double NEAREST = 3, FARTHEST = 50000; // metres
static const double ZOOM_STEP = 0.8;
static const double LONGEST_STEP = 1.0 / 120; // seconds; keeps each swept chord near its arc

vector arcball_point(struct arcball ball, double x, double y) {
    vector flat = VECTOR((x - ball.x) / ball.radius, (ball.y - y) / ball.radius, 0);
    flat.z = sqrt(fmax(0, 1 - vector_dot(flat, flat)));
    return vector_unit(flat);
}

struct orbit orbit_about(const struct camera *camera, vector pivot) {
    struct orbit orbit = {.pivot = pivot, .offset = vector_scale(camera_sees(camera, pivot), -1)};
    orbit.distance = vector_length(orbit.offset);
    glm_quat_copy((float *)camera->orientation, orbit.orientation);
    return orbit;
}

void orbit_grab(struct orbit *orbit, struct arcball ball, double x, double y) {
    orbit->ball = ball;
    orbit->grabbed = VECTOR(x, y, 0);
    glm_quat_copy(orbit->orientation, orbit->orientation_at_grab);
}

void orbit_drag(struct orbit *orbit, double x, double y) {
    struct camera turned;
    glm_quat_copy(orbit->orientation_at_grab, turned.orientation);
    camera_pan_and_tilt(&turned, (x - orbit->grabbed.x) / orbit->ball.radius,
                        (orbit->grabbed.y - y) / orbit->ball.radius, M_PI_2);
    glm_quat_copy(turned.orientation, orbit->orientation);
}

void orbit_tumble(struct orbit *orbit, double x, double y) {
    vector grabbed = arcball_point(orbit->ball, orbit->grabbed.x, orbit->grabbed.y);
    vector dragged = arcball_point(orbit->ball, x, y);
    // The camera turns against the ball. Opposite points lie on the rim, so their axis is Z.
    vector axis = vector_cross(dragged, grabbed);
    double angle = atan2(vector_length(axis), vector_dot(dragged, grabbed));
    axis = vector_length(axis) > 1e-12 ? vector_unit(axis) : VECTOR(0, 0, 1);

    struct camera turned;
    glm_quat_copy(orbit->orientation_at_grab, turned.orientation);
    camera_turn(&turned, vector_scale(axis, angle));
    glm_quat_copy(turned.orientation, orbit->orientation);
}

void orbit_face(struct orbit *orbit, struct look look) {
    struct camera facing;
    camera_set_look(&facing, look);
    glm_quat_copy(facing.orientation, orbit->orientation);
}

void orbit_zoom(struct orbit *orbit, double steps) {
    orbit->distance = CLAMP(orbit->distance * pow(ZOOM_STEP, steps), NEAREST, FARTHEST);
}

static bool try_pose(struct orbit *orbit, struct camera *camera, const versor orientation,
                     vector offset, sprawl_client *world) {
    struct camera moved = *camera;
    glm_quat_copy((float *)orientation, moved.orientation);
    camera_move_to(&moved, vector_add(orbit->pivot, camera_to_world(&moved, offset)));

    vector motion = vector_subtract(vector_of(moved.at), vector_of(camera->at));
    sprawl_hit hit;
    if (sprawl_sweep_box(world, camera->at, SHIP_HALF_SIZE.axis, motion.axis, &hit) != SPRAWL_MISS)
        return false;
    *camera = moved;
    orbit->offset = offset;
    return true;
}

static void turn(struct orbit *orbit, struct camera *camera, double seconds, sprawl_client *world) {
    if (glm_vec4_eqv(camera->orientation, orbit->orientation))
        return;
    versor next;
    glm_quat_copy(camera->orientation, next);
    ease_orientation(next, orbit->orientation, EASING, seconds);
    try_pose(orbit, camera, next, orbit->offset, world);
}

static void zoom(struct orbit *orbit, struct camera *camera, double seconds, sprawl_client *world) {
    double distance = vector_length(orbit->offset);
    if (distance == 0 || fabs(orbit->distance - distance) < 1e-3)
        return;
    vector next =
        vector_scale(orbit->offset, pow(orbit->distance / distance, ease(EASING, seconds)));
    if (!try_pose(orbit, camera, camera->orientation, next, world))
        orbit->distance = distance; // so that the wheel's other way answers at once
}

void orbit_follow(struct orbit *orbit, struct camera *camera, double seconds,
                  sprawl_client *world) {
    int steps = (int)ceil(seconds / LONGEST_STEP);
    for (int i = 0; i < steps; i++) {
        turn(orbit, camera, seconds / steps, world);
        zoom(orbit, camera, seconds / steps, world);
    }
}
