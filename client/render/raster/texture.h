// Reads pyramids as OpenGL does in low quality: from the nearest mipmap.
#pragma once

#include "client/render/raster/spot.h"

// From 0 to 1.
INLINE reals channel(lanes texels, int index) {
    return real(field(texels, 8 * index, 8)) * (1.0f / UINT8_MAX);
}

INLINE struct triple channels(lanes texels) {
    return (struct triple){channel(texels, 0), channel(texels, 1), channel(texels, 2)};
}

INLINE struct triple decoded(lanes texels) {
    return times(channels(texels), channels(texels));
}

// For the square of how many texels a pixel spans.
INLINE lanes mipmap_level(reals span_squared, int last_level) {
    lanes exponent = ((lanes)span_squared >> 23) - 127;
    return clamp((exponent + 1) >> 1, 0, last_level);
}

// The square of how far a step of one pixel slides along a plane, over that of the depth.
INLINE reals slide_squared(const struct lens *lens, struct triple at, struct triple normal) {
    reals longest = {0}, per_facing = 1 / dot(at, normal);
    for (int axis = 0; axis < 2; axis++) {
        struct triple turn = everywhere(lens->to_ray[axis]);
        struct triple slide = minus(turn, scaled(at, dot(turn, normal) * per_facing));
        longest = most(dot(slide, slide), longest);
    }
    return longest;
}

// The index of the nearest texel. The texture repeats at whole numbers, which `span` counts too.
INLINE lanes material_texel(const struct sitting *sitting, lanes material, reals u, reals v,
                            reals span_squared) {
    int whole = sitting->material_size;
    lanes size = all(whole) >>
                 mipmap_level(span_squared * (float)(whole * whole), 31 - __builtin_clz(whole));
    reals side = real(size);
    lanes column = truncated(within(fraction(u) * side, every(0), side - 1)),
          row = truncated(within(fraction(v) * side, every(0), side - 1));
    return material * PYRAMID_TEXELS(whole) + PYRAMID_START(size) + row * size + column;
}

// Where a place, 0 to 1, lies between a texel and the next.
struct between {
    lanes first;
    reals share;
};

INLINE struct between between_texels(reals place, lanes size) {
    reals texels = within(place * real(size) - 0.5f, every(0), real(size - 1));
    lanes first = lesser(truncated(texels), size - 2);
    return (struct between){first, texels - real(first)};
}
