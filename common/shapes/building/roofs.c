// Roofs with a ridge. One covers a rectangle, so an L has a second that runs into the first.
#include "common/shapes/building/roof_half.h"

static const float VERGE_SHARE = 0.7f; // of the eaves
static const float WING_TUCK = 0.05f;  // so that no face of a wing lies in one of the main roof
static const float TOOTH_METRES = 7;
static const float ATTIC_WIDTH = 0.9f, ATTIC_SILL = 0.6f, ATTIC_HEAD = 1.7f;

// From the eaves to the ridge, as shares of the run and of the rise.
static const struct roof_section {
    int count;
    vec2 points[MOST_ROOF_POINTS];
} STRAIGHT = {2, {{0, 0}, {1, 1}}}, GAMBREL = {3, {{0, 0}, {0.38f, 0.66f}, {1, 1}}},
  VAULT = {6, {{0, 0}, {0.06f, 0.33f}, {0.2f, 0.6f}, {0.42f, 0.82f}, {0.69f, 0.95f}, {1, 1}}};

static const vec2 MANSARD_KNEE = {1.5f, 0.8f}; // metres in, and a share of the rise

// The walls under a roof: eaves, then the end to their right, and so on round.
struct roofed_range {
    vec2 corners[4]; // from left to right
    bool party[4];
    int buried_end; // which runs into another roof, or -1
    vec2
        indoors[2]; // how much of each half's eaves lies in the other roof, from its left and right
    float y, rise;
    bool dormers;
};

static void draw_slopes(struct mason *mason, const struct roof_half *half) {
    for (int i = 1; i < half->count; i++) {
        float in0 = half->points[i - 1][0], y0 = half->points[i - 1][1];
        float in1 = half->points[i][0], y1 = half->points[i][1];
        float right0 = end_at(half, 1, in0), right1 = end_at(half, 1, in1);
        DRAW_FACE(mason, mason->roofing, {end_at(half, 0, in0), y0, -in0}, {right0, y0, -in0},
                  {right1, y1, -in1}, {end_at(half, 0, in1), y1, -in1});
        if (half->hipped[1])
            DRAW_FACE(mason, mason->roofing, {right0, y0, -in0}, {right0, y0, in0 - half->span},
                      {right1, y1, in1 - half->span}, {right1, y1, -in1});
    }
}

// The board along the eaves, and the underside from there to the wall. A roof has none indoors: it
// is by seeing no ceiling that a body knows that it is inside.
static void draw_eaves(struct mason *mason, const struct roof_half *half, const vec2 indoors) {
    float out = -half->points[0][0], y = half->y, low = y - ROOF_THICKNESS;
    float high = height_at(half, 0) - ROOF_THICKNESS;
    if (out <= 0)
        return;

    float left = indoors[0] > 0 ? indoors[0] : end_at(half, 0, -out);
    float right = indoors[1] > 0 ? half->length - indoors[1] : end_at(half, 1, -out);
    draw_panel(mason, mason->trim, (struct patch){left, right, low, y}, out);
    DRAW_FACE(mason, mason->trim, {right, low, out}, {left, low, out},
              {glm_max(left, end_at(half, 0, 0)), high, 0},
              {glm_min(right, end_at(half, 1, 0)), high, 0});
    if (!half->hipped[1])
        return;

    float end = half->length + out, back = -half->span - out;
    DRAW_FACE(mason, mason->trim, {end, low, out}, {end, low, back}, {end, y, back}, {end, y, out});
    DRAW_FACE(mason, mason->trim, {end, low, back}, {end, low, out}, {half->length, high, 0},
              {half->length, high, -half->span});
}

// Likewise, up the edges of the gables.
static void draw_verges(struct mason *mason, const struct roof_half *half) {
    for (int i = 1; i < half->count; i++) {
        float in0 = half->points[i - 1][0], y0 = half->points[i - 1][1];
        float in1 = half->points[i][0], y1 = half->points[i][1];
        float under0 = y0 - ROOF_THICKNESS, under1 = y1 - ROOF_THICKNESS;
        float from = glm_max(in0, 0), low = height_at(half, from) - ROOF_THICKNESS;
        float left = -half->verges[0], end = half->length, right = end + half->verges[1];
        if (left < 0) {
            DRAW_FACE(mason, mason->trim, {left, under0, -in0}, {left, y0, -in0}, {left, y1, -in1},
                      {left, under1, -in1});
            DRAW_FACE(mason, mason->trim, {0, low, -from}, {left, low, -from}, {left, under1, -in1},
                      {0, under1, -in1});
        }
        if (right > end) {
            DRAW_FACE(mason, mason->trim, {right, y0, -in0}, {right, under0, -in0},
                      {right, under1, -in1}, {right, y1, -in1});
            DRAW_FACE(mason, mason->trim, {right, low, -from}, {end, low, -from},
                      {end, under1, -in1}, {right, under1, -in1});
        }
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

    vec3 points[2 * MOST_ROOF_POINTS];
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
        height_at(half, attic.left) > attic.top + 2 * ROOF_THICKNESS)
        draw_attic_window(mason, attic, 0);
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
    if (range->buried_end >= 0)
        eaves = glm_max(eaves - WING_TUCK, 0);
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
        const float *indoors = range->indoors[side / 2];
        draw_eaves(mason, &half, indoors);
        draw_verges(mason, &half);

        struct patch knee = {indoors[0], half.length - indoors[1], half.y, height_at(&half, 0)};
        draw_panel(mason, gable_coat(mason), knee, 0);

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
    struct coat glass = coat_of(MATERIAL_NORTH_LIGHT, 0);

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
    if (ell) {
        // The first half looks along the negative axis, and has +X or -Z on its left.
        bool half = notch[across] > 0, notch_on_left = ((notch[along] > 0) == (along == 0)) != half;
        range.indoors[half][notch_on_left] = wing_max[along] - wing_min[along];
    }
    draw(mason, &range);
    if (!ell)
        return;

    struct roofed_range wing = range_over(mason, wing_min, wing_max, across, y);
    wing.rise = glm_min(wing.rise, range.rise) * (1 - WING_TUCK / 2);

    wing.buried_end = (notch[across] > 0) == (across == 0) ? 1 : 3;
    float buried_length = (max[across] - min[across]) / 2;
    wing.indoors[0][wing.buried_end == 1] = wing.indoors[1][wing.buried_end == 3] = buried_length;
    draw(mason, &wing);
}
