// What the viewer does about keys and the pointer.
#pragma once

#include "client/app/view/viewer.h"

// Presses act at once.
void controls_take_event(struct viewer *viewer, const struct input_event *event);

// Lets the keys that are down act for `seconds`.
void controls_apply(struct viewer *viewer, double seconds);
