// What keys, the mouse and fingers do while the map is open.
#pragma once

#include "client/app/view/viewer.h"

void map_controls_open(struct viewer *viewer);

// Each says whether the map took it.
bool map_controls_take_pointer(struct viewer *viewer, const struct input_event *event);
bool map_controls_take_action(struct viewer *viewer, enum action action);

// The keys that would move or turn the camera pan the map.
void map_controls_apply(struct viewer *viewer, const struct controls *controls, double seconds);
