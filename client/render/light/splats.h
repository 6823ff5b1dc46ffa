// The light that lamps, signals, spotlights and shop windows shed on the ground, and the shade at
// the foot of things, as patches seen from above.
#pragma once

#include "client/render/draw_list.h"

enum { NO_CONE = -2 };

// A spotlight is at source.xyz, with Y from the ground, and shines along aim.xyz. Its reach is
// source.w and its cone aim.w. With NO_CONE it is a streak along the line from source.xz to aim.xz
// instead, which fades out at source.w from that.
struct splat {
    vec4 area; // least and most X and Z
    vec4 source, aim;
    vec4 colour; // light, and in alpha shade
};

// Appends those of one chunk, relative to its view's origin.
void splats_list(const struct chunk_draw *draw, struct buffer *splats);
