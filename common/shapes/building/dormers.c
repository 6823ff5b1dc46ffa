// What stands on a ridged roof: dormers and chimneys.
#include "common/shapes/building/roof_half.h"

static const float DORMER_WIDTH = 1.3f, DORMER_SILL = 0.7f, DORMER_HEAD = 2, DORMER_PEAK = 2.4f;
static const float DORMER_EAVES = 0.12f, DORMER_PITCH = 3.6f; // from one to the next
static const float CHIMNEY_WIDTH = 0.55f, CHIMNEY_DEPTH = 0.9f, CHIMNEY_ABOVE = 0.85f;
static const uint32_t POT_PAINT = 0xa85c3c;

static void draw_dormer(struct mason *mason, const struct roof_half *half, float x) {
    float sill = half->y + DORMER_SILL, head = half->y + DORMER_HEAD, peak = half->y + DORMER_PEAK;
    float front = -inset_at(half, sill), back = -inset_at(half, head), tail = -inset_at(half, peak);
    float left = x - DORMER_WIDTH / 2, right = x + DORMER_WIDTH / 2, out = front + DORMER_EAVES;
    DRAW_FACE(mason, mason->trim, {left, sill, front}, {right, sill, front}, {right, head, front},
              {x, peak, front}, {left, head, front});
    DRAW_FACE(mason, mason->trim, {left, sill, front}, {left, head, front}, {left, head, back});
    DRAW_FACE(mason, mason->trim, {right, sill, front}, {right, head, back}, {right, head, front});
    DRAW_FACE(mason, mason->roofing, {left, head, back}, {left, head, out}, {x, peak, out},
              {x, peak, tail});
    DRAW_FACE(mason, mason->roofing, {right, head, out}, {right, head, back}, {x, peak, tail},
              {x, peak, out});
    draw_attic_window(mason, patch_grown((struct patch){left, right, sill, head}, -DORMER_EAVES),
                      front);
}

void draw_dormers(struct mason *mason, const struct roof_half *half) {
    float peak = half->y + DORMER_PEAK;
    if (half->points[half->count - 1][1] < peak + ROOF_THICKNESS)
        return;

    float inset = inset_at(half, peak);
    float left = glm_max(end_at(half, 0, inset), 0);
    float right = glm_min(end_at(half, 1, inset), half->length);
    int count = (int)((right - left) / DORMER_PITCH);
    for (int i = 0; i < count; i++)
        draw_dormer(mason, half, glm_lerp(left, right, ((float)i + 0.5f) / (float)count));
}

// Astride the ridge, near its left end.
void draw_chimney(struct mason *mason, const struct roof_half *half) {
    const float cap = 0.1f, cap_proud = 0.05f, pot = 0.22f, pot_height = 0.35f;
    float middle = half->span / 2, back = -middle - CHIMNEY_DEPTH / 2, front = back + CHIMNEY_DEPTH;
    float x = glm_max(end_at(half, 0, middle), 0) + CHIMNEY_WIDTH;
    struct patch stack = {x - CHIMNEY_WIDTH / 2, x + CHIMNEY_WIDTH / 2,
                          height_at(half, glm_max(-front, 0)) - ROOF_THICKNESS,
                          height_at(half, middle) + CHIMNEY_ABOVE};
    draw_block(mason, coat_of(MATERIAL_BRICKS, 0), stack, back, front, BLOCK_POST | BLOCK_TOP);
    if (!is_close(mason))
        return;

    struct patch slab = patch_rows(patch_grown(stack, cap_proud), stack.top, stack.top + cap);
    draw_block(mason, mason->stone, slab, back - cap_proud, front + cap_proud, BLOCK_WHOLE);
    draw_block(mason, painted(POT_PAINT),
               patch_rows(patch_about(slab, x, pot), slab.top, slab.top + pot_height),
               -middle - pot / 2, -middle + pot / 2, BLOCK_POST | BLOCK_TOP);
}
