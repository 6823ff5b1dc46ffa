#include "client/app/cameras/overview.h"

static const double FOV = 50, SIDEWAYS = -35, PITCH = -50, FLATTEST_PITCH = -10; // degrees
static const double NEAREST = 40, OVER_A_CITY = 700;                             // metres
static const double WHOLE_VIEW = 2.3, FARTHEST = 3.5;                            // view distances
static const double ZOOM_STEP = 0.7, ZOOM_EASING = 10;

struct overview overview_of(const struct camera *watched, double view_distance) {
    // From a height, it backs off until the ground under the ship is in the picture.
    double distance = OVER_A_CITY + 2 * fmax(watched->at[1], 0);
    distance = fmax(fmin(distance, WHOLE_VIEW * view_distance), NEAREST);
    return (struct overview){.look = {camera_look(watched).yaw + SIDEWAYS, PITCH, 0},
                             .distance = distance,
                             .wanted_distance = distance,
                             .farthest = fmax(FARTHEST * view_distance, NEAREST)};
}

void overview_turn(struct overview *overview, double right, double up) {
    overview->look.yaw += degrees(right);
    overview->look.pitch = CLAMP(overview->look.pitch + degrees(up), -90, FLATTEST_PITCH);
}

void overview_zoom(struct overview *overview, double steps) {
    overview->wanted_distance =
        CLAMP(overview->wanted_distance * pow(ZOOM_STEP, steps), NEAREST, overview->farthest);
}

void overview_follow(struct overview *overview, double seconds) {
    overview->distance *=
        pow(overview->wanted_distance / overview->distance, ease(ZOOM_EASING, seconds));
}

void overview_compose(const struct overview *overview, const struct camera *watched,
                      struct placed_model *ship, struct frame *frame) {
    struct camera *camera = &frame->camera;
    camera->fov = (float)FOV;
    camera_set_look(camera, overview->look);
    vector back = camera_to_world(camera, VECTOR(0, 0, overview->distance));
    memcpy(camera->at, vector_add(vector_of(watched->at), back).axis, sizeof camera->at);

    // Drawn partway along the line of sight, it looks the same but clears the hills and towers.
    const double nearer = 0.5, share_of_distance = 0.016;
    *ship = (struct placed_model){
        .model = MODEL_SHIP, .scale = (float)(overview->distance * nearer * share_of_distance)};
    memcpy(ship->at, vector_mix(vector_of(camera->at), vector_of(watched->at), nearer).axis,
           sizeof ship->at);
    glm_quat_copy((float *)watched->orientation, ship->orientation);
    frame->movers = ship;
    frame->mover_count = 1;
    frame->watched = watched;
}
