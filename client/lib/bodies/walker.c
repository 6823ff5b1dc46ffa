#include "client/lib/bodies/walker.h"

#include "client/lib/bodies/placement.h"
#include "client/lib/compact.h"
#include "common/chunk.h"

// Metres a second.
static const double WALK_SPEED = 5, RUN_SPEED = 13, JUMP_SPEED = 8;
static const double SWIM_SPEED = 3.5, FAST_SWIM_SPEED = 7, FLOAT_UP_SPEED = 1.5, PLUNGE_SPEED = 8;

static const double GRAVITY = 24, LANDING_GRAVITY = 300;
static const double STRIDE_EASING = 12, WATER_EASING = 5, EYE_EASING = 10; // per second
static const double LONGEST_STEP = 1.0 / 60;                               // seconds

// Metres.
static const double KERB_HEIGHT = 0.5, STEP_HEIGHT = 1.1, CLIMB_FROM_WATER = 2.3;
static const double FLOATING_CENTRE = -0.3; // keeps the eye above the sea
static const double SHORT_DROP = 6;         // from so near, one lands on a roof or a car on purpose
static const double SLACK = 0.01;

static const double DIVING_PITCH = -30; // degrees

enum { MOST_SEARCHES = 8 };

static vector eye_offset(const struct walker *walker) {
    return VECTOR(0, WALKER_EYE_HEIGHT - WALKER_HALF_SIZE.y - walker->eye_lag, 0);
}

static struct slide move(sprawl_client *world, vector centre, vector motion) {
    return slide_box(world, centre, WALKER_HALF_SIZE, motion);
}

static bool is_in_water(vector centre, sprawl_client *world) {
    return centre.y < FLOATING_CENTRE + SLACK && place_is_under_water(world, centre);
}

static bool is_afloat(const struct walker *walker) {
    return walker->swimming && walker->centre.y > FLOATING_CENTRE - SLACK;
}

bool walker_place(struct walker *walker, struct camera *camera, sprawl_client *world) {
    *walker = (struct walker){0};
    vector eye = vector_of(camera->at);
    walker->centre = vector_subtract(eye, eye_offset(walker));
    if (!find_room(world, eye, WALKER_HALF_SIZE, &walker->centre))
        return false;

    walker->swimming = is_in_water(walker->centre, world);
    walker->landing = !walker->swimming;
    walker->searches_left = MOST_SEARCHES;
    camera_move_to(camera, vector_add(walker->centre, eye_offset(walker)));
    return true;
}

// The fall brings the ground below into full detail, and until then it cannot be judged.
static void aim_landing(struct walker *walker, sprawl_client *world) {
    sprawl_hit hit;
    if (sprawl_sweep_box(world, walker->centre.axis, WALKER_HALF_SIZE.axis,
                         VECTOR(0, WORLD_BOTTOM - walker->centre.y, 0).axis,
                         &hit) == SPRAWL_NOT_LOADED)
        return;

    bool will_do = hit_is_dry_ground(world, &hit, hit.at[1] - WALKER_HALF_SIZE.y) ||
                   (hit.distance < SHORT_DROP && !is_in_water(vector_of(hit.at), world));
    if (will_do || !find_dry_ground(world, WALKER_HALF_SIZE, &walker->centre))
        walker->searches_left = 0;
    else
        walker->searches_left--;
}

static double ground_covered(vector from, vector to) {
    return hypot(to.x - from.x, to.z - from.z);
}

// Higher than a kerb one steps onto a voxel, a road or a lawn, but not onto a rail or a parapet.
static bool may_step_onto(sprawl_client *world, vector centre) {
    sprawl_hit floor;
    if (sprawl_sweep_box(world, centre.axis, WALKER_HALF_SIZE.axis, VECTOR(0, -SLACK, 0).axis,
                         &floor) != SPRAWL_HIT)
        return false;

    const struct material_info *material = compact_material(world, floor.material);
    double foot = centre.y - WALKER_HALF_SIZE.y;
    return (material->block && fabs(foot - round(foot)) < SLACK) || material->label == LABEL_ROAD ||
           material->label == LABEL_GRASS;
}

