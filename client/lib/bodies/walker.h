// A person on foot: gravity, jumps, steps of one block, swimming and diving.
#pragma once

#include "client/lib/bodies/motion.h"

#define WALKER_HALF_SIZE VECTOR(0.3, 0.9, 0.3)
#define WALKER_EYE_HEIGHT 1.6

struct walker {
    vector centre;
    vector velocity; // along the ground
    double rising;   // metres a second
    double eye_lag;  // how far the eye is still below its place after a step up
    bool on_ground, swimming;

    bool landing;      // the first fall, out of the ship, is a quick one
    int searches_left; // for dry ground to land on
};

// Puts a body under the camera, which moves if there is no room. From a height it will land on the
// nearest pavement or dry ground. False until the place has arrived in full detail.
bool walker_place(struct walker *walker, struct camera *camera, sprawl_client *world);

// Moves the camera of a placed walker, and leaves its orientation alone.
void walker_walk(struct walker *walker, struct camera *camera, const struct controls *controls,
                 double seconds, sprawl_client *world);
