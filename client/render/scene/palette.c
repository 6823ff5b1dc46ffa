#include "client/render/scene/palette.h"

#include <cglm/util.h>

#include "common/basics.h"

uint8_t climate_at(const struct chunk *chunk, float x, float z) {
    float across = x / CLIMATE_STEP, down = z / CLIMATE_STEP;
    int column = MIN((int)across, CLIMATE_POINTS - 2), row = MIN((int)down, CLIMATE_POINTS - 2);
    const uint8_t *upper = &chunk->climate[row][column], *lower = &chunk->climate[row + 1][column];
    float share = across - (float)column;
    float climate = glm_lerp(glm_lerp(upper[0], upper[1], share),
                             glm_lerp(lower[0], lower[1], share), down - (float)row);
    return (uint8_t)(climate + 0.5f);
}
