// Roofs with a ridge. One covers a rectangle, so an L has a second that runs into the first.
//
// A roof is two like halves, each drawn from its own eaves: there X runs along the ridge, and an
// inset is a distance behind the wall.
#include "common/shapes/building/parts.h"

static const float THICKNESS = 0.2f, VERGE_SHARE = 0.7f; // of the eaves
static const float TOOTH_METRES = 7;
static const float DORMER_WIDTH = 1.3f, DORMER_SILL = 0.7f, DORMER_HEAD = 2, DORMER_PEAK = 2.4f;
static const float DORMER_EAVES = 0.12f, DORMER_PITCH = 3.6f; // from one to the next
static const float CHIMNEY_WIDTH = 0.55f, CHIMNEY_DEPTH = 0.9f, CHIMNEY_ABOVE = 0.85f;
static const float ATTIC_WIDTH = 0.9f, ATTIC_SILL = 0.6f, ATTIC_HEAD = 1.7f;
static const uint32_t POT_PAINT = 0xa85c3c;
enum { MOST_POINTS = 6 };

// From the eaves to the ridge, as shares of the run and of the rise.
static const struct roof_section {
    int count;
    vec2 points[MOST_POINTS];
} STRAIGHT = {2, {{0, 0}, {1, 1}}}, GAMBREL = {3, {{0, 0}, {0.38f, 0.66f}, {1, 1}}},
  VAULT = {6, {{0, 0}, {0.06f, 0.33f}, {0.2f, 0.6f}, {0.42f, 0.82f}, {0.69f, 0.95f}, {1, 1}}};

static const vec2 MANSARD_KNEE = {1.5f, 0.8f}; // metres in, and a share of the rise

// The walls under a roof: eaves, then the end to their right, and so on round.
struct roofed_range {
    vec2 corners[4]; // from left to right
    bool party[4];
    int buried_end; // which runs into another roof, or -1
    float y, rise;
    bool dormers;
};

// One half, as the mason faces its eaves.
struct roof_half {
    float length, span, y;
    int count;
    vec2 points[MOST_POINTS]; // insets and heights
    bool hipped[2];           // the left end and the right
    float verges[2];
};

static float end_at(const struct roof_half *half, int end, float inset) {
    float in = half->hipped[end] ? glm_min(inset, half->length / 2) : -half->verges[end];
    return end ? half->length - in : in;
}

// One coordinate of the slope where the other has a value.
static float slope_at(const struct roof_half *half, int given, float value) {
    int i = 1;
    while (i + 1 < half->count && half->points[i][given] < value)
        i++;
    const float *low = half->points[i - 1], *high = half->points[i];
    float range = high[given] - low[given];
    return glm_lerp(low[!given], high[!given], range > 0 ? (value - low[given]) / range : 0);
}

static float height_at(const struct roof_half *half, float inset) {
    return slope_at(half, 0, inset);
}

static float inset_at(const struct roof_half *half, float y) {
    return slope_at(half, 1, y);
}

// A slope, and from below its underside with the board along its lower edge.
static void draw_slope(struct mason *mason, vec3 corners[4], bool lowest) {
    draw_face(mason, mason->roofing, 4, corners);
    if (!has_relief(mason) || !mason->type->eaves)
        return;

    vec3 under[4];
    for (int i = 0; i < 4; i++)
        glm_vec3_sub(corners[3 - i], (vec3){0, THICKNESS, 0}, under[i]);
    draw_face(mason, mason->trim, 4, under);
    if (lowest)
        DRAW_FACE(mason, mason->trim, {under[3][0], under[3][1], under[3][2]},
                  {under[2][0], under[2][1], under[2][2]},
                  {corners[1][0], corners[1][1], corners[1][2]},
                  {corners[0][0], corners[0][1], corners[0][2]});
}

