// A user's picture of heights. Within its area the land is exactly that, at every level, and
// outside it the picture's edge gives way to generated land.
#pragma once

#include "common/error.h"
#include "server/world/land/relief.h"

// Whether the area is in order, and no chunk of it could be too rugged to send.
bool heightmap_check(const struct heightmap *map, struct error *error);

// Sets the points' `laid` and `laid_share`. False if it has no share of any.
bool heightmap_lay_points(const struct heightmap *map, struct points *points);

// Replaces the heights within the area, which the points were too far apart to give.
void heightmap_lay_ground(const struct heightmap *map, struct ground *ground);
