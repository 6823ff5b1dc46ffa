// Resampling pictures in linear light.
#pragma once

#include "common/assets.h"

// The light that each sRGB value stands for, 0 to 1.
struct srgb_table {
    float linear[256];
};

struct srgb_table srgb_table(void);
float srgb_decode(float value);
uint8_t srgb_encode(float linear);

struct rectangle {
    int x, y, width, height;
};

// A new square picture of `area`, to which no pixel outside the area contributes. Its rgba is NULL
// if memory ran out.
struct image image_cut(const struct image *image, struct rectangle area, int size,
                       const struct srgb_table *srgb);

struct image image_copy(const struct image *image);
bool image_equal(const struct image *a, const struct image *b);

void image_average(const struct image *image, const struct srgb_table *srgb, float average[3]);
