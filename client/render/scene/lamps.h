// The lights that props and towers carry.
#pragma once

#include "common/buffer.h"
#include "common/shapes.h"

enum { SPOTLIGHT_POWER = 4 }; // of those on buildings, where the noon sun has about 2

// False if the prop has none. Its place is relative to the chunk, and its colour includes its
// power.
bool prop_light(const struct chunk *chunk, const struct prop *prop, struct spotlight *light);

// Appends a spotlight for each point of light that shows at night, long after what carries it has
// become too small to draw. One whose direction has no X or Z shines all round. Their brightest
// channel is 1.
void flares_list(const struct chunk *chunk, struct buffer *flares);
