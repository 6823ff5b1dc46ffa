// A place and a way of looking. Only the position needs doubles: all else is relative to it.
#pragma once

#include <cglm/cglm.h>

struct camera {
    double at[3];
    versor orientation; // turns the camera's axes (+X right, +Y up, -Z ahead) into the world's
    float fov;          // vertical, degrees
};

// Degrees. Roll is positive when the right side dips.
struct look {
    double yaw, pitch, roll;
};

void camera_set_look(struct camera *camera, struct look look);
struct look camera_look(const struct camera *camera);

// The pixels to a radian by which to judge how large a thing looks. That is the focal length, or
// more for a lens so wide that it stretches what lies in its corners.
double camera_detail_focal(double fov, int width, int height);

// The columns are the camera's right, up and back in the world.
void camera_axes(const struct camera *camera, mat3 axes);
