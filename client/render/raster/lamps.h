// shaders/ground_light.glsl, in lanes.
#pragma once

#include "client/render/raster/light.h"
#include "client/render/raster/texture.h"

struct ground {
    struct triple lamplight;
    reals shade; // at the foot of things
};

INLINE struct ground ground_here(const struct sitting *sitting, struct triple at, reals street) {
    const struct frame_uniforms *frame = sitting->frame;
    const reals metres[2] = {at.x + frame->ground_map_origin[0],
                             at.z + frame->ground_map_origin[1]};
    struct between place[2];
    for (int i = 0; i < 2; i++)
        place[i] = between_texels(
            metres[i] / (absolute(metres[i]) + frame->ground_map_scale) * 0.5f + 0.5f,
            all(sitting->ground_map_size));
    reals rows[2][4], texel[4];
    for (int row = 0; row < 2; row++) {
        struct words pair =
            gather_words(sitting->ground_map, sizeof *sitting->ground_map,
                         (place[1].first + row) * sitting->ground_map_size + place[0].first);
        for (int i = 0; i < 4; i++)
            rows[row][i] = blend(real(field(pair.word[i / 2], i % 2 * 16, 16)),
                                 real(field(pair.word[2 + i / 2], i % 2 * 16, 16)), place[0].share);
    }
    for (int i = 0; i < 4; i++)
        texel[i] = blend(rows[0][i], rows[1][i], place[1].share) * (1.0f / UINT16_MAX);
    reals beyond = ramp(0.6f * GROUND_MAP_REACH, 0.9f * GROUND_MAP_REACH,
                        most(absolute(at.x), absolute(at.z)));
    struct triple mapped =
        scaled((struct triple){texel[0], texel[1], texel[2]}, every(GROUND_MAP_BRIGHTEST));
    struct triple lamps = mixed(mapped, scaled(everywhere(STREET_GLOW), street), beyond);
    return (struct ground){scaled(lamps, every(frame->night)), texel[3] * (1 - beyond)};
}
