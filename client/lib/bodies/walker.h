// A person on foot: gravity, jumps, steps of one block, and swimming.
#pragma once

#include "client/lib/bodies/motion.h"

#define WALKER_HALF_SIZE VECTOR(0.3, 0.9, 0.3)
#define WALKER_EYE_HEIGHT 1.6

struct walker {
    vector centre;
    vector velocity; // along the ground
    double rising;   // metres a second
    double eye_lag;  // how far the eye is still below its place after a step up
    bool placed;     // it has a body below the camera
    bool on_ground, afloat;
    bool landing; // the first fall, out of the ship, is a quick one
};

#define WALKER_SETTING_OUT ((struct walker){.landing = true})

// Moves the camera, and leaves its orientation alone.
void walker_walk(struct walker *walker, struct camera *camera, const struct controls *controls,
                 double seconds, sprawl_client *world);