static void draw_slopes(struct mason *mason, const struct roof_half *half) {
    for (int i = 1; i < half->count; i++) {
        float in0 = half->points[i - 1][0], y0 = half->points[i - 1][1];
        float in1 = half->points[i][0], y1 = half->points[i][1];
        float left0 = end_at(half, 0, in0), right0 = end_at(half, 1, in0);
        float left1 = end_at(half, 0, in1), right1 = end_at(half, 1, in1);
        draw_slope(
            mason,
            (vec3[]){{left0, y0, -in0}, {right0, y0, -in0}, {right1, y1, -in1}, {left1, y1, -in1}},
            i == 1);
        if (half->hipped[1])
            draw_slope(mason,
                       (vec3[]){{right0, y0, -in0},
                                {right0, y0, in0 - half->span},
                                {right1, y1, in1 - half->span},
                                {right1, y1, -in1}},
                       i == 1);

        float under0 = y0 - THICKNESS, under1 = y1 - THICKNESS;
        if (half->verges[0] > 0)
            DRAW_FACE(mason, mason->trim, {left0, under0, -in0}, {left0, y0, -in0},
                      {left1, y1, -in1}, {left1, under1, -in1});
        if (half->verges[1] > 0)
            DRAW_FACE(mason, mason->trim, {right0, y0, -in0}, {right0, under0, -in0},
                      {right1, under1, -in1}, {right1, y1, -in1});
    }
}

static struct coat gable_coat(const struct mason *mason) {
    bool modelled = building_storeys(mason->building) <= mason->type->modelled_storeys;
    return is_close(mason) && modelled ? mason->masonry : mason->wall;
}

// The wall under the right end, which the mason faces.
static void draw_end_wall(struct mason *mason, const struct roof_half *half, bool party) {
    float knee = height_at(half, 0);
    draw_panel(mason, gable_coat(mason), (struct patch){0, half->span, half->y, knee}, 0);
    if (half->hipped[1])
        return;

    vec3 points[2 * MOST_POINTS];
    int count = 0;
    for (int i = 0; i < 2 * half->count; i++) {
        const float *point = half->points[i < half->count ? i : 2 * half->count - 1 - i];
        float inset = glm_max(point[0], 0), y = point[0] < 0 ? knee : point[1];
        glm_vec3_copy((vec3){i < half->count ? half->span - inset : inset, y, 0}, points[count++]);
    }
    draw_face(mason, gable_coat(mason), count, points);

    struct patch attic = {0, 0, half->y + ATTIC_SILL, half->y + ATTIC_HEAD};
    attic = patch_about(attic, half->span / 2, ATTIC_WIDTH);
    if (has_relief(mason) && !party && mason->type->window &&
        height_at(half, attic.left) > attic.top + 2 * THICKNESS)
        draw_attic_window(mason, attic, 0);
}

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

static void draw_dormers(struct mason *mason, const struct roof_half *half) {
    float peak = half->y + DORMER_PEAK;
    if (half->points[half->count - 1][1] < peak + THICKNESS)
        return;

    float inset = inset_at(half, peak);
    float left = glm_max(end_at(half, 0, inset), 0);
    float right = glm_min(end_at(half, 1, inset), half->length);
    int count = (int)((right - left) / DORMER_PITCH);
    for (int i = 0; i < count; i++)
        draw_dormer(mason, half, glm_lerp(left, right, ((float)i + 0.5f) / (float)count));
}

// Astride the ridge, near its left end.
static void draw_chimney(struct mason *mason, const struct roof_half *half) {
    const float cap = 0.1f, cap_proud = 0.05f, pot = 0.22f, pot_height = 0.35f;
    float middle = half->span / 2, back = -middle - CHIMNEY_DEPTH / 2, front = back + CHIMNEY_DEPTH;
    float x = glm_max(end_at(half, 0, middle), 0) + CHIMNEY_WIDTH;
    struct patch stack = {x - CHIMNEY_WIDTH / 2, x + CHIMNEY_WIDTH / 2,
                          height_at(half, glm_max(-front, 0)) - THICKNESS,
                          height_at(half, middle) + CHIMNEY_ABOVE};
    draw_block(mason, (struct coat){MATERIAL_BRICKS, 0, 1.5f, SURFACE_PLAIN}, stack, back, front,
               BLOCK_POST | BLOCK_TOP);
    if (!is_close(mason))
        return;

    struct patch slab = patch_rows(patch_grown(stack, cap_proud), stack.top, stack.top + cap);
    draw_block(mason, mason->stone, slab, back - cap_proud, front + cap_proud, BLOCK_WHOLE);
    draw_block(mason, painted(POT_PAINT),
               patch_rows(patch_about(slab, x, pot), slab.top, slab.top + pot_height),
               -middle - pot / 2, -middle + pot / 2, BLOCK_POST | BLOCK_TOP);
}

