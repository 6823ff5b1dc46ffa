// From linear light to what a display shows: a filmic curve, a square root, then a parabola that
// brings that close to sRGB's curve.
//
// The macros serve floats, vectors of them and GLSL, which is given their text. Unlike the sky this
// is no table, since three look-ups a pixel slow a software driver by a seventh.
#pragma once

#define TONE_CURVE(light) \
    ((light) * ((light) + TONE_TOE) / ((light) * (TONE_WHITE * (light) + TONE_KNEE) + TONE_GREY))
#define ROOT_TO_SRGB(root) ((root) * (1.0f + SRGB_BEND - SRGB_BEND * (root)))

#define TONE_CONSTANTS(CONSTANT) \
    CONSTANT(TONE_TOE, 0.17f)    \
    CONSTANT(TONE_KNEE, 0.25f)   \
    CONSTANT(TONE_GREY, 0.21f)   \
    CONSTANT(TONE_WHITE, 0.985f) \
    CONSTANT(SRGB_BEND, 0.138f)

#define TONE_CONSTANT(name, value) static const float name = value;
TONE_CONSTANTS(TONE_CONSTANT)
