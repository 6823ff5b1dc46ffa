// A ridged roof is two like halves, each drawn from its own eaves. There X runs along the ridge,
// and an inset is a distance behind the wall.
#pragma once

#include "common/shapes/building/parts.h"

static const float ROOF_THICKNESS = 0.2f;
enum { MOST_ROOF_POINTS = 6 };

struct roof_half {
    float length, span, y;
    int count;
    vec2 points[MOST_ROOF_POINTS]; // insets and heights
    bool hipped[2];                // the left end and the right
    float verges[2];
};

static inline float end_at(const struct roof_half *half, int end, float inset) {
    float in = half->hipped[end] ? glm_min(inset, half->length / 2) : -half->verges[end];
    return end ? half->length - in : in;
}

// One coordinate of the slope where the other has a value.
static inline float slope_at(const struct roof_half *half, int given, float value) {
    int i = 1;
    while (i + 1 < half->count && half->points[i][given] < value)
        i++;
    const float *low = half->points[i - 1], *high = half->points[i];
    float range = high[given] - low[given];
    return glm_lerp(low[!given], high[!given], range > 0 ? (value - low[given]) / range : 0);
}

static inline float height_at(const struct roof_half *half, float inset) {
    return slope_at(half, 0, inset);
}

static inline float inset_at(const struct roof_half *half, float y) {
    return slope_at(half, 1, y);
}

void draw_dormers(struct mason *mason, const struct roof_half *half);
void draw_chimney(struct mason *mason, const struct roof_half *half);
