// The formulas and constants that both back ends use. The CPU compiles them for its lanes, and
// shaders are given their text.
//
// So they keep to what the two languages share: arithmetic, and a few functions that cpu/floats.h
// and shaders/frame.glsl each have. An argument may be evaluated twice.
#pragma once

#include "client/render/light/lighting.h"
#include "client/render/light/rooms.h"
#include "client/render/scene/grid_paint.h"
#include "client/render/scene/land.h"
#include "common/shapes.h"

// clang-format off
#define MIX(from, to, share) ((from) + ((to) - (from)) * (share))
#define FIFTH_POWER(value) (square(square(value)) * (value))
#define SMOOTH(share) (square(share) * (3.0f - 2.0f * (share)))

// From linear light to what a display shows: a filmic curve, a square root, then a parabola that
// brings that close to sRGB's curve. Unlike the sky this is no table, since three look-ups a pixel
// slow a software driver by a seventh.
#define TONE_CURVE(light) \
    ((light) * ((light) + TONE_TOE) / ((light) * (TONE_WHITE * (light) + TONE_KNEE) + TONE_GREY))
#define ROOT_TO_SRGB(root) ((root) * (1.0f + SRGB_BEND - SRGB_BEND * (root)))

#define TONE_FORMULAS(CONSTANT, FORMULA)                                                           \
    CONSTANT(TONE_TOE, 0.17f) CONSTANT(TONE_KNEE, 0.25f) CONSTANT(TONE_GREY, 0.21f)                \
    CONSTANT(TONE_WHITE, 0.985f) CONSTANT(SRGB_BEND, 0.138f)                                       \
    FORMULA(TONE_CURVE(light)) FORMULA(ROOT_TO_SRGB(root))

// What texels hold, from their channels of 0 to 1: see pyramid.h, scene/grid_paint.h and
// scene/occlusion.h.
#define TEXEL_LIGHT(channel) square(channel)
#define SIGNED_VALUE(channel) (2.0f * (channel) - 2.0f * to_float(SIGNED_BYTE_ZERO) / 255.0f)
#define NORMAL_Y(x, z) root(above_zero(1.0f - square(x) - square(z)))
#define WATER_DEPTH(value) (square(value) * to_float(DEEPEST_WATER))
#define WETNESS(value) ramp(DRY_SHORE, WET_SHORE, value)
#define FACE_INDEX(column, row, width) ((row) * (width) + (column))
#define BETWEEN_CORNERS(corners, x, y) \
    MIX(MIX((corners)[0], (corners)[1], x), MIX((corners)[2], (corners)[3], x), y)

#define TEXEL_FORMULAS(CONSTANT, FORMULA)                                                          \
    CONSTANT(SHALLOWEST_WATER, 0.5f) /* metres, on a height grid */                                \
    CONSTANT(DRY_SHORE, -0.04f) CONSTANT(WET_SHORE, 0.06f)                                         \
    FORMULA(TEXEL_LIGHT(channel)) FORMULA(SIGNED_VALUE(channel)) FORMULA(NORMAL_Y(x, z))           \
    FORMULA(WATER_DEPTH(value)) FORMULA(WETNESS(value))                                            \
    FORMULA(FACE_INDEX(column, row, width)) FORMULA(BETWEEN_CORNERS(corners, x, y))

// Places in the lighting's tables, whose entries lie at whole numbers. They may lie past the last.
#define TABLE_ENTRY(share, entries) (root(above_zero(share)) * to_float((entries) - 1))
#define SKY_COLUMN(sun_cosine) TABLE_ENTRY(0.5f - 0.5f * (sun_cosine), SKY_COLUMNS)
#define SKY_ROW(y) TABLE_ENTRY(y, SKY_ROWS)
#define HAZE_COLUMN(range, reach) TABLE_ENTRY((range) * (1.0f / (reach)), HAZE_RANGES)
#define HAZE_ROW(height) TABLE_ENTRY((height) * (1.0f / to_float(WORLD_TOP)), HAZE_HEIGHTS)

// The world fades away where the view ends, which is farther for what stands out of it.
#define STANDS_OUT(height) ramp(0.0f, TOWER_METRES, height)
#define FADED(metres, stands_out, start, end) \
    ramp(start, 1.0f, (metres) * (1.0f / (end)) - TOWER_OVERREACH * (stands_out))
