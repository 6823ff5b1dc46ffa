// The lights that props carry.
#pragma once

#include "common/shapes.h"

// False if the prop has none. Its place is relative to the chunk, and its colour includes its
// power.
bool prop_light(const struct prop *prop, struct spotlight *light);
