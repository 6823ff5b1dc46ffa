#include "common/assets/image.h"

#include <math.h>
#include <string.h>

#include "common/basics.h"

float srgb_decode(float value) {
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

struct srgb_table srgb_table(void) {
    struct srgb_table table;
    for (int i = 0; i < 256; i++)
        table.linear[i] = srgb_decode((float)i / 255);
    return table;
}

uint8_t srgb_encode(float linear) {
    float value = linear <= 0.0031308f ? 12.92f * linear : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
    return (uint8_t)(CLAMP(value, 0, 1) * 255 + 0.5f);
}

static const uint8_t *pixel_at(const struct image *image, int x, int y) {
    return image->rgba + 4 * ((size_t)y * image->width + x);
}

// Lay both pictures over a line of `from * size` units: this is how many of them the old pixel
// and the new one have in common.
static int overlap(int old_pixel, int new_pixel, int from, int size) {
    return MIN((old_pixel + 1) * size, (new_pixel + 1) * from) -
           MAX(old_pixel * size, new_pixel * from);
}

// The mean of what lies under one new pixel. Enlarged by a whole factor, pixel art stays sharp.
static void resample(const struct image *image, struct rectangle area, int size, int column,
                     int row, const struct srgb_table *srgb, uint8_t result[4]) {
    float sum[4] = {0}, whole = (float)(area.width * area.height);
    for (int y = row * area.height / size; y * size < (row + 1) * area.height; y++) {
        for (int x = column * area.width / size; x * size < (column + 1) * area.width; x++) {
            const uint8_t *pixel = pixel_at(image, area.x + x, area.y + y);
            int units = overlap(x, column, area.width, size) * overlap(y, row, area.height, size);
            for (int i = 0; i < 3; i++)
                sum[i] += (float)units * srgb->linear[pixel[i]];
            sum[3] += (float)(units * (255 - pixel[3]));
        }
    }
    for (int i = 0; i < 3; i++)
        result[i] = srgb_encode(sum[i] / whole);
    result[3] = (uint8_t)(255.5f - sum[3] / whole);
}

struct image image_cut(const struct image *image, struct rectangle area, int size,
                       const struct srgb_table *srgb) {
    struct image cut = {size, size, malloc(4 * (size_t)size * size)};
    bool enlarges_evenly = size % area.width == 0 && size % area.height == 0;
    for (int row = 0; cut.rgba && row < size; row++) {
        uint8_t *line = cut.rgba + 4 * (size_t)row * size;
        const uint8_t *old_line = pixel_at(image, area.x, area.y + row * area.height / size);
        if (enlarges_evenly && area.width == size) {
            memcpy(line, old_line, 4 * (size_t)size);
            continue;
        }
        for (int column = 0; column < size; column++) {
            if (enlarges_evenly)
                memcpy(line + 4 * column, old_line + 4 * (column * area.width / size), 4);
            else
                resample(image, area, size, column, row, srgb, line + 4 * column);
        }
    }
    return cut;
}

struct image image_copy(const struct image *image) {
    size_t size = 4 * (size_t)image->width * image->height;
    uint8_t *rgba = malloc(size);
    return (struct image){image->width, image->height,
                          rgba ? memcpy(rgba, image->rgba, size) : NULL};
}

bool image_equal(const struct image *a, const struct image *b) {
    return a->width == b->width && a->height == b->height &&
           !memcmp(a->rgba, b->rgba, 4 * (size_t)a->width * a->height);
}

void image_average(const struct image *image, const struct srgb_table *srgb, float average[3]) {
    double sum[3] = {0};
    size_t count = (size_t)image->width * image->height;
    for (int y = 0; y < image->height; y++) {
        float red = 0, green = 0, blue = 0;
        for (const uint8_t *rgba = pixel_at(image, 0, y); rgba < pixel_at(image, 0, y + 1);
             rgba += 4) {
            red += srgb->linear[rgba[0]];
            green += srgb->linear[rgba[1]];
            blue += srgb->linear[rgba[2]];
        }
        sum[0] += red, sum[1] += green, sum[2] += blue;
    }
    for (int i = 0; i < 3; i++)
        average[i] = (float)(sum[i] / (double)count);
}
