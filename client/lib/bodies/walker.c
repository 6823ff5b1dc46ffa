#include "client/lib/bodies/walker.h"

#include "common/chunk.h"

static const double WALK_SPEED = 5, RUN_SPEED = 13, JUMP_SPEED = 8; // metres a second
static const double GRAVITY = 24, LANDING_GRAVITY = 300;
static const double STEP_HEIGHT = 1.1, CLIMB_FROM_WATER = 2.3;
static const double FLOATING_CENTRE = -0.3; // keeps the eye above the sea
static const double STRIDE_EASING = 12, EYE_EASING = 10;
static const double LONGEST_STEP = 1.0 / 60; // seconds

static vector eye_offset(const struct walker *walker) {
    return VECTOR(0, WALKER_EYE_HEIGHT - WALKER_HALF_SIZE.y - walker->eye_lag, 0);
}

static struct slide move(sprawl_client *world, vector centre, vector motion) {
    return slide_box(world, centre, WALKER_HALF_SIZE, motion);
}

// The body comes down from around the camera, since there may be no room for it below.
static void place(struct walker *walker, const struct camera *camera, sprawl_client *world) {
    struct slide slide = move(world, vector_of(camera->at), vector_scale(eye_offset(walker), -1));
    if (slide.not_loaded)
        return;
    walker->centre = slide.centre;
    walker->eye_lag = slide.centre.y + eye_offset(walker).y - camera->at[1];
    walker->placed = true;
}

static double ground_covered(vector from, vector to) {
    return hypot(to.x - from.x, to.z - from.z);
}

// Where something is in the way, tries up, over and down again.
static void stride(struct walker *walker, vector motion, sprawl_client *world) {
    vector start = walker->centre;
    struct slide flat = move(world, start, motion);
    walker->centre = flat.centre;
    if (!flat.at_wall || !walker->on_ground)
        return;
    struct slide up =
        move(world, start, VECTOR(0, walker->afloat ? CLIMB_FROM_WATER : STEP_HEIGHT, 0));
    struct slide over = move(world, up.centre, motion);
    struct slide down = move(world, over.centre, VECTOR(0, start.y - over.centre.y, 0));
    if (down.on_floor &&
        ground_covered(start, down.centre) > ground_covered(start, flat.centre) + 1e-4) {
        walker->centre = down.centre;
        walker->eye_lag = fmin(walker->eye_lag + down.centre.y - start.y, STEP_HEIGHT);
    }
}

// A cave below sea level is dry.
static bool is_over_water(vector place, sprawl_client *world) {
    sprawl_hit hit;
    return sprawl_cast_ray(world, VECTOR(place.x, 0.5, place.z).axis, VECTOR(0, -1, 0).axis, 1,
                           &hit) == SPRAWL_HIT &&
           hit.material == MATERIAL_WATER;
}

static void fall(struct walker *walker, double seconds, sprawl_client *world) {
    double gravity = walker->landing ? LANDING_GRAVITY : GRAVITY;
    double rise = (walker->rising - gravity * seconds / 2) * seconds;
    walker->rising -= gravity * seconds;

    walker->afloat =
        walker->centre.y + rise < FLOATING_CENTRE && is_over_water(walker->centre, world);
    if (walker->afloat)
        rise = fmin(FLOATING_CENTRE - walker->centre.y, JUMP_SPEED * seconds);
    struct slide slide = move(world, walker->centre, VECTOR(0, rise, 0));
    walker->centre = slide.centre;
    walker->on_ground = walker->afloat || (slide.on_floor && !slide.not_loaded);
    walker->landing &= !walker->on_ground;
    if (walker->on_ground || slide.at_ceiling || slide.not_loaded)
        walker->rising = 0;

    // Only one who was put inside the ground gets this far down.
    double ground;
    if (walker->centre.y < WORLD_BOTTOM &&
        sprawl_ground_height(world, walker->centre.x, walker->centre.z, &ground) != SPRAWL_MISS &&
        isfinite(ground)) {
        walker->centre.y = ground + 2 * WALKER_HALF_SIZE.y;
        walker->rising = 0;
    }
}

void walker_walk(struct walker *walker, struct camera *camera, const struct controls *controls,
                 double seconds, sprawl_client *world) {
    if (!walker->placed)
        place(walker, camera, world);
    if (!walker->placed)
        return;

    double yaw = camera_look(camera).yaw;
    vector heading = vector_add(vector_scale(yaw_direction(yaw), -controls->move.z),
                                vector_scale(yaw_direction(yaw + 90), controls->move.x));
    vector goal = vector_scale(vector_unit(heading), controls->boost ? RUN_SPEED : WALK_SPEED);

    int steps = (int)ceil(seconds / LONGEST_STEP);
    for (int i = 0; i < steps; i++) {
        double step = seconds / steps;
        if (controls->jump && walker->on_ground)
            walker->rising = JUMP_SPEED;
        stride(walker, ease_rate(&walker->velocity, goal, STRIDE_EASING, step), world);
        fall(walker, step, world);
        walker->eye_lag *= 1 - ease(EYE_EASING, step);
    }
    camera_move_to(camera, vector_add(walker->centre, eye_offset(walker)));
}
