// What a press of each key does.
#pragma once

#include "client/app/view/viewer.h"

void action_perform(struct viewer *viewer, enum action action);
void action_show_speed(struct viewer *viewer);
