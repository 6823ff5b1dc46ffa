// A pad's top, its sides and its underside.
#include "common/shapes/works.h"

static void shape_sides(struct works_shaper *shaper, const struct pad_style *style,
                        const struct corner *top, int count) {
    float depth = metres_in(style->depth + style->layer * WORKS_LIFT);
    float repeat = repeat_metres(style->repeat), way = 0;
    bool fitted = style->mapping == MAPPING_FITTED;
    for (int i = 0; i < count; i++) {
        const float *left = top[i].position, *right = top[(i + 1) % count].position;
        float from = fitted ? 0 : way / repeat;
        way += hypotf(right[0] - left[0], right[2] - left[2]);
        float to = fitted ? 1 : way / repeat, foot = fitted ? 1 : depth / repeat;
        const struct corner side[] = {{{left[0], left[1] - depth, left[2]}, {from, foot}},
                                      {{right[0], right[1] - depth, right[2]}, {to, foot}},
                                      {{right[0], right[1], right[2]}, {to, 0}},
                                      {{left[0], left[1], left[2]}, {from, 0}}};
        emit_fan(shaper, style->side_material ? style->side_material : style->material, side, 4);
    }
}

void shape_pad(struct works_shaper *shaper, const struct pad *pad) {
    const struct pad_style *style = &pad->style;
    const struct pad_corner *listed = &shaper->chunk->works.corners[pad->first_corner];
    int count = pad->corner_count, lift = style->layer * WORKS_LIFT;
    shaper->face.layer = style->layer;
    shaper->face.polygon.paint = style->flags & PAD_PAINTED ? works_paint(style->paint) : 0;

    struct corner corners[MAX_PAD_SIDES];
    for (int i = 0; i < count; i++)
        corners[i] = (struct corner){
            {metres_in(listed[i].x), metres_in(listed[i].y + lift), metres_in(listed[i].z)},
            {i == 1 || i == 2, i < 2}};
    if (style->mapping != MAPPING_FITTED || count != 4)
        map_from_above(shaper->chunk->key, style->heading, repeat_metres(style->repeat), corners,
                       count);
    emit_fan(shaper, style->material, corners, count);

    if (style->depth)
        shape_sides(shaper, style, corners, count);
    if (!(style->flags & PAD_CLOSED))
        return;
    for (int i = 0; i < count; i++)
        corners[i].position[1] -= style->depth ? metres_in(style->depth + lift) : 0;
    emit_reversed(shaper, style->material, corners, count);
}
