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

enum { GROUND_MAP_REACH = 768 }; // metres from the splats' centre, along X and Z

// Those around a camera's focus, from a centre that follows it in steps. Starts zeroed.
struct ground_splats {
    struct buffer list; // of splat
    struct draw_list chunks;
    uint64_t signature; // of the chunks
    double centre[3];
};

// For a camera's draw list. Returns whether the list has been made anew.
bool ground_splats_update(struct ground_splats *splats, const struct render_scene *scene,
                          const struct draw_list *seen);
void ground_splats_free(struct ground_splats *splats);

// That camera's X and Z from the centre.
void ground_splats_eye(const struct draw_list *seen, vec2 eye);
