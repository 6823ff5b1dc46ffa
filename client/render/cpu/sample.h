// Samples the pictures of textures.h, a place to a lane.
#pragma once

#include "client/render/cpu/gather.h"
#include "client/render/cpu/textures.h"
#include "client/render/light/formulas.h"

// From 0 to 1.
INLINE floats channel(lanes texels, int index) {
    return to_floats(byte_of(texels, index)) * (1.0f / UINT8_MAX);
}

// In linear light.
INLINE struct floats3 texel_colour(lanes texels) {
    return (struct floats3){TEXEL_LIGHT(channel(texels, 0)), TEXEL_LIGHT(channel(texels, 1)),
                            TEXEL_LIGHT(channel(texels, 2))};
}

// A place along one axis of a picture, which repeats at whole numbers.
struct texture_coordinate {
    floats at, per_pixel;
};

// The size of the level on which a pixel spans about one texel.
INLINE floats level_size(int full_size, floats per_pixel) {
    const float most_texels_per_pixel = 1.2f;
    const int32_t exponent_bits = 0x7f800000;
    floats rounded_down = (floats)((lanes)(most_texels_per_pixel / per_pixel) & exponent_bits);
    return clamp_floats(rounded_down, 1, (float)full_size);
}

// PYRAMID_START, without the division: a third of a power of four is every other bit below it.
INLINE lanes pyramid_start(lanes size) {
    return (size * size - 1) & 0x55555555;
}

// The nearest texel.
INLINE lanes sample_ripmap(const struct ripmaps *maps, lanes index, struct texture_coordinate u,
                           struct texture_coordinate v) {
    floats across = level_size(maps->size, u.per_pixel), down = level_size(maps->size, v.per_pixel);
    lanes width = to_ints(across), height = to_ints(down);
    lanes column = floor_to_ints(u.at * across) & (width - 1),
          row = floor_to_ints(v.at * down) & (height - 1);
    return gather(maps->texels, index * RIPMAP_TEXELS(maps->size) +
                                    RIPMAP_START(maps->size, width, height) + row * width + column);
}

// From 0 to 1, within cells that are each four bytes as in struct corner_values.
INLINE floats between_corners(lanes cells, floats x, floats y) {
    floats corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = to_floats(byte_of(cells, i));
    return BETWEEN_CORNERS(corners, x, y) * (1.0f / UINT8_MAX);
}

INLINE floats sample_noise(const struct noise_map *map, floats u, floats v, floats per_pixel) {
    floats side = level_size(map->size, per_pixel), x = u * side - 0.5f, y = v * side - 0.5f;
    lanes size = to_ints(side), column = floor_to_ints(x), row = floor_to_ints(y);
    lanes cells =
        gather(map->cells, pyramid_start(size) + (row & (size - 1)) * size + (column & (size - 1)));
    return between_corners(cells, x - to_floats(column), y - to_floats(row));
}

// All four bytes at once.
INLINE lanes lerp_texels(lanes from, lanes to, floats share) {
    const int32_t even = 0x00ff00ff, half = 0x00800080, whole = 256;
    lanes weight = to_ints(share * (float)whole);
    lanes low = (from & even) * (whole - weight) + (to & even) * weight + half,
          high = (from >> 8 & even) * (whole - weight) + (to >> 8 & even) * weight + half;
    return (low >> 8 & even) | (high & ~even);
}

// Where a place lies between one entry of a table and the next.
struct interval {
    lanes first;
    floats share;
};

// Entries lie at whole numbers, and what is outside them takes the nearest.
INLINE struct interval interval_at(floats place, lanes entries) {
    place = minimum(maximum(place, splat(0)), to_floats(entries - 1));
    lanes first = lesser(to_ints(place), entries - 2);
    return (struct interval){first, place - to_floats(first)};
}
