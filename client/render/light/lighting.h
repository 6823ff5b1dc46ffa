// The light of one frame, worked out once for every back end: a few colours and directions, and
// tables of the sky and the haze. Positions are metres from the eye, and colours are linear.
#pragma once

#include "client/render/draw_list.h"

enum { CLOCK_SECONDS = 4096 }; // waves and clouds move in a cycle this long

enum { SKY_COLUMNS = 64, SKY_ROWS = 32, HAZE_RANGES = 32, HAZE_HEIGHTS = 16 };

// These lists also make the shaders' constants and uniforms.
// clang-format off
#define LIGHTING_CONSTANTS(CONSTANT)                                                               \
    CONSTANT(SUN_RADIUS, 0.018f)        /* radians */                                              \
    CONSTANT(MOON_RADIUS, 0.04f)                                                                   \
    CONSTANT(CLOUD_HEIGHT, 1700.0f)     /* above the eye, so that nobody flies through them */     \
    CONSTANT(CLOUD_DROOP, 0.09f)        /* their layer curves down, as it does round a planet */   \
    CONSTANT(CLOUD_EDGE, 0.5f)          /* the densities at which a cloud begins, */               \
    CONSTANT(CLOUD_CORE, 0.68f)         /* and hides all behind it */                              \
    CONSTANT(THIN_HAZE_SHARE, 0.85f)    /* of thin_haze in the thinnest; the rest is the sky's */  \
    CONSTANT(TOWER_METRES, 100.0f)      /* what is this high above its ground */                   \
    CONSTANT(TOWER_OVERREACH, 0.2f)     /* shows this share of the view distance farther */        \
    CONSTANT(HEADLIGHT_CONE, 0.88f)     /* as in struct spotlight */                               \
    CONSTANT(HEADLIGHT_REACH, 140.0f)                                                              \
    CONSTANT(GLOW_POWER, 5.0f)          /* of FINISH_GLOW at night, */                             \
    CONSTANT(LENS_POWER, 4.0f)          /* and of a lens that is alight */                         \
    CONSTANT(DARK_LENS, 0.12f)          /* what is left of the colour of one that is not */        \
    CONSTANT(PAINT_GLOSS, 0.25f)        /* how far cars and the ship count as glass */             \
    CONSTANT(LAMP_FADE_START, 0.6f)     /* the shares of GROUND_MAP_REACH between which lamps */   \
    CONSTANT(LAMP_FADE_END, 0.9f)       /* give way to street_glow */                              \
    CONSTANT(ABOVE_HAZE, 0.2f)          /* a direction's Y from which stars show in full */        \
    CONSTANT(SUN_POWER, 30.0f)          /* of its disc, over the halo */                           \
    CONSTANT(CLOUD_THICK, 0.8f)         /* the density at which a flat cloud is darkest, */        \
    CONSTANT(CLOUD_MOST_SHADE, 0.9f)    /* and its share of cloud_shade there */                   \
    CONSTANT(WISP_OPACITY, 0.16f)                                                                  \
    CONSTANT(TOWN_IN_GLASS, 0.35f)      /* of the sky's light, below the skyline, */               \
    CONSTANT(SKYLINE_LOW, -0.35f)       /* which lies between these Ys of a direction */           \
    CONSTANT(SKYLINE_HIGH, 0.1f)                                                                   \
    CONSTANT(STREET_CANYON, 16.0f)      /* metres up to which glass faces no open sky */           \
    CONSTANT(WALL_GLOW, 0.012f)         /* the share of street_glow on any wall, */                \
    CONSTANT(WALL_FOOT_GLOW, 0.1f)      /* what its foot gets more, */                             \
    CONSTANT(FAR_PROP_GLOW, 0.6f)       /* and the share under a far prop */                       \
    CONSTANT(LAMPLIT_METRES, 10.0f)     /* how high lamps light a prop */                          \
    CONSTANT(SHIP_NIGHT_LIGHT, 0.15f)                                                              \
    CONSTANT(STEEP_SHADE, 0.45f)        /* what a cliff of voxels hides from itself */             \
    CONSTANT(FLARE_CLEARANCE, 0.8f)     /* metres before its lamp, which would cut it */           \
    CONSTANT(CALM_METRES, 3000.0f)      /* where waves are too small to see */                     \
    CONSTANT(BEAM_WRAP, 0.15f)          /* what a surface gets that a beam only grazes */          \
    CONSTANT(FAR_STREET_ALBEDO, 0.55f)  /* the share of street_glow that a height grid shows */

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
    FIELD(vec3, shallows)                                                                          \
    FIELD(vec3, shaded_shallows)                                                                   \
    FIELD(vec3, street_glow)       /* what lamps give a street on average */                       \
    FIELD(vec3, headlight_at)                                                                      \
    FIELD(vec3, headlight_axis)                                                                    \
    FIELD(vec3, headlight_colour)  /* black while it is off */                                     \
    FIELD(vec3, focus)             /* the middle of the shadow cascades and the ground map */      \
    FIELD(vec2, view_centre)       /* from where view_distance counts */                           \
    FIELD(vec2, pattern_origin)    /* the eye's place in patterns that repeat, in metres, */       \
    FIELD(vec2, cloud_origin)      /* and in the clouds' picture, which spans PATTERN_METRES */    \
    FIELD(mat4, ambient_along)     /* an ambient cube: the light on what faces +X, +Y and +Z, */   \
    FIELD(mat4, ambient_against)   /* and the other ways */                                        \
    FIELD(mat4, star_axes)         /* they turn with the heavens */                                \
    FIELD(mat4, moon_axes)         /* right and down on its picture, and towards it */
// clang-format on

#define LIGHTING_CONSTANT(name, value) static const float name = value;
LIGHTING_CONSTANTS(LIGHTING_CONSTANT)

// Plain arrays, since cglm's mat4 is aligned differently on each vector path.
typedef float lighting_float, lighting_vec2[2], lighting_vec3[3], lighting_mat4[4][4];
#define LIGHTING_MEMBER(type, name) lighting_##type name;

// Along each axis of a table the entries lie at the squares of even steps from 0 to 1, which puts
// most where the light changes fastest. Starts zeroed.
struct lighting {
    LIGHTING_FIELDS(LIGHTING_MEMBER)
    bool has_headlight;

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
