// Streets, roads and cities at the levels where they are narrower than a cell. As on any map, they
// are drawn wider than they are: pale lines and dots with a dark casing.
#include <cglm/vec2.h>
#include <cglm/vec3.h>

#include "common/basics.h"
#include "common/map/canvas.h"

// Sizes are in pixels.
static const struct mark_style {
    float half_width, opacity;
    float casing_width, casing_opacity;
} STYLES[FEATURE_KINDS] = {
    [FEATURE_STREET] = {0.8f, 0.3f, 0.5f, 0.6f},
    [FEATURE_AVENUE] = {1.3f, 0.6f, 1.0f, 0.7f},
    [FEATURE_ROAD] = {1.3f, 0.9f, 1.2f, 0.6f},
    [FEATURE_CITY] = {6.0f, 1.0f, 2.5f, 1.0f},
};

static const vec3 LINE_COLOUR = {1.0f, 0.9f, 0.62f}, CASING_COLOUR = {0.02f, 0.02f, 0.02f};

static void to_pixels(const struct map_canvas *canvas, const int32_t point[2], vec2 pixels) {
    pixels[0] = (float)(point[0] - key_origin_x(canvas->key)) / canvas->pixel_metres;
    pixels[1] = (float)(point[1] - key_origin_z(canvas->key)) / canvas->pixel_metres;
}

static float distance_to_segment(vec2 point, vec2 from, vec2 to) {
    vec2 along, offset;
    glm_vec2_sub(to, from, along);
    glm_vec2_sub(point, from, offset);
    float share = glm_vec2_dot(offset, along) / fmaxf(glm_vec2_norm2(along), FLT_MIN);
    glm_vec2_muladds(along, -glm_clamp_zo(share), offset);
    return glm_vec2_norm(offset);
}

// Keeping the largest coverage joins a line's stretches without a darker overlap.
static void cover(uint8_t *coverage, float pixels_inside, float opacity) {
    uint8_t share = (uint8_t)(UINT8_MAX * opacity * glm_clamp_zo(pixels_inside + 0.5f));
    *coverage = MAX(*coverage, share);
}

void map_add_feature(struct map_canvas *canvas, struct feature feature) {
    const struct mark_style *style = &STYLES[feature.kind];
    float reach = style->half_width + style->casing_width;
    vec2 from, to;
    to_pixels(canvas, feature.from, from);
    to_pixels(canvas, feature.to, to);

    int first[2], last[2];
    for (int axis = 0; axis < 2; axis++) {
        first[axis] = (int)fmaxf(fminf(from[axis], to[axis]) - reach, 0);
        last[axis] = (int)fminf(fmaxf(from[axis], to[axis]) + reach, MAP_TILE_PIXELS - 1);
    }

    for (int z = first[1]; z <= last[1]; z++) {
        for (int x = first[0]; x <= last[0]; x++) {
            float away = distance_to_segment((vec2){(float)x + 0.5f, (float)z + 0.5f}, from, to);
            cover(&canvas->marks[z][x].line, style->half_width - away, style->opacity);
            cover(&canvas->marks[z][x].casing, reach - away, style->casing_opacity);
        }
    }
}

void map_blend_marks(struct map_coverage marks, float colour[3]) {
    glm_vec3_lerp(colour, (float *)CASING_COLOUR, (float)marks.casing / UINT8_MAX, colour);
    glm_vec3_lerp(colour, (float *)LINE_COLOUR, (float)marks.line / UINT8_MAX, colour);
}