#define CLARITY(hidden, faded) ((1.0f - (hidden)) * (1.0f - SMOOTH(faded)))
#define THIN_HAZE_SHARE(clarity, in_water) \
    ((clarity) * (MOST_THIN_HAZE * (1.0f - (in_water))) + (in_water))

#define AIR_FORMULAS(CONSTANT, FORMULA)                                                            \
    CONSTANT(TOWER_METRES, 100.0f)   /* what is this high above its ground */                      \
    CONSTANT(TOWER_OVERREACH, 0.2f)  /* shows this share of the view distance farther */           \
    CONSTANT(MOST_THIN_HAZE, 0.85f)  /* the rest of the haze's colour is the sky's */              \
    FORMULA(SKY_COLUMN(sun_cosine)) FORMULA(SKY_ROW(y))                                            \
    FORMULA(HAZE_COLUMN(range, reach)) FORMULA(HAZE_ROW(height)) FORMULA(STANDS_OUT(height))       \
    FORMULA(FADED(metres, stands_out, start, end)) FORMULA(CLARITY(hidden, faded))                 \
    FORMULA(THIN_HAZE_SHARE(clarity, in_water))

// The heavens, where `y` is a direction's.
#define SUN_SHOWN(y) ramp(SUN_SET, SUN_RISEN, y)
#define SKY_SHOWN(y) ramp(0.0f, ABOVE_HAZE, y)
#define MOON_PLACE(radians) ((radians) * (0.5f / MOON_RADIUS) + 0.5f)

#define SKY_FORMULAS(CONSTANT, FORMULA)                                                            \
    CONSTANT(SUN_RADIUS, 0.018f) CONSTANT(MOON_RADIUS, 0.04f) /* radians */                        \
    CONSTANT(SUN_POWER, 30.0f)       /* of its disc, over the halo */                              \
    CONSTANT(SUN_SET, -0.005f) CONSTANT(SUN_RISEN, 0.02f) CONSTANT(ABOVE_HAZE, 0.2f)               \
    FORMULA(SUN_SHOWN(y)) FORMULA(SKY_SHOWN(y)) FORMULA(MOON_PLACE(radians))

// Clouds. A level that lies `rise` above the eye curves as it would round a planet, to meet the
// horizon at `reach`. Its range is 0 for a sight that leads away from it. Low quality draws one
// such level, and mist while the eye is near that.
enum { CLOUD_HEAPS, CLOUD_WISPS }; // channels of their picture
#define CLOUD_RANGE(y, rise, reach) \
    (above_zero((y) * (rise)) / (square(y) + above_zero((y) * (rise)) * (1.0f / (reach)) + NO_SLOPE))
#define CLOUD_PLACE(origin, metres) ((origin) + (metres) * (1.0f / to_float(CLOUD_METRES)))
#define CLOUDS_SHOWN(range, reach) square(SMOOTH(ramp(reach, CLOUDS_CLEAR * (reach), range)))
#define CLOUD_COVER(density) SMOOTH(ramp(CLOUD_EDGE, CLOUD_CORE, density))
#define FLAT_CLOUD_SHOWN(range, reach) (CLOUDS_SHOWN(range, reach) * ramp(0.0f, MIST_METRES, range))
#define FLAT_CLOUD_SHADE(density) (CLOUD_MOST_SHADE * ramp(CLOUD_THIN, CLOUD_THICK, density))
#define CLOUD_TOP_SHADE(density, sunward) \
    saturate(TOP_SHADE + TOP_RELIEF * ((sunward) - (density)))
#define MIST_COVER(density, rise) \
    (CLOUD_COVER(density) * SMOOTH(above_zero(1.0f - square((rise) * (2.0f / MIST_METRES)))))
#define WISP_COVER(density, height) \
    (WISP_OPACITY * square(ramp(WISP_EDGE, 1.0f, density)) * ramp(to_float(CLOUD_BASE), 0.0f, height))

