#include "client/lib/space.h"

void camera_move_to(struct camera *camera, vector place) {
    camera->at[0] = CLAMP(place.x, -CAMERA_REACH, CAMERA_REACH);
    camera->at[1] = CLAMP(place.y, -CAMERA_CEILING, CAMERA_CEILING);
    camera->at[2] = CLAMP(place.z, -CAMERA_REACH, CAMERA_REACH);
}

vector camera_to_world(const struct camera *camera, vector direction) {
    mat3 axes;
    camera_axes(camera, axes);
    vector turned;
    for (int i = 0; i < 3; i++)
        turned.axis[i] = vector_dot(direction, VECTOR(axes[0][i], axes[1][i], axes[2][i]));
    return turned;
}

vector camera_from_world(const struct camera *camera, vector direction) {
    struct camera inverse = *camera;
    inverse.orientation[3] = -inverse.orientation[3];
    return camera_to_world(&inverse, direction);
}

void camera_turn(struct camera *camera, vector rotation) {
    double angle = vector_length(rotation);
    if (angle == 0)
        return;
    vector part = vector_scale(rotation, sin(angle / 2) / angle);
    versor turn = {(float)part.x, (float)part.y, (float)part.z, (float)cos(angle / 2)}, turned;
    glm_quat_mul(camera->orientation, turn, turned);
    glm_quat_normalize_to(turned, camera->orientation);
}

void camera_yaw(struct camera *camera, double angle) {
    camera_turn(camera, vector_scale(camera_from_world(camera, WORLD_UP), angle));
}

void camera_pan_and_tilt(struct camera *camera, double right, double up, double steepest) {
    vector vertical = camera_from_world(camera, WORLD_UP);
    double pitch = atan2(-vertical.z, vertical.y);
    steepest = fmax(steepest, fabs(pitch));
    camera_yaw(camera, -right);
    camera_turn(camera, VECTOR(CLAMP(pitch + up, -steepest, steepest) - pitch, 0, 0));
}

vector camera_turn_to(const struct camera *camera, const versor goal) {
    versor inverse, turn;
    glm_quat_conjugate((float *)camera->orientation, inverse);
    glm_quat_mul(inverse, (float *)goal, turn);
    vector part = vector_scale(VECTOR(turn[0], turn[1], turn[2]), turn[3] < 0 ? -1 : 1);
    return vector_scale(vector_unit(part), 2 * atan2(vector_length(part), fabsf(turn[3])));
}

double camera_focal_length(const struct camera *camera, double height) {
    return height / 2 / tan(radians(camera->fov) / 2);
}

vector camera_ray(const struct camera *camera, double width, double height, double x, double y) {
    double focal = camera_focal_length(camera, height);
    return VECTOR((x - width / 2) / focal, (height / 2 - y) / focal, -1);
}

vector camera_project(const struct camera *camera, double width, double height, vector point) {
    double pixels_per_metre = camera_focal_length(camera, height) / -point.z;
    return VECTOR(width / 2 + point.x * pixels_per_metre, height / 2 - point.y * pixels_per_metre,
                  0);
}