static struct roof_section section_of(enum roof_form form, float run) {
    if (form == ROOF_MANSARD)
        return (struct roof_section){
            3, {{0, 0}, {glm_min(MANSARD_KNEE[0] / run, 0.5f), MANSARD_KNEE[1]}, {1, 1}}};
    return form == ROOF_GAMBREL ? GAMBREL : form == ROOF_VAULT ? VAULT : STRAIGHT;
}

static struct roof_half half_of(struct mason *mason, const struct roofed_range *range, int side) {
    enum roof_form form = mason->building->roof;
    float eaves = has_relief(mason) ? metres_of_fine(mason->type->eaves) : 0;
    struct roof_half half = {
        .span = glm_vec2_distance((float *)range->corners[1], (float *)range->corners[2]),
        .length = mason_face_wall(mason, range->corners[side], range->corners[side + 1]),
        .y = range->y,
    };
    for (int end = 0; end < 2; end++) {
        int wall = (side + (end ? 1 : 3)) % 4;
        bool open = !range->party[wall] && wall != range->buried_end;
        half.hipped[end] = open && (form == ROOF_HIP || form == ROOF_MANSARD);
        half.verges[end] = open && !half.hipped[end] ? eaves * VERGE_SHARE : 0;
    }

    // The halves have to match. A bent roof overhangs no further than its first bend.
    if (range->party[0] || range->party[2])
        eaves = 0;
    struct roof_section section = section_of(form, half.span / 2 + eaves);
    eaves = glm_min(eaves, half.span / 2 * section.points[1][0]);
    half.count = section.count;
    for (int i = 0; i < section.count; i++) {
        half.points[i][0] = glm_lerp(-eaves, half.span / 2, section.points[i][0]);
        half.points[i][1] = range->y + range->rise * section.points[i][1];
    }
    return half;
}

static void draw_range(struct mason *mason, const struct roofed_range *range) {
    for (int side = 0; side < 4; side += 2) {
        struct roof_half half = half_of(mason, range, side);
        draw_slopes(mason, &half);
        draw_panel(mason, gable_coat(mason),
                   (struct patch){0, half.length, half.y, height_at(&half, 0)}, 0);
        if (has_relief(mason) && range->dormers)
            draw_dormers(mason, &half);
        if (has_relief(mason) && side == 2 * (int)(mason->seed % 2) && range->buried_end < 0 &&
            building_has(mason->building, FEATURE_CHIMNEY))
            draw_chimney(mason, &half);

        mason_face_wall(mason, range->corners[side + 1], range->corners[(side + 2) % 4]);
        if (side + 1 != range->buried_end)
            draw_end_wall(mason, &half, range->party[side + 1]);
    }
}

