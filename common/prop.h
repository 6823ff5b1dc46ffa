// Instances of models, as a chunk lists them.
#pragma once

#include "common/units.h"

enum { MAX_PROPS = 4096, MAX_LAWNS = 128, MAX_LAWN_AREA = 1 << 14 }; // in a chunk; square metres
enum { PAINT_COLOURS = 16, PROP_UNIT_SCALE = 64 };
enum { PROP_YAW_FRACTIONS = 8, PROP_SLOPE_UNIT = 128 };
enum { SIGNAL_RED, SIGNAL_AMBER, SIGNAL_GREEN, SIGNAL_COLOURS };

// An instance of a model.
struct prop {
    int32_t x, y, z; // fine
    uint16_t model;
    uint8_t yaw;          // 256ths of a turn
    uint8_t scale;        // PROP_UNIT_SCALE is the model's own size
    uint8_t paint;        // below PAINT_COLOURS; of a signal, the colour that it shows
    uint8_t yaw_fraction; // PROP_YAW_FRACTIONS of these make one step of `yaw`
    int8_t pitch, roll;   // it rises so many PROP_SLOPE_UNITs towards its front, and its right
};

// A rectangle of level ground, inside the chunk, that is strewn with MODEL_GRASS. Metres.
struct lawn {
    int16_t y;
    uint8_t x, z, width, depth;
};
