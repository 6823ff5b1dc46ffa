// The splats of lamplight and shade around the eye, painted into one picture from above. However
// many lamps there are, a pixel reads it once.
#pragma once

#include "client/render/light/splats.h"
#include "client/render/pyramid.h"
#include "common/vector_path.h"

enum { LAMP_MAP_SIDE = 512 };

// Starts zeroed.
struct lamp_map {
    struct ground_splats splats;
    vec2 eye; // from their centre

    // The square root of the light, and in alpha the shade. The last row is only ever overread.
    struct texel texels[LAMP_MAP_SIDE + 1][LAMP_MAP_SIDE];
    float sums[4][LAMP_MAP_SIDE][LAMP_MAP_SIDE]; // by channel, while it is painted
};

// Brings the texels in line with the splats, of which there are some.
typedef void lamp_map_kernel(struct lamp_map *map);
VECTOR_DECLARE(lamp_map_kernel, lamp_map_paint);