#define CLOUD_FORMULAS(CONSTANT, FORMULA)                                                          \
    CONSTANT(NO_SLOPE, 1e-12f) CONSTANT(CLOUDS_CLEAR, 0.2f) /* of the reach */                     \
    CONSTANT(CLOUD_EDGE, 0.5f) CONSTANT(CLOUD_CORE, 0.68f)                                         \
    CONSTANT(CLOUD_THIN, 0.54f) CONSTANT(CLOUD_THICK, 0.8f) CONSTANT(CLOUD_MOST_SHADE, 0.9f)       \
    CONSTANT(SUNWARD_METRES, 160.0f) /* what lies this far towards the light shades a top */       \
    CONSTANT(TOP_SHADE, 0.4f) CONSTANT(TOP_RELIEF, 5.0f)                                           \
    CONSTANT(MIST_METRES, 500.0f) CONSTANT(MIST_SHADE, 0.5f)                                       \
    CONSTANT(WISP_EDGE, 0.45f) CONSTANT(WISP_OPACITY, 0.16f)                                       \
    FORMULA(CLOUD_RANGE(y, rise, reach)) FORMULA(CLOUD_PLACE(origin, metres))                      \
    FORMULA(CLOUDS_SHOWN(range, reach)) FORMULA(CLOUD_COVER(density))                              \
    FORMULA(FLAT_CLOUD_SHOWN(range, reach)) FORMULA(FLAT_CLOUD_SHADE(density))                     \
    FORMULA(CLOUD_TOP_SHADE(density, sunward)) FORMULA(MIST_COVER(density, rise))                  \
    FORMULA(WISP_COVER(density, height))

// Daylight on surfaces, where `y` is the normal's. A slope is steps of voxels, which shade each
// other. They are lit ever more as their hillside is while they shrink on the screen.
#define AMBIENT_SHARE(cosine) square(above_zero(cosine))
#define SLOPE_OPENNESS(y) MIX(CLIFF_OPENNESS, 1.0f, y)
#define STEP_BLUR(pixel_metres) (MOST_BLUR * ramp(SHARP_STEP, BLURRED_STEP, pixel_metres))

// What glass and water mirror, where `y` is the mirrored direction's.
#define FRESNEL(head_on, cosine) MIX(head_on, 1.0f, FIFTH_POWER(saturate(1.0f - (cosine))))
#define SKY_IN_GLASS(y) MIX(TOWN_IN_GLASS, 1.0f, ramp(SKYLINE_LOW, SKYLINE_HIGH, y))
#define ABOVE_CANYON(height) ramp(CANYON_FLOOR, CANYON_RIM, height)
#define CALMNESS(range) ramp(0.0f, CALM_METRES, range)

#define SURFACE_FORMULAS(CONSTANT, FORMULA)                                                        \
    CONSTANT(CLIFF_OPENNESS, 0.55f)                                                                \
    CONSTANT(SHARP_STEP, 0.04f) CONSTANT(BLURRED_STEP, 0.3f) CONSTANT(MOST_BLUR, 0.96f)            \
    CONSTANT(GLASS_MIRRORS, 0.85f) CONSTANT(WATER_MIRRORS, 0.9f) CONSTANT(WATER_HEAD_ON, 0.04f)    \
    CONSTANT(TOWN_IN_GLASS, 0.35f)   /* of the sky's light, below the skyline */                   \
    CONSTANT(SKYLINE_LOW, -0.35f) CONSTANT(SKYLINE_HIGH, 0.1f)                                     \
    CONSTANT(CANYON_FLOOR, 3.0f) CONSTANT(CANYON_RIM, 16.0f) /* where glass faces open sky */      \
    CONSTANT(CALM_METRES, 3000.0f)   /* where waves are too small to see */                        \
    FORMULA(AMBIENT_SHARE(cosine)) FORMULA(SLOPE_OPENNESS(y))                                      \
    FORMULA(STEP_BLUR(pixel_metres)) FORMULA(FRESNEL(head_on, cosine))                             \
    FORMULA(SKY_IN_GLASS(y)) FORMULA(ABOVE_CANYON(height)) FORMULA(CALMNESS(range))

// Lamplight. Towards the ground map's edge lamps give way to street_glow, of which height grids and
// walls have a share too. Windows too small to tell apart look brighter than their mean.
#define BEAM_INCIDENCE(cosine) saturate(BEAM_WRAP - (1.0f - BEAM_WRAP) * (cosine))
#define ALONG_STREAK(offset, line) saturate(dot(offset, line) / (dot(line, line) + SHORTEST_STREAK))
#define STREAK_STRENGTH(aside, reach) SMOOTH(ramp(reach, 0.0f, aside))
#define BEYOND_LAMPS(metres) \
    ramp(LAMPS_FADE * to_float(GROUND_MAP_REACH), LAMPS_END * to_float(GROUND_MAP_REACH), metres)
