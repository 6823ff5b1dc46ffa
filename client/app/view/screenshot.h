// The window's picture without its overlay, as a PNG in the present folder.
#pragma once

#include "client/app/view/viewer.h"

// Draws the frame once more, and leaves the writing to another thread.
void screenshot_take(struct viewer *viewer, const struct frame *frame);