// Where something is in the way, tries up, over and down again.
static void stride(struct walker *walker, vector motion, sprawl_client *world) {
    const double least_gain = 1e-4; // metres
    vector start = walker->centre;
    struct slide flat = move(world, start, motion);
    walker->centre = flat.centre;
    if (!flat.at_wall || !(walker->on_ground || walker->swimming))
        return;

    double climb = is_afloat(walker) ? CLIMB_FROM_WATER : STEP_HEIGHT;
    struct slide up = move(world, start, VECTOR(0, climb, 0));
    struct slide over = move(world, up.centre, motion);
    struct slide down = move(world, over.centre, VECTOR(0, start.y - over.centre.y, 0));
    bool is_low = walker->swimming || down.centre.y - start.y <= KERB_HEIGHT;
    if (down.on_floor && (is_low || may_step_onto(world, down.centre)) &&
        ground_covered(start, down.centre) > ground_covered(start, flat.centre) + least_gain) {
        walker->centre = down.centre;
        walker->eye_lag = fmin(walker->eye_lag + down.centre.y - start.y, STEP_HEIGHT);
        walker->swimming = is_in_water(walker->centre, world);
    }
}

// Returns the metres gained, which end at the water's surface.
static double fall(struct walker *walker, double seconds, sprawl_client *world) {
    double gravity = walker->landing ? LANDING_GRAVITY : GRAVITY;
    double rise = (walker->rising - gravity * seconds / 2) * seconds;
    walker->rising -= gravity * seconds;

    if (rise < 0 && is_in_water(vector_add(walker->centre, VECTOR(0, rise, 0)), world)) {
        walker->rising = fmax(walker->rising, -PLUNGE_SPEED);
        return fmin(FLOATING_CENTRE - walker->centre.y, 0);
    }
    return rise;
}

// Likewise.
static double swim_up(struct walker *walker, double goal, double seconds) {
    vector rate = VECTOR(0, walker->rising, 0);
    double rise = ease_rate(&rate, VECTOR(0, goal, 0), WATER_EASING, seconds).y;
    double depth = FLOATING_CENTRE - walker->centre.y;
    walker->rising = rise < depth ? rate.y : 0;
    return fmin(rise, depth);
}

static void move_upright(struct walker *walker, double rise, sprawl_client *world) {
    struct slide slide = move(world, walker->centre, VECTOR(0, rise, 0));
    walker->centre = slide.centre;
    walker->on_ground = slide.on_floor && !slide.not_loaded;
    walker->swimming =
        (walker->swimming || walker->rising <= 0) && is_in_water(walker->centre, world);
    walker->landing &= !walker->on_ground && !walker->swimming;
    if (slide.on_floor || slide.at_ceiling || slide.not_loaded)
        walker->rising = 0;
}

// A swimmer goes where it looks, but does not leave the surface for a glance.
static vector wanted_velocity(const struct walker *walker, const struct camera *camera,
                              const struct controls *controls) {
    struct look look = camera_look(camera);
    bool diving = walker->swimming && (!is_afloat(walker) || look.pitch < DIVING_PITCH);
    vector ahead = diving ? camera_to_world(camera, VECTOR(0, 0, -1)) : yaw_direction(look.yaw);
    vector heading = vector_add(vector_scale(ahead, -controls->move.z),
                                vector_scale(yaw_direction(look.yaw + 90), controls->move.x));
    if (!walker->swimming)
        return vector_scale(vector_unit(heading),
                            throttle(controls) * (controls->boost ? RUN_SPEED : WALK_SPEED));

    if (vector_length(controls->move) == 0)
        return VECTOR(0, FLOAT_UP_SPEED, 0);
    heading.y += controls->move.y;
    return vector_scale(vector_unit(heading),
                        throttle(controls) * (controls->boost ? FAST_SWIM_SPEED : SWIM_SPEED));
}

static void take_step(struct walker *walker, vector goal, bool jump, double seconds,
                      sprawl_client *world) {
    if (jump && (walker->swimming ? is_afloat(walker) : walker->on_ground)) {
        walker->rising = JUMP_SPEED;
        walker->on_ground = true; // for this stride, which may climb
        walker->swimming = false;
    }
    stride(walker, ease_rate(&walker->velocity, VECTOR(goal.x, 0, goal.z), STRIDE_EASING, seconds),
           world);
    move_upright(walker,
                 walker->swimming ? swim_up(walker, goal.y, seconds) : fall(walker, seconds, world),
                 world);
    walker->eye_lag *= 1 - ease(EYE_EASING, seconds);
}

void walker_walk(struct walker *walker, struct camera *camera, const struct controls *controls,
                 double seconds, sprawl_client *world) {
    int steps = (int)ceil(seconds / LONGEST_STEP);
    for (int i = 0; i < steps; i++) {
        if (walker->landing && walker->searches_left > 0)
            aim_landing(walker, world);
        take_step(walker, wanted_velocity(walker, camera, controls), controls->jump,
                  seconds / steps, world);
    }
    camera_move_to(camera, vector_add(walker->centre, eye_offset(walker)));
}