#define GLOW_ON_GRID(channel) (FAR_STREET_ALBEDO * TEXEL_LIGHT(channel))
#define GLOW_ON_BUILDING(height, y)                                                                \
    ((WALL_GLOW + FOOT_GLOW / (1.0f + square((height) * (1.0f / FOOT_GLOW_METRES)))) *             \
     MIX(1.0f, ROOF_GLOW_SHARE, y))
#define WINDOW_PLACE(window, windows, first) ((window) * (1.0f / (windows)) + (first))
#define THROUGH_WINDOW(green) (BLACK_WINDOW + WINDOW_GAIN * (green))
#define WINDOW_GLARE(range) (1.0f + ramp(GLARE_NEAR, GLARE_FAR, range))

#define LAMP_FORMULAS(CONSTANT, FORMULA)                                                           \
    CONSTANT(HEADLIGHT_CONE, 0.88f) CONSTANT(HEADLIGHT_REACH, 140.0f) /* as in struct spotlight */ \
    CONSTANT(BEAM_WRAP, 0.15f)       /* what a surface gets that a beam only grazes */             \
    CONSTANT(SHORTEST_STREAK, 1e-6f) CONSTANT(LAMPS_FADE, 0.6f) CONSTANT(LAMPS_END, 0.9f)          \
    CONSTANT(FAR_STREET_ALBEDO, 0.55f) CONSTANT(WALL_GLOW, 0.012f) CONSTANT(FOOT_GLOW, 0.1f)       \
    CONSTANT(FOOT_GLOW_METRES, 10.0f) CONSTANT(ROOF_GLOW_SHARE, 0.2f)                              \
    CONSTANT(BLACK_WINDOW, 0.35f) CONSTANT(WINDOW_GAIN, 5.0f)                                      \
    CONSTANT(GLARE_NEAR, 800.0f) CONSTANT(GLARE_FAR, 5000.0f)                                      \
    FORMULA(BEAM_INCIDENCE(cosine)) FORMULA(ALONG_STREAK(offset, line))                            \
    FORMULA(STREAK_STRENGTH(aside, reach)) FORMULA(BEYOND_LAMPS(metres))                           \
    FORMULA(GLOW_ON_GRID(channel)) FORMULA(GLOW_ON_BUILDING(height, y))                            \
    FORMULA(WINDOW_PLACE(window, windows, first))                                                  \
    FORMULA(THROUGH_WINDOW(green)) FORMULA(WINDOW_GLARE(range))

// Flares, whose `aim` has no X or Z if they shine all round. Each stands a little before its lamp,
// which would cut it otherwise. `away` is the square of a share of the radius.
#define FLARE_RADIUS(pixel_metres) (FLARE_METRES + FLARE_PIXELS * (pixel_metres))
#define FLARE_NEARER(range) \
    (1.0f - 0.5f * saturate(2.0f * (FLARE_CLEARANCE / (range) + FLARE_LEAD)))
#define FLARE_FACING(aim, at, range)                                                               \
    saturate(one_if(square((aim).x) + square((aim).z) == 0.0f) -                                   \
             2.0f * ((aim).x * (at).x + (aim).z * (at).z) / (range))
#define FLARE_POWER(radius, range) \
    (FLARE_PEAK * (1.0f + 1.0f / (radius)) / (1.0f + square((range) * (1.0f / FLARE_HALVING))))
#define FLARE_PROFILE(away) (square(above_zero(1.0f - (away))) / (1.0f + FLARE_SHARPNESS * (away)))

#define FLARE_FORMULAS(CONSTANT, FORMULA)                                                          \
    CONSTANT(FLARE_METRES, 0.9f) CONSTANT(FLARE_PIXELS, 1.6f)                                      \
    CONSTANT(FLARE_CLEARANCE, 0.8f) CONSTANT(FLARE_LEAD, 0.002f) /* metres, and of the range */    \
    CONSTANT(FLARE_PEAK, 0.65f) CONSTANT(FLARE_HALVING, 2500.0f) CONSTANT(FLARE_SHARPNESS, 6.0f)   \
    FORMULA(FLARE_RADIUS(pixel_metres)) FORMULA(FLARE_NEARER(range))                               \
    FORMULA(FLARE_FACING(aim, at, range)) FORMULA(FLARE_POWER(radius, range))                      \
    FORMULA(FLARE_PROFILE(away))

