// How long a renderer takes for a frame.
#pragma once

#include "client/app/capture/capturer.h"

struct frame_timing {
    double median_seconds;
    size_t frames;
};

// Flies through the view that the capturer holds: a warm-up, then frames for about `seconds`, and
// at least one. Each is timed until its last pixel is drawn.
struct frame_timing timing_run(struct capturer *capturer, struct frame frame, double seconds);
