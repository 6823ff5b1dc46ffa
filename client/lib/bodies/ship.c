#include "client/lib/bodies/ship.h"

#include "client/lib/bodies/placement.h"

static const double THRUST_EASING = 5, SPIN_EASING = 12, LEVEL_EASING = 7; // per second
static const double TURN_RATE = 1.4, LEAST_SPIN = 0.01;                    // radians a second
static const double LONGEST_STEP = 1.0 / 240;                              // seconds
static const double SLOWEST = 1, FASTEST = 5000, SPEED_STEP = 1.25;

// Degrees.
static const double LEVEL_ROLL = 1.15, STEEPEST_FLAT_TURN = 60, STEEPEST_LOOK = 89.5;

// A ship is stuck when it makes less than this share of its way.
static const double STUCK = 0.3;
// Metres. Detours are tried in rings, and judged by what they gain within a look ahead.
static const double DETOUR_STEP = 0.3, LEAST_GAIN = 0.3, LOOK_AHEAD = 4;
enum { DETOUR_RINGS = 5, DETOUR_DIRECTIONS = 8 };

bool ship_place(struct camera *camera, sprawl_client *world) {
    vector centre = vector_of(camera->at);
    bool found = find_room(world, centre, SHIP_HALF_SIZE, &centre);
    camera_move_to(camera, centre);
    return found;
}

// `up` is the world's, in the camera's axes.
static bool wings_are_level(vector up) {
    return fabs(up.x) < sin(radians(LEVEL_ROLL)) && up.y > 0;
}

// Yaw about the ship's own axis tilts the horizon unless the nose is level. Yaw about the vertical
// does not, but is mere roll in a dive. A turn keeps the axis that it began with.
static void choose_yaw_axis(struct ship *ship, const struct camera *camera, vector turn) {
    vector up = camera_from_world(camera, WORLD_UP);
    bool turning = fabs(ship->spin.y) > LEAST_SPIN;
    ship->flat_turn = (ship->flat_turn || !turning) && wings_are_level(up) &&
                      up.y > cos(radians(STEEPEST_FLAT_TURN)) && turn.z == 0;
}

static void steer(struct ship *ship, struct camera *camera, vector turn, double seconds) {
    choose_yaw_axis(ship, camera, turn);
    vector rotation = ease_rate(&ship->spin, vector_scale(turn, TURN_RATE), SPIN_EASING, seconds);
    if (ship->flat_turn) {
        camera_yaw(camera, rotation.y);
        rotation.y = 0;
    }
    if (vector_length(rotation) > 1e-9)
        camera_turn(camera, rotation);

    ship->levelling &= vector_length(turn) == 0;
    ship_keep_levelling(ship, camera, seconds);
}

static struct slide move(sprawl_client *world, vector centre, vector motion) {
    return slide_box(world, centre, SHIP_HALF_SIZE, motion);
}

// It must also gain ground along `heading`, or one detour could undo another for ever.
static bool leads_past(sprawl_client *world, vector centre, vector aside, vector obstacle,
                       vector heading) {
    struct slide out = move(world, centre, aside);
    struct slide past = move(world, out.centre, vector_scale(obstacle, -LEAST_GAIN));
    if (past.contacts)
        return false;
    struct slide on = move(world, past.centre, vector_scale(heading, LOOK_AHEAD));
    return vector_dot(vector_subtract(on.centre, centre), heading) > LEAST_GAIN;
}

// The shortest way along an obstacle's surface to where it ends, or else zero.
static vector find_detour(sprawl_client *world, vector centre, vector obstacle, vector heading) {
    bool level = fabs(obstacle.y) > M_SQRT1_2;
    vector across = vector_unit(vector_cross(obstacle, level ? VECTOR(1, 0, 0) : WORLD_UP));
    vector up = vector_cross(across, obstacle);
    for (int ring = 1; ring <= DETOUR_RINGS; ring++)
        for (int i = 0; i < DETOUR_DIRECTIONS; i++) {
            double angle = 2 * M_PI * i / DETOUR_DIRECTIONS;
            vector way = vector_add(vector_scale(up, cos(angle)), vector_scale(across, sin(angle)));
            // Half a step more, so that it does not graze the edge.
            if (leads_past(world, centre, vector_scale(way, ring * DETOUR_STEP), obstacle, heading))
                return vector_scale(way, (ring + 0.5) * DETOUR_STEP);
        }
    return (vector){0};
}

// Spends what it takes of `motion` on the detour, if that still leads where the ship is going.
static vector follow_detour(struct ship *ship, vector centre, vector *motion,
                            sprawl_client *world) {
    double length = vector_length(ship->detour), budget = vector_length(*motion);
    if (length == 0 || vector_dot(*motion, ship->obstacle) >= 0) {
        ship->detour = (vector){0};
        return centre;
    }

    vector step = vector_scale(ship->detour, fmin(budget / length, 1));
    ship->detour = vector_subtract(ship->detour, step);
    *motion = vector_scale(*motion, fmax(1 - length / budget, 0));
    return move(world, centre, step).centre;
}

static vector travel(struct ship *ship, vector centre, vector motion, sprawl_client *world) {
    centre = follow_detour(ship, centre, &motion, world);
    struct slide slide = move(world, centre, motion);

    double made = vector_dot(vector_subtract(slide.centre, centre), motion);
    if (slide.not_loaded || made >= STUCK * vector_dot(motion, motion))
        return slide.centre;
    for (int i = 0; i < slide.contacts && vector_length(ship->detour) == 0; i++) {
        ship->obstacle = slide.normals[i];
        ship->detour = find_detour(world, slide.centre, ship->obstacle, vector_unit(motion));
    }
    return slide.centre;
}

void ship_fly(struct ship *ship, struct camera *camera, const struct controls *controls,
              double seconds, sprawl_client *world) {
    double speed = throttle(controls) * ship->speed * (controls->boost ? SHIP_BOOST : 1);
    vector thrust = vector_scale(vector_unit(controls->move), speed);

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
    camera_move_to(camera, travel(ship, vector_of(camera->at), motion, world));
}

void ship_look(struct ship *ship, struct camera *camera, double right, double up) {
    ship->levelling = false;
    if (wings_are_level(camera_from_world(camera, WORLD_UP)))
        camera_pan_and_tilt(camera, right, up, radians(STEEPEST_LOOK));
    else
        camera_turn(camera, VECTOR(up, -right, 0));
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
    ship->speed = CLAMP(ship->speed * pow(SPEED_STEP, steps), SLOWEST, FASTEST);
}
