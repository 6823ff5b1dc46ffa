#include "client/render/pyramid.h"

// Colours are averaged as light, so that a surface is as bright from afar as from close by.
static struct texel mean_of(const struct texel *upper, const struct texel *lower,
                            int light_channels) {
    const struct texel four[4] = {upper[0], upper[1], lower[0], lower[1]};
    struct texel mean;
    for (int channel = 0; channel < 4; channel++) {
        int sum = 0, squares = 0;
        for (int i = 0; i < 4; i++) {
            sum += four[i].rgba[channel];
            squares += four[i].rgba[channel] * four[i].rgba[channel];
        }
        mean.rgba[channel] =
            (uint8_t)lrintf(channel < light_channels ? sqrtf((float)squares) / 2 : (float)sum / 4);
    }
    return mean;
}

void pyramid_complete(struct texel *pyramid, int size, int light_channels) {
    for (; size > 1; size /= 2) {
        const struct texel *larger = &pyramid[PYRAMID_START(size)];
        struct texel *smaller = &pyramid[PYRAMID_START(size / 2)];
        for (int y = 0; y + 1 < size; y += 2)
            for (int x = 0; x + 1 < size; x += 2)
                *smaller++ =
                    mean_of(&larger[y * size + x], &larger[(y + 1) * size + x], light_channels);
    }
}