// Models, where `height` counts from the foot and `lens` is the finish that is alight. Lamps light
// what stands on the street, up to their own height, and not what is aloft.
#define MODEL_OPENNESS(height) MIX(FOOT_OPENNESS, 1.0f, saturate(height))
#define MODEL_GLOSS(aloft, label) ((label) == LABEL_CAR || (aloft) ? PAINT_GLOSS : 0.0f)
#define IS_ON_STREET(aloft, label) ((label) != LABEL_ROOF_FITTING && !(aloft))
#define MODEL_GLOW(percent, night) (0.01f * (percent) * (night))
#define LAMPS_ON_MODEL(height, y) \
    (MIX(LAMPS_ON_SIDES, LAMPS_ON_TOPS, y) * ramp(UNLIT_METRES, LAMPLIT_METRES, height))
#define LAMPS_ON_WORKS(y) MIX(LAMPS_ON_SIDES, 1.0f, above_zero(y))
#define FINISH_LIGHT(finish, lens, night)                                                          \
    (one_if((finish) == FINISH_GLOW) * (GLOW_POWER * (night)) +                                    \
     one_if((finish) == (lens)) * LENS_POWER)
#define FINISH_SHADE(finish, lens) \
    MIX(1.0f, DARK_LENS, one_if((finish) >= FINISH_RED) - one_if((finish) == (lens)))

#define MODEL_FORMULAS(CONSTANT, FORMULA)                                                          \
    CONSTANT(FOOT_OPENNESS, 0.7f)                                                                  \
    CONSTANT(PAINT_GLOSS, 0.25f)     /* how far paint counts as glass, */                          \
    CONSTANT(MODEL_HEAD_ON, 0.14f)   /* and what both mirror when seen squarely */                 \
    CONSTANT(FAR_PROP_GLOW, 0.6f)    /* the share of street_glow beyond the lamps */               \
    CONSTANT(LAMPS_ON_SIDES, 0.5f) CONSTANT(LAMPS_ON_TOPS, 0.75f)                                  \
    CONSTANT(LAMPLIT_METRES, 2.0f) CONSTANT(UNLIT_METRES, 10.0f)                                   \
    CONSTANT(GLOW_POWER, 5.0f) CONSTANT(LENS_POWER, 4.0f) CONSTANT(DARK_LENS, 0.12f)               \
    FORMULA(MODEL_OPENNESS(height)) FORMULA(MODEL_GLOSS(aloft, label))                             \
    FORMULA(IS_ON_STREET(aloft, label)) FORMULA(MODEL_GLOW(percent, night))                        \
    FORMULA(LAMPS_ON_MODEL(height, y)) FORMULA(FINISH_LIGHT(finish, lens, night))                  \
    CONSTANT(WORKS_GLOW, 3.0f) FORMULA(LAMPS_ON_WORKS(y))                                          \
    FORMULA(FINISH_SHADE(finish, lens))

// Each list has the constants of the formulas above it, and a call of each that shaders make.
#define SHARED_FORMULAS(CONSTANT, FORMULA)                                                         \
    CLOUD_FORMULAS(CONSTANT, FORMULA)                                                              \
    TONE_FORMULAS(CONSTANT, FORMULA) TEXEL_FORMULAS(CONSTANT, FORMULA)                             \
    AIR_FORMULAS(CONSTANT, FORMULA) SKY_FORMULAS(CONSTANT, FORMULA)                                \
    SURFACE_FORMULAS(CONSTANT, FORMULA) LAMP_FORMULAS(CONSTANT, FORMULA)                           \
    FLARE_FORMULAS(CONSTANT, FORMULA) MODEL_FORMULAS(CONSTANT, FORMULA) ROOM_FORMULAS(CONSTANT, FORMULA)
// clang-format on

#define C_CONSTANT(name, value) static const float name = value;
#define NO_FORMULA(call)
SHARED_FORMULAS(C_CONSTANT, NO_FORMULA)
