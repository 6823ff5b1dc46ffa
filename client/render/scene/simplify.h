// Far buildings, with less than their whole shape.
#pragma once

#include "common/shapes.h"

// What is lost is about a pixel in high quality, and a few in low.
void shape_building_for_level(struct key key, struct building building, bool high,
                              struct polygon_sink sink);
