// Places in double precision, which cglm lacks, and how they relate to a camera.
#pragma once

#include <math.h>
#include <string.h>

#include "client/lib/camera.h"
#include "common/basics.h"

// A camera stays within these metres of the origin, along the ground and up.
enum { CAMERA_REACH = 1070000000, CAMERA_CEILING = 100000 };

typedef union vector {
    struct {
        double x, y, z;
    };
    double axis[3];
} vector;

#define VECTOR(x, y, z) ((vector){{(x), (y), (z)}})
#define WORLD_UP VECTOR(0, 1, 0)

static inline vector vector_of(const double axis[3]) {
    return VECTOR(axis[0], axis[1], axis[2]);
}

static inline vector vector_add(vector a, vector b) {
    return VECTOR(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline vector vector_subtract(vector a, vector b) {
    return VECTOR(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline vector vector_scale(vector a, double factor) {
    return VECTOR(a.x * factor, a.y * factor, a.z * factor);
}

// `share` of the way from a to b.
static inline vector vector_mix(vector a, vector b, double share) {
    return vector_add(a, vector_scale(vector_subtract(b, a), share));
}

static inline double vector_dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vector vector_cross(vector a, vector b) {
    return VECTOR(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vector_length(vector a) {
    return sqrt(vector_dot(a, a));
}

// Zero stays zero.
static inline vector vector_unit(vector a) {
    double length = vector_length(a);
    return length > 0 ? vector_scale(a, 1 / length) : a;
}

static inline double radians(double degrees) {
    return degrees * (M_PI / 180);
}

static inline double degrees(double radians) {
    return radians * (180 / M_PI);
}

// The level direction that a yaw looks along.
static inline vector yaw_direction(double yaw) {
    return VECTOR(sin(radians(yaw)), 0, -cos(radians(yaw)));
}

// Moves a camera, but never out of the world.
void camera_move_to(struct camera *camera, vector place);

// Directions, between the camera's axes (+X right, +Y up, -Z ahead) and the world's.
vector camera_to_world(const struct camera *camera, vector direction);
vector camera_from_world(const struct camera *camera, vector direction);

// Turns about an axis of the camera's own, anticlockwise by the axis's length in radians.
void camera_turn(struct camera *camera, vector rotation);

// Turns about the world's vertical, anticlockwise seen from above.
void camera_yaw(struct camera *camera, double angle);

// Yaws, and then pitches to no more than `steepest`, which leaves a level horizon level. Radians.
void camera_pan_and_tilt(struct camera *camera, double right, double up, double steepest);

// The shortest turn about an axis of its own that gives the camera the orientation `goal`.
vector camera_turn_to(const struct camera *camera, const versor goal);

// In pixels, for a picture of this height.
double camera_focal_length(const struct camera *camera, double height);

// The ray through a place in the picture, in the camera's axes and one metre deep. Places are
// pixels from the top left corner.
vector camera_ray(const struct camera *camera, double width, double height, double x, double y);

// Where the picture shows a point that is given in the camera's axes and lies ahead. Z is 0.
vector camera_project(const struct camera *camera, double width, double height, vector point);

// A place in the world, in the camera's axes.
static inline vector camera_sees(const struct camera *camera, vector place) {
    return camera_from_world(camera, vector_subtract(place, vector_of(camera->at)));
}
