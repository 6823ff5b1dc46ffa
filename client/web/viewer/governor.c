#include "client/web/viewer/governor.h"

#include <math.h>

// A browser that saves power draws 30 frames a second, which is no fault of the device.
static const double SLOW_FRAME = 1.0 / 25;
// A stall, or a return to the tab, counts as a frame of this length.
static const double LONGEST_FRAME = 0.25;
static const double TRIAL_SECONDS = 2, MOST_SLOW_SHARE = 0.75, STEP = 1.5;

double governor_resolution(const struct governor *governor, double pixel_ratio) {
    return fmin(1, fmax(pow(STEP, -governor->steps_down), 1 / pixel_ratio));
}

void governor_watch(struct governor *governor, double frame_seconds, double pixel_ratio,
                    enum quality *quality) {
    double seconds = fmin(frame_seconds, LONGEST_FRAME);
    governor->seconds += seconds;
    governor->slow_seconds += seconds > SLOW_FRAME ? seconds : 0;
    if (governor->seconds < TRIAL_SECONDS)
        return;

    bool is_slow = governor->slow_seconds > MOST_SLOW_SHARE * governor->seconds;
    governor->seconds = governor->slow_seconds = 0;
    if (is_slow && pow(STEP, governor->steps_down) < pixel_ratio)
        governor->steps_down++;
    else if (is_slow)
        *quality = QUALITY_LOW;
}
