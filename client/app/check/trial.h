// Whether a renderer draws one view rightly.
#pragma once

#include "client/app/capture/capturer.h"

enum { TRIAL_WIDTH = 320, TRIAL_HEIGHT = 180 };

enum trial_test {
    TEST_DEPTH,
    TEST_LABELS,
    TEST_INSTANCES,
    TEST_OUTLINE, // the picture covers what rays hit, and nothing else
    TEST_LIGHT,   // it is as bright as suits the hour
    TEST_COLOUR,  // it is roughly the CPU's plainest picture, with shadows where rays find them
    TRIAL_TESTS,
};

extern const char *const trial_test_names[TRIAL_TESTS];

// Each label is judged by itself, so that broken cars do not hide behind a sound street. This is
// how the worst fared.
struct trial_score {
    double wrong; // a share of its pixels
    enum label label;
    bool passed;
};

// The capturer must hold the frame's complete view, which has the size above.
void trial_run(struct capturer *capturer, const struct frame *frame,
               struct trial_score scores[TRIAL_TESTS]);
