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

// The columns are the camera's right, up and back in the world.
void camera_axes(const struct camera *camera, mat3 axes);
