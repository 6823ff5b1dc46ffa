// The uniform blocks that every shader sees, and their constants. Positions are metres from the
// pass's eye, and colours are linear light.
#pragma once

#include <cglm/cglm.h>

#include "client/render/gl/glsl.h"
#include "client/render/light/lighting.h"

enum {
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
    LIGHTING_FIELDS(FIELD)                                                                         \
    FIELD(vec2, ground_map_origin) /* the eye's place on it */                                     \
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
