#include "client/app/cameras/pilot.h"

#include <assert.h>

#include "client/app/cameras/view_cube.h"
#include "client/lib/bodies/placement.h"

static const double HEAD_TURN_RATE = 2;   // radians a second
static const double STEEPEST_HEAD = 89.5; // degrees
static const double BALL_RADIUS = 0.45;   // of the screen's shorter side
static const double CLICK_SLACK = 3;      // pixels
static const double PIXELS_ACROSS_LENS =
    500;                                 // of the mouse's travel, which turn by one field of view
static const double NOTICEABLE_LIFT = 2; // metres
static const double ARRIVAL_HEIGHT = 150, ARRIVAL_PITCH = -20; // of a ship: metres, degrees

struct pilot pilot_at(struct camera camera, double view_distance, sprawl_client *world) {
    return (struct pilot){.world = world,
                          .view_distance = view_distance,
                          .camera = camera,
                          .ship.speed = SHIP_DEFAULT_SPEED};
}

static void set_mode(struct pilot *pilot, enum pilot_mode mode) {
    pilot->placed &= (mode == MODE_WALKING) == (pilot->mode == MODE_WALKING);
    pilot->mode = mode;
    pilot->ship = (struct ship){.speed = pilot->ship.speed};
    if (pilot->drag != DRAG_LOOK)
        pilot->drag = DRAG_NONE;
}

void pilot_fly(struct pilot *pilot) {
    set_mode(pilot, MODE_FLYING);
}

void pilot_walk(struct pilot *pilot) {
    set_mode(pilot, MODE_WALKING);
    ship_level_out(&pilot->ship, &pilot->camera);
}

void pilot_restart(struct pilot *pilot, struct camera camera) {
    pilot->camera = camera;
    pilot->placed = pilot->arriving = pilot->view_is_complete = false;
    (pilot->mode == MODE_WALKING ? pilot_walk : pilot_fly)(pilot);
}

void pilot_travel(struct pilot *pilot, struct camera camera, bool settle) {
    camera_move_to(&camera, vector_of(camera.at));
    pilot_restart(pilot, camera);
    pilot->ship.levelling = pilot->in_overview = false;
    pilot->arriving = settle;
}

void pilot_travel_over(struct pilot *pilot, vector ground) {
    struct camera camera = pilot->camera;
    double pitch = pilot->mode == MODE_WALKING ? 0 : ARRIVAL_PITCH;
    camera_set_look(&camera, (struct look){camera_look(&camera).yaw, pitch, 0});
    camera_move_to(&camera, VECTOR(ground.x, camera.at[1], ground.z));
    pilot_travel(pilot, camera, true);
}

// Each guess at the ground brings finer chunks, and so a better one. A ship that moves off does not
// wait for the last.
static void arrive(struct pilot *pilot, bool is_steered) {
    struct camera *camera = &pilot->camera;
    double ground;
    sprawl_ground_height(pilot->world, camera->at[0], camera->at[2], &ground);
    if (isnan(ground))
        return;

    bool on_foot = pilot->mode == MODE_WALKING;
    double height = fmax(ground, 0) + (on_foot ? WALKER_EYE_HEIGHT : ARRIVAL_HEIGHT);
    bool has_settled = pilot->view_is_complete && fabs(camera->at[1] - height) < NOTICEABLE_LIFT;
    camera->at[1] = height;
    pilot->view_is_complete = has_settled;
    pilot->arriving = !has_settled && (on_foot || !is_steered);

    vector spot = VECTOR(camera->at[0], 0, camera->at[2]);
    if (has_settled && on_foot && find_dry_ground(pilot->world, WALKER_HALF_SIZE, &spot))
        camera_move_to(camera, VECTOR(spot.x, spot.y + WALKER_HALF_SIZE.y, spot.z));
}

static void place_body(struct pilot *pilot) {
    struct camera *camera = &pilot->camera;
    double height = camera->at[1];
    pilot->placed = pilot->mode == MODE_WALKING ? walker_place(&pilot->walker, camera, pilot->world)
                                                : ship_place(camera, pilot->world);

    // Deep in the rock it is too far from any surface for full detail ever to come.
    if (!pilot->placed && pilot->view_is_complete) {
        double ground;
        sprawl_ground_height(pilot->world, camera->at[0], camera->at[2], &ground);
        camera->at[1] = fmax(height, ground + WALKER_EYE_HEIGHT);
    }
    pilot->lifted |= camera->at[1] > height + NOTICEABLE_LIFT;
}

// By radians to the right and up. A walker stays upright.
static void turn_head(struct pilot *pilot, double right, double up) {
    struct look look = camera_look(&pilot->camera);
    double pitch = CLAMP(look.pitch + degrees(up), -STEEPEST_HEAD, STEEPEST_HEAD);
    camera_set_look(&pilot->camera, (struct look){look.yaw + degrees(right), pitch, 0});
    pilot->ship.levelling = false;
}

static void walk(struct pilot *pilot, const struct controls *controls, double seconds) {
    vector turn = vector_scale(controls->turn, HEAD_TURN_RATE * seconds);
    if (turn.x != 0 || turn.y != 0)
        turn_head(pilot, -turn.y, turn.x);
    ship_keep_levelling(&pilot->ship, &pilot->camera, seconds);
    if (pilot->placed)
        walker_walk(&pilot->walker, &pilot->camera, controls, seconds, pilot->world);
}

