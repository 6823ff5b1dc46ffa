// The light of one frame, worked out once for every back end: a few colours and directions, and
// tables of the sky and the haze. Positions are metres from the eye, and colours are linear.
#pragma once

#include "client/render/draw_list.h"

enum { CLOCK_SECONDS = 4096 }; // waves and clouds move in a cycle this long

// Clouds lie between two heights, and low quality draws them flat at a third.
enum { CLOUD_BASE = 2500, CLOUD_FLAT = 2750, CLOUD_TOP = 3200 };
enum { CLOUD_METRES = 24576 }; // the width of their picture

enum { SKY_COLUMNS = 64, SKY_ROWS = 32, HAZE_RANGES = 32, HAZE_HEIGHTS = 16 };

// This list also makes the shaders' uniforms.
// clang-format off
#define LIGHTING_FIELDS(FIELD)                                                                     \
    FIELD(vec3, to_sun)                                                                            \
    FIELD(float, night)            /* how far the lamps are on */                                  \
    FIELD(vec3, to_light)          /* the sun, or the moon once that has set */                    \
    FIELD(float, starlight)                                                                        \
    FIELD(vec3, direct_light)                                                                      \
    FIELD(float, seconds)          /* below CLOCK_SECONDS */                                       \
    FIELD(vec3, halo)              /* the colour of the sun and the sky around it */               \
    FIELD(float, submerged)        /* 1 with the eye under water, or 0 */                          \
    FIELD(vec3, thin_haze)         /* which is bluer than the horizon */                           \
    FIELD(float, haze_reach)       /* the metres that its table spans */                           \
    FIELD(vec3, cloud_light)                                                                       \
    FIELD(float, view_distance)                                                                    \
    FIELD(vec3, cloud_shade)                                                                       \
    FIELD(float, fade_start)       /* the share of view_distance where the world begins to fade */ \
    FIELD(vec3, deep_water)                                                                        \
    FIELD(float, cloud_reach)      /* where their layer meets the horizon */                       \
    FIELD(vec3, shallows)                                                                          \
    FIELD(float, cloud_thinning)   /* what their density loses */                                  \
    FIELD(vec3, shaded_shallows)                                                                   \
    FIELD(vec3, street_glow)       /* what lamps give a street on average */                       \
    FIELD(vec3, headlight_at)                                                                      \
    FIELD(vec3, headlight_axis)                                                                    \
    FIELD(vec3, headlight_colour)  /* black while it is off */                                     \
    FIELD(vec3, focus)             /* the middle of the shadow cascades and the ground map */      \
    FIELD(vec2, view_centre)       /* from where view_distance counts */                           \
    FIELD(vec2, pattern_origin)    /* the eye's place in patterns that repeat, in metres, */       \
    FIELD(vec2, cloud_origin)      /* and in the clouds' picture, as a share of its width */       \
    FIELD(mat4, ambient_along)     /* an ambient cube: the light on what faces +X, +Y and +Z, */   \
    FIELD(mat4, ambient_against)   /* and the other ways */                                        \
    FIELD(mat4, star_axes)         /* they turn with the heavens */                                \
    FIELD(mat4, moon_axes)         /* right and down on its picture, and towards it */
// clang-format on

// Plain arrays, since cglm's mat4 is aligned differently on each vector path.
typedef float lighting_float, lighting_vec2[2], lighting_vec3[3], lighting_mat4[4][4];
#define LIGHTING_MEMBER(type, name) lighting_##type name;

// Along each axis of a table the entries lie at the squares of even steps from 0 to 1, which puts
// most where the light changes fastest. Starts zeroed.
struct lighting {
    LIGHTING_FIELDS(LIGHTING_MEMBER)
    bool has_headlight;
    bool clouds_hide_land; // the eye is among or above them; otherwise they are part of the sky

    // The clear sky, by a direction's Y and by (1 - its cosine with the sun) / 2.
    vec4 sky[SKY_ROWS][SKY_COLUMNS];

    // How much of a point the air hides, by its height over WORLD_TOP and its range over
    // haze_reach.
    float haze[HAZE_HEIGHTS][HAZE_RANGES];

    // What the tables were last made for.
    float sky_hour, haze_density, haze_eye_height;
};

enum { SKY_CHANGED = 1, HAZE_CHANGED = 2 };

// For a camera's draw list. Returns a bit for each table that has changed.
unsigned lighting_update(struct lighting *lighting, const struct render_scene *scene,
                         const struct draw_list *list);
