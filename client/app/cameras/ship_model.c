#include "client/app/cameras/ship_model.h"

static const double FULL_SIZE_FOV = 70;         // degrees
static const double BELOW = 0.29, AHEAD = 0.72; // metres from the lens
static const double SCALE = 0.065;
static const double NOSE = -2.1; // its Z, in the model's own units

struct placed_model ship_model(const struct camera *camera) {
    // Through a narrow lens the model shrinks, so that it fills the same part of the picture.
    double lens = fmin(1, tan(radians(camera->fov) / 2) / tan(radians(FULL_SIZE_FOV) / 2));
    vector offset = camera_to_world(camera, VECTOR(0, -BELOW * lens, -AHEAD));

    struct placed_model model = {.model = MODEL_SHIP, .scale = (float)(SCALE * lens)};
    memcpy(model.at, vector_add(vector_of(camera->at), offset).axis, sizeof model.at);
    glm_quat_copy((float *)camera->orientation, model.orientation);
    return model;
}

struct camera ship_lamp(const struct camera *camera) {
    struct placed_model model = ship_model(camera);
    vector nose = camera_to_world(camera, VECTOR(0, 0, NOSE * model.scale));
    struct camera lamp = *camera;
    camera_move_to(&lamp, vector_add(vector_of(model.at), nose));
    return lamp;
}
