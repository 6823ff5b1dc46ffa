#include "client/lib/bodies/ship.h"

static const double THRUST_EASING = 5, SPIN_EASING = 12, LEVEL_EASING = 7; // per second
static const double TURN_RATE = 1.4;                                       // radians a second
static const double LONGEST_STEP = 1.0 / 240;                              // seconds

// The world's up, in the camera's axes.
static vector vertical(const struct camera *camera) {
    return camera_from_world(camera, VECTOR(0, 1, 0));
}

static bool wings_are_level(vector up) {
    return fabs(up.x) < 0.02 && up.y > 0;
}

// Yaw about the ship's own axis tilts the horizon unless the nose is level. Yaw about the vertical
// does not, but is mere roll in a dive. A turn keeps the axis that it began with.
static void choose_yaw_axis(struct ship *ship, const struct camera *camera, vector turn) {
    vector up = vertical(camera);
    bool turning = fabs(ship->spin.y) > 0.01;
    ship->flat_turn =
        (ship->flat_turn || !turning) && wings_are_level(up) && up.y > 0.5 && turn.z == 0;
}

static void steer(struct ship *ship, struct camera *camera, vector turn, double seconds) {
    choose_yaw_axis(ship, camera, turn);
    vector rotation = ease_rate(&ship->spin, vector_scale(turn, TURN_RATE), SPIN_EASING, seconds);
    if (ship->flat_turn) {
        camera_turn(camera, vector_scale(vertical(camera), rotation.y));
        rotation.y = 0;
    }
    if (vector_length(rotation) > 1e-9)
        camera_turn(camera, rotation);
    ship->levelling &= vector_length(turn) == 0;
    ship_keep_levelling(ship, camera, seconds);
}

void ship_fly(struct ship *ship, struct camera *camera, const struct controls *controls,
              double seconds, sprawl_client *world) {
    vector thrust =
        vector_scale(vector_unit(controls->move), ship->speed * (controls->boost ? SHIP_BOOST : 1));
    // Short steps make a curve the same at any frame rate. Only their sum is swept.
    vector motion = {0};
    int steps = (int)ceil(seconds / LONGEST_STEP);
    for (int i = 0; i < steps; i++) {
        double step = seconds / steps;
        steer(ship, camera, controls->turn, step / 2);
        motion = vector_add(motion, camera_to_world(camera, ease_rate(&ship->velocity, thrust,
                                                                      THRUST_EASING, step)));
        steer(ship, camera, controls->turn, step / 2);
    }
    camera_move_to(camera, slide_box(world, vector_of(camera->at), SHIP_HALF_SIZE, motion).centre);
}

// Grows a small box one axis at a time, and backs off from whatever each side would meet.
void ship_make_room(struct camera *camera, sprawl_client *world) {
    vector place = vector_of(camera->at), half_size = VECTOR(0.2, 0.1, 0.2);
    for (int axis = 0; axis < 3; axis++) {
        vector growth = {0};
        growth.axis[axis] = SHIP_HALF_SIZE.axis[axis] - half_size.axis[axis] + 0.05;
        for (int side = -1; side <= 1; side += 2) {
            sprawl_hit hit;
            vector push = vector_scale(growth, side);
            sprawl_sweep_box(world, place.axis, half_size.axis, push.axis, &hit);
            vector back = vector_subtract(vector_of(hit.at), vector_add(place, push));
            place = slide_box(world, place, half_size, back).centre;
        }
        half_size.axis[axis] = SHIP_HALF_SIZE.axis[axis];
    }
    camera_move_to(camera, place);
}

void ship_look(struct ship *ship, struct camera *camera, double right, double up) {
    ship->levelling = false;
    vector axis = vertical(camera);
    if (wings_are_level(axis)) {
        double pitch = atan2(-axis.z, axis.y), steepest = fmax(radians(89.5), fabs(pitch));
        camera_turn(camera, vector_scale(axis, -right));
        camera_turn(camera, VECTOR(CLAMP(pitch + up, -steepest, steepest) - pitch, 0, 0));
    } else {
        camera_turn(camera, VECTOR(up, -right, 0));
    }
}

void ship_level_out(struct ship *ship, const struct camera *camera) {
    struct camera level;
    camera_set_look(&level, (struct look){.yaw = camera_look(camera).yaw});
    glm_quat_copy(level.orientation, ship->level);
    ship->levelling = true;
    ship->spin = (vector){0};
}

void ship_keep_levelling(struct ship *ship, struct camera *camera, double seconds) {
    if (ship->levelling)
        ship->levelling =
            !ease_orientation(camera->orientation, ship->level, LEVEL_EASING, seconds);
}

void ship_change_speed(struct ship *ship, double steps) {
    const double slowest = 1, fastest = 5000;
    ship->speed = CLAMP(ship->speed * pow(1.25, steps), slowest, fastest);
}
