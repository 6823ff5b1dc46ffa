#include "client/lib/camera.h"

#include "client/lib/space.h"

static void turn(versor orientation, int axis, double angle) {
    double half = radians(remainder(angle, 720)) / 2;
    versor about = {0, 0, 0, (float)cos(half)};
    about[axis] = (float)sin(half);
    versor before;
    glm_quat_copy(orientation, before);
    glm_quat_mul(before, about, orientation);
}

void camera_set_look(struct camera *camera, struct look look) {
    glm_quat_identity(camera->orientation);
    turn(camera->orientation, 1, -look.yaw);
    turn(camera->orientation, 0, look.pitch);
    turn(camera->orientation, 2, -look.roll);
}

struct look camera_look(const struct camera *camera) {
    mat3 axes;
    camera_axes(camera, axes);
    const float *right = axes[0], *up = axes[1], *back = axes[2];
    double level = hypotf(back[0], back[2]);
    // Straight up or down, yaw and roll are the same turn: call all of it yaw.
    bool upright = level < 1e-4;
    double yaw = upright ? atan2f(right[2], right[0]) : atan2f(-back[0], back[2]);
    return (struct look){
        .yaw = fmod(degrees(yaw) + 360, 360),
        .pitch = degrees(atan2(-back[1], level)),
        .roll = upright ? 0 : degrees(atan2f(-right[1], up[1])),
    };
}

double camera_detail_focal(double fov, int width, int height) {
    const double usual_stretch = 1.75; // in the corners of a 16:9 frame at 70 degrees
    double focal = height / 2.0 / tan(radians(fov) / 2);
    return fmax(focal, hypot(focal, hypot(width, height) / 2) / usual_stretch);
}

void camera_axes(const struct camera *camera, mat3 axes) {
    versor orientation;
    glm_quat_normalize_to((float *)camera->orientation, orientation);
    glm_quat_mat3(orientation, axes);
}
