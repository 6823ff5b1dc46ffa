// The uniform blocks that every shader sees, and their constants. Positions are metres from the
// pass's eye, and colours are linear light.
#pragma once

#include <cglm/cglm.h>

#include "client/render/gl/glsl.h"

enum {
    CLOCK_SECONDS = 4096, // waves and clouds move in a cycle this long
    HAZE_HEIGHT = 1100,   // metres in which haze thins to 1 / e
    CASCADES = 5,
    CASCADE_RATIO = 4,  // of each one's radius to the last's
    MIRROR_DIVISOR = 2, // of the picture's size
};

// Where the layers lie in a pixel of four words. An id takes two, the low one first.
enum { LAYER_DEPTH, LAYER_LABEL, LAYER_ID, LAYER_WORDS = 4 };

// clang-format off
#define PASS_UNIFORMS(FIELD)                                                                       \
    FIELD(mat4, to_clip)                                                                           \
    FIELD(mat4, to_ray)       /* from a place on the screen, -1 to 1, to the direction seen there */ \
    FIELD(ivec2, eye_fixed)                                                                        \
    FIELD(float, pixel_angle)                                                                      \
    FIELD(float, farthest_z)  /* in clip space */                                                  \
    FIELD(vec3, eye_rest)     /* what eye_fixed leaves over in X and Z, and the eye's height */    \
    FIELD(vec4, marking)      /* a colour laid over everything, and how strongly */

#define FRAME_UNIFORMS(FIELD)                                                                      \
    FIELD(vec3, to_sun)                                                                            \
    FIELD(float, night)            /* how far the lamps are on */                                  \
    FIELD(vec3, to_light)          /* the sun, or the moon once that has set */                    \
    FIELD(float, view_distance)                                                                    \
    FIELD(vec3, direct_light)                                                                      \
    FIELD(float, haze_density)                                                                     \
    FIELD(vec3, sky_light)                                                                         \
    FIELD(float, starlight)                                                                        \
    FIELD(vec3, ground_light)                                                                      \
    FIELD(float, seconds)                                                                          \
    FIELD(vec3, zenith)                                                                            \
    FIELD(float, submerged)                                                                        \
    FIELD(vec3, mid_sky)                                                                           \
    FIELD(float, fade_start)       /* the share of view_distance where the world begins to fade */ \
    FIELD(vec3, near_horizon)      /* on the sun's side */                                         \
    FIELD(vec3, far_horizon)                                                                       \
    FIELD(vec3, halo)                                                                              \
    FIELD(vec3, cloud_light)                                                                       \
    FIELD(vec3, cloud_shade)                                                                       \
    FIELD(vec3, to_moon)                                                                           \
    FIELD(vec3, headlight_at)                                                                      \
    FIELD(vec3, headlight_axis)                                                                    \
    FIELD(vec3, focus)             /* the middle of the shadow cascades and the ground map */      \
    FIELD(vec2, pattern_origin)    /* the eye's place in patterns that repeat */                   \
    FIELD(vec2, ground_map_origin) /* and on the ground map */                                     \
    FIELD(vec2, view_centre)       /* from where view_distance counts */                           \
    FIELD(mat4, to_stars)                                                                          \
    FIELD(mat4, to_light_space)                                                                    \
    FIELD(vec4, cascades[CASCADES]) /* the centre in light space, and 1 / radius */
// clang-format on

enum uniform_block { BLOCK_PASS, BLOCK_FRAME, BLOCKS };

// NOLINTBEGIN(clang-analyzer-optin.performance.Padding): std140 sets the layout
struct pass_uniforms {
    PASS_UNIFORMS(GLSL_MEMBER)
};

struct frame_uniforms {
    FRAME_UNIFORMS(GLSL_MEMBER)
};
// NOLINTEND(clang-analyzer-optin.performance.Padding)