void pilot_advance(struct pilot *pilot, const struct controls *controls, double seconds) {
    if (pilot->mode == MODE_ORBITING &&
        vector_length(controls->move) + vector_length(controls->turn) > 0)
        pilot_fly(pilot);
    pilot->arriving &= pilot->mode != MODE_ORBITING;
    if (pilot->arriving)
        arrive(pilot, vector_length(controls->move) > 0);
    else if (!pilot->placed && pilot->mode != MODE_ORBITING)
        place_body(pilot);

    switch (pilot->mode) {
    case MODE_FLYING:
        ship_fly(&pilot->ship, &pilot->camera, controls, seconds, pilot->world);
        break;
    case MODE_WALKING:
        walk(pilot, controls, seconds);
        break;
    case MODE_ORBITING:
        orbit_follow(&pilot->orbit, &pilot->camera, seconds, pilot->world);
        break;
    }
    if (pilot->in_overview)
        overview_follow(&pilot->overview, seconds);
}

void pilot_level_out(struct pilot *pilot) {
    struct look look = camera_look(&pilot->camera);
    if (pilot->mode == MODE_ORBITING)
        orbit_face(&pilot->orbit, (struct look){look.yaw, look.pitch, 0});
    else
        ship_level_out(&pilot->ship, &pilot->camera);
}

void pilot_toggle_overview(struct pilot *pilot) {
    if (pilot->mode == MODE_ORBITING)
        pilot_fly(pilot);
    pilot->in_overview = !pilot->in_overview;
    pilot->overview = overview_of(&pilot->camera, pilot->view_distance);
}

static bool pick(const struct pilot *pilot, double x, double y, vector *place) {
    const struct camera *camera = &pilot->camera;
    vector ray = camera_ray(camera, pilot->screen.width, pilot->screen.height, x, y);
    ray = vector_unit(camera_to_world(camera, ray));
    sprawl_hit hit;
    if (sprawl_cast_ray(pilot->world, camera->at, ray.axis, pilot->view_distance, &hit) !=
        SPRAWL_HIT)
        return false;
    *place = vector_of(hit.at);
    return true;
}

static void start_orbit(struct pilot *pilot, vector pivot) {
    set_mode(pilot, MODE_ORBITING);
    pilot->orbit = orbit_about(&pilot->camera, pivot);
}

// With no pivot chosen, the cube turns about what lies ahead, or else about the camera itself.
static void grab_cube(struct pilot *pilot, double x, double y) {
    vector pivot = pilot->orbit.pivot;
    if (pilot->mode != MODE_ORBITING &&
        !pick(pilot, pilot->screen.width / 2, pilot->screen.height / 2, &pivot))
        pivot = vector_of(pilot->camera.at);
    start_orbit(pilot, pivot);
    orbit_grab(&pilot->orbit, pilot->screen.cube, x, y);
    pilot->drag = DRAG_CUBE;
}

bool pilot_may_orbit(const struct pilot *pilot) {
    return !pilot->in_overview && pilot->mode != MODE_WALKING;
}

bool pilot_is_on_cube(const struct pilot *pilot, double x, double y) {
    const struct arcball *cube = &pilot->screen.cube;
    return hypot(x - cube->x, y - cube->y) < cube->radius;
}

void pilot_press(struct pilot *pilot, double x, double y, enum pilot_drag drag) {
    assert(drag == DRAG_LOOK || drag == DRAG_ORBIT || drag == DRAG_ARCBALL);
    pilot->pressed = VECTOR(x, y, 0);
    pilot->dragged = false;
    pilot->drag = DRAG_LOOK;
    if (drag == DRAG_LOOK || !pilot_may_orbit(pilot))
        return;

    const struct pilot_screen *screen = &pilot->screen;
    vector pivot;
    if (pilot_is_on_cube(pilot, x, y)) {
        grab_cube(pilot, x, y);
    } else if (pick(pilot, x, y, &pivot)) {
        start_orbit(pilot, pivot);
        orbit_grab(&pilot->orbit,
                   (struct arcball){x, y, BALL_RADIUS * fmin(screen->width, screen->height)}, x, y);
        pilot->drag = drag;
    }
}

void pilot_drag(struct pilot *pilot, double x, double y) {
    assert(pilot->mode == MODE_ORBITING);
    pilot->dragged |= hypot(x - pilot->pressed.x, y - pilot->pressed.y) > CLICK_SLACK;
    if (pilot->dragged)
        (pilot->drag == DRAG_ARCBALL ? orbit_tumble : orbit_drag)(&pilot->orbit, x, y);
}

void pilot_release(struct pilot *pilot) {
    if (pilot->drag == DRAG_CUBE && !pilot->dragged) {
        int face =
            view_cube_pick(&pilot->camera, pilot->screen.cube, pilot->pressed.x, pilot->pressed.y);
        if (face >= 0)
            orbit_face(&pilot->orbit, cube_faces[face].look);
    }
    pilot->drag = DRAG_NONE;
}

void pilot_look(struct pilot *pilot, double x, double y) {
    double per_pixel = radians(pilot->camera.fov) / PIXELS_ACROSS_LENS;
    if (x == 0 && y == 0)
        return;
    // A mouse that steers goes on steering under the overview; one that drags turns the overview.
    if (pilot->in_overview && pilot->drag == DRAG_LOOK) {
        overview_turn(&pilot->overview, x * per_pixel, -y * per_pixel);
        return;
    }
    if (pilot->mode == MODE_ORBITING)
        pilot_fly(pilot);
    if (pilot->mode == MODE_WALKING)
        turn_head(pilot, x * per_pixel, -y * per_pixel);
    else
        ship_look(&pilot->ship, &pilot->camera, x * per_pixel, -y * per_pixel);
}

void pilot_wheel(struct pilot *pilot, double steps) {
    if (pilot->in_overview)
        overview_zoom(&pilot->overview, steps);
    else if (pilot->mode == MODE_ORBITING)
        orbit_zoom(&pilot->orbit, steps);
    else if (pilot->mode == MODE_FLYING)
        ship_change_speed(&pilot->ship, steps);
}