// Teeth run along the first wall, and each is glazed on its steep side.
static void draw_sawtooth(struct mason *mason, const struct roofed_range *range) {
    float span = glm_vec2_distance((float *)range->corners[1], (float *)range->corners[2]);
    float length = mason_face_wall(mason, range->corners[0], range->corners[1]);
    float low = range->y, high = low + range->rise;
    int teeth = (int)glm_max(roundf(span / TOOTH_METRES), 1);
    float bays = glm_max(roundf(length / metres_of_fine(mason->type->bay)), 1);
    struct coat glass = {MATERIAL_NORTH_LIGHT, 0, 1, SURFACE_PLAIN};

    for (int i = 0; i < teeth; i++) {
        float front = -span * (float)i / (float)teeth, back = -span * (float)(i + 1) / (float)teeth;
        struct patch steep = {0, length, low, high};
        draw_picture(mason, glass, steep, front, (struct patch){0, bays, (float)-i - 1, (float)-i});
        DRAW_FACE(mason, mason->roofing, {length, low, back}, {0, low, back}, {0, high, front},
                  {length, high, front});
        DRAW_FACE(mason, mason->wall, {0, low, back}, {0, low, front}, {0, high, front});
        DRAW_FACE(mason, mason->wall, {length, low, front}, {length, low, back},
                  {length, high, front});
    }
}

// Over a rectangle of the plan, with its ridge along an axis: 0 is X and 1 is Z.
static struct roofed_range range_over(const struct mason *mason, const vec2 min, const vec2 max,
                                      int axis, float y) {
    static const unsigned walls[] = {WALL_FRONT, WALL_LEFT, WALL_BACK, WALL_RIGHT};
    const vec2 corners[] = {{max[0], min[1]}, {min[0], min[1]}, {min[0], max[1]}, {max[0], max[1]}};
    const struct building *building = mason->building;
    struct roofed_range range = {.buried_end = -1, .y = y};
    for (int i = 0; i < 4; i++) {
        glm_vec2_copy((float *)corners[(i + axis) % 4], range.corners[i]);
        range.party[i] = building->party_walls & walls[(i + axis) % 4] && building->tier_count == 1;
    }

    range.rise = metres_of_fine(building_roof_rise(building));
    float run = (max[!axis] - min[!axis]) / 2 + metres_of_fine(mason->type->eaves);
    if (building->roof != ROOF_MANSARD && building->roof != ROOF_SAWTOOTH)
        range.rise = glm_min(range.rise, run * mason->type->pitch / PITCH_RUN);
    return range;
}

static int ridge_axis(const struct building *building) {
    if (building->roof == ROOF_GABLE || building->roof == ROOF_FRONT_GABLE)
        return building->roof == ROOF_FRONT_GABLE;
    if (building->party_walls & (WALL_LEFT | WALL_RIGHT) && building->roof != ROOF_VAULT)
        return 0;
    return building->depth > building->width;
}

void draw_ridged_roof(struct mason *mason, float scale, float y) {
    const struct building *building = mason->building;
    const vec2 notch = {metres_of_fine(building->notch_x) * scale,
                        metres_of_fine(building->notch_z) * scale};
    vec2 max = {metres_of_fine(building->width / 2) * scale,
                metres_of_fine(building->depth / 2) * scale};
    vec2 min = {-max[0], -max[1]}, wing_min = {min[0], min[1]}, wing_max = {max[0], max[1]};
    bool ell = building->notch_x && building->notch_z, sawtooth = building->roof == ROOF_SAWTOOTH;
    int along = ridge_axis(building), across = !along;

    // The main range stops short of the notch. The wing lies beside that, and reaches the ridge.
    if (ell) {
        (notch[across] > 0 ? max : min)[across] -= notch[across];
        (notch[along] > 0 ? wing_max : wing_min)[along] -= notch[along];
        (notch[across] > 0 ? wing_min : wing_max)[across] =
            sawtooth ? (notch[across] > 0 ? max : min)[across] : (min[across] + max[across]) / 2;
    }

    void (*draw)(struct mason *, const struct roofed_range *) =
        sawtooth ? draw_sawtooth : draw_range;
    struct roofed_range range = range_over(mason, min, max, along, y);
    range.dormers =
        !ell && (building_has(building, FEATURE_DORMERS) || building->roof == ROOF_MANSARD);
    draw(mason, &range);
    if (!ell)
        return;

    struct roofed_range wing = range_over(mason, wing_min, wing_max, across, y);
    wing.rise = glm_min(wing.rise, range.rise);
    wing.buried_end = (notch[across] > 0) == (across == 0) ? 1 : 3;
    draw(mason, &wing);
}
