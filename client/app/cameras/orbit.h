// Turning about a point of the world, which keeps its place in the picture.
#pragma once

#include "client/lib/bodies/motion.h"

// A ball behind the screen. Pixels, from the top left corner.
struct arcball {
    double x, y, radius;
};

// The point of the ball under a pixel, as a unit vector in the camera's axes. Pixels outside the
// ball give the nearest point of its rim.
vector arcball_point(struct arcball ball, double x, double y);

struct orbit {
    vector pivot;
    vector offset; // from the pivot to the camera, in the camera's axes

    // Where the camera is easing to.
    versor orientation;
    double distance;

    // The drag under way.
    struct arcball ball;
    vector grabbed; // pixels
    versor orientation_at_grab;
};

struct orbit orbit_about(const struct camera *camera, vector pivot);

void orbit_grab(struct orbit *orbit, struct arcball ball, double x, double y);

// As on a turntable, by a radian for each radius of the ball. A level horizon stays level.
void orbit_drag(struct orbit *orbit, double x, double y);

// As an arcball: the world turns as the ball does, whose grabbed point follows the pointer.
void orbit_tumble(struct orbit *orbit, double x, double y);

void orbit_face(struct orbit *orbit, struct look look);

// Positive steps go nearer.
void orbit_zoom(struct orbit *orbit, double steps);

// Eases the camera along, and stops it short of anything solid.
void orbit_follow(struct orbit *orbit, struct camera *camera, double seconds, sprawl_client *world);
