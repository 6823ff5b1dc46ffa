#include "client/app/cameras/overview.h"

enum { FOV = 50, NEAREST = 40 };

struct overview overview_of(const struct camera *watched, double view_distance) {
    double whole = fmax(2.3 * view_distance, NEAREST);
    return (struct overview){.look = {camera_look(watched).yaw - 35, -50, 0},
                             .distance = whole,
                             .wanted_distance = whole,
                             .farthest = 1.5 * whole};
}

void overview_turn(struct overview *overview, double right, double up) {
    overview->look.yaw += right / radians(1);
    overview->look.pitch = CLAMP(overview->look.pitch + up / radians(1), -90, -10);
}

void overview_zoom(struct overview *overview, double steps) {
    overview->wanted_distance =
        CLAMP(overview->wanted_distance * pow(0.7, steps), NEAREST, overview->farthest);
}

void overview_follow(struct overview *overview, double seconds) {
    overview->distance *= pow(overview->wanted_distance / overview->distance, ease(10, seconds));
}

void overview_compose(const struct overview *overview, const struct camera *watched,
                      struct placed_model *ship, struct frame *frame) {
    struct camera *camera = &frame->camera;
    camera->fov = FOV;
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
    frame->ship = ship;
    frame->watched = watched;
}
