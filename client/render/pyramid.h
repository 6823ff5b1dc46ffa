// A square picture with all its mipmaps, the smallest first. Colours are the square root of linear
// light, which is as fine as sRGB in the dark and cheaper to undo.
#pragma once

#include <cglm/util.h>
#include <stdint.h>

struct texel {
    uint8_t rgba[4];
};

// Where the level that is `size` texels wide starts: those before it add up to under a third of it.
#define PYRAMID_START(size) ((size) * (size) / 3)
#define PYRAMID_TEXELS(size) (PYRAMID_START(size) + (size) * (size))

static inline uint8_t unit_byte(float value) {
    return (uint8_t)(glm_clamp_zo(value) * 255 + 0.5f);
}

static inline uint8_t light_byte(float linear) {
    return unit_byte(sqrtf(linear));
}

// Fills the smaller levels from the one of `size`. The first `light_channels` hold colour.
void pyramid_complete(struct texel *pyramid, int size, int light_channels);
