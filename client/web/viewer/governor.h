// Finds what a device can draw smoothly, by giving up pixels and then quality while frames are
// slow.
#pragma once

#include "client/render/render.h"

// Starts zeroed.
struct governor {
    int steps_down;
    double seconds, slow_seconds; // of the present trial
};

// Of the screen's pixels along a side, the share to draw. It leaves at least one to a CSS pixel.
double governor_resolution(const struct governor *governor, double pixel_ratio);

// For each frame of a view that has arrived. It may lower `*quality`.
void governor_watch(struct governor *governor, double frame_seconds, double pixel_ratio,
                    enum quality *quality);
