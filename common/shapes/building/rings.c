// What follows a tier's outline, whatever its shape: mouldings, flat roofs, spires and domes.
#include "common/assets/triangulate.h"
#include "common/shapes/building/parts.h"

static const float PARAPET_HEIGHT = 0.9f, PARAPET_WIDTH = 0.4f, CORNICE = 0.55f;
static const float CROWN_HEIGHT = 3.6f, CROWN_BAND = 0.7f, FINIAL_HEIGHT = 2.5f;
static const float LONGEST_MITRE = 2;                           // times the distance from the walls
static const float DOME_ON_SQUARE = 0.6f, DOME_ON_DRUM = 0.92f; // of the tier's breadth
static const uint32_t CROWN_PAINTS[] = {0xffe0b0, 0xd8e8ff, 0xffffff, 0xffc880};
static const uint32_t FINIAL_PAINT = 0xd0b060, LEAD_PAINT = 0x8c9094;
enum { DOME_SIDES = 16, DOME_RINGS = 6, FAR_DOME_SIDES = 8, FAR_DOME_RINGS = 2 };

// The corners of the outline, with every wall moved out. Nothing passes a party wall.
static void offset_outline(const struct tier_outline *outline, float by, vec2 ring[MAX_SIDES + 1]) {
    for (int i = 0; i < outline->count; i++) {
        vec2 normals[2];
        float moves[2];
        for (int j = 0; j < 2; j++) {
            int side = (i + outline->count - 1 + j) % outline->count;
            const float *from = outline->corners[side], *to = outline->corners[side + 1];
            glm_vec2_normalize_to((vec2){to[1] - from[1], from[0] - to[0]}, normals[j]);
            moves[j] = outline->party_sides >> side & 1 ? glm_min(by, 0) : by;
        }

        // Along the second wall's normal, and then along that wall as far as the first one asks.
        vec2 along = {-normals[1][1], normals[1][0]};
        float sine = glm_vec2_dot(along, normals[0]), most = LONGEST_MITRE * fabsf(by);
        float lack = moves[0] - moves[1] * glm_vec2_dot(normals[0], normals[1]);
        glm_vec2_copy((float *)outline->corners[i], ring[i]);
        glm_vec2_muladds(normals[1], moves[1], ring[i]);
        if (sine != 0)
            glm_vec2_muladds(along, glm_clamp(lack / sine, -most, most), ring[i]);
    }
    glm_vec2_copy(ring[0], ring[outline->count]);
}

// A side that is shorter than the move has turned round.
static bool runs_with_wall(const struct tier_outline *outline, vec2 ring[], int side) {
    vec2 wall, moved;
    glm_vec2_sub((float *)outline->corners[side + 1], (float *)outline->corners[side], wall);
    glm_vec2_sub(ring[side + 1], ring[side], moved);
    return glm_vec2_dot(wall, moved) > 0;
}

void draw_moulding(struct mason *mason, struct coat coat, const struct tier_outline *outline,
                   int count, const vec2 profile[]) {
    vec2 rings[2][MAX_SIDES + 1];
    mason_face_plan(mason);
    offset_outline(outline, profile[0][0], rings[0]);
    for (int i = 1; i < count; i++) {
        vec2 *low = rings[(i - 1) % 2], *high = rings[i % 2];
        float bottom = profile[i - 1][1], top = profile[i][1];
        offset_outline(outline, profile[i][0], high);
        for (int side = 0; side < outline->count; side++)
            if (runs_with_wall(outline, low, side) && runs_with_wall(outline, high, side))
                DRAW_FACE(mason, coat, {low[side + 1][0], bottom, low[side + 1][1]},
                          {low[side][0], bottom, low[side][1]}, {high[side][0], top, high[side][1]},
                          {high[side + 1][0], top, high[side + 1][1]});
    }
}

static void draw_concave_cap(struct mason *mason, struct coat coat, int count, vec3 points[],
                             float facing) {
    struct face face;
    face.corner_count = count;
    for (int i = 0; i < count; i++)
        glm_vec3_copy(points[i], face.corners[i].position);

    uint8_t triangles[MAX_SIDES][3];
    face_triangulate(&face, (vec3){0, facing, 0}, triangles);
    for (int i = 0; i < count - 2; i++) {
        vec3 corners[3];
        for (int j = 0; j < 3; j++)
            glm_vec3_copy(points[triangles[i][j]], corners[j]);
        draw_face(mason, coat, 3, corners);
    }
}

void draw_cap(struct mason *mason, struct coat coat, const struct tier_outline *outline, float y,
              float facing) {
    vec3 points[MAX_SIDES];
    for (int i = 0; i < outline->count; i++) {
        const float *corner = outline->corners[facing > 0 ? outline->count - i : i];
        glm_vec3_copy((vec3){corner[0], y, corner[1]}, points[i]);
    }

    mason_face_plan(mason);
    if (footprint_is_convex(outline->footprint))
        draw_face(mason, coat, outline->count, points);
    else
        draw_concave_cap(mason, coat, outline->count, points, facing);
}

// A tall parapet, with a band that shines at night.
static void draw_crown(struct mason *mason, const struct tier_outline *outline, float y) {
    struct rng rng = {mason->seed};
    float top = y + CROWN_HEIGHT, band = top - 2 * CROWN_BAND, inner = -PARAPET_WIDTH;
    const vec2 outside[] = {{0, y}, {0, band}}, lamp[] = {{0, band}, {0, band + CROWN_BAND}};
    const vec2 inside[] = {{0, band + CROWN_BAND}, {0, top}, {inner, top}, {inner, y}};
    draw_moulding(mason, mason->wall, outline, COUNT_OF(outside), outside);
    draw_moulding(mason, shining(RNG_PICK(&rng, CROWN_PAINTS)), outline, COUNT_OF(lamp), lamp);
    draw_moulding(mason, mason->wall, outline, COUNT_OF(inside), inside);
}

static void draw_parapet(struct mason *mason, const struct tier_outline *outline, float y) {
    float top = y + PARAPET_HEIGHT, inner = -PARAPET_WIDTH;
    if (!building_has(mason->building, FEATURE_CORNICE)) {
        const vec2 parapet[] = {{0, y}, {0, top}, {inner, top}, {inner, y}};
        draw_moulding(mason, mason->wall, outline, COUNT_OF(parapet), parapet);
        return;
    }
    const vec2 cornice[] = {
        {0, y}, {CORNICE, y + CORNICE}, {CORNICE, top}, {inner, top}, {inner, y}};
    draw_moulding(mason, mason->trim, outline, COUNT_OF(cornice), cornice);
}

// Under another form of roof, the terraces are of lead.
void draw_flat_roof(struct mason *mason, const struct tier_outline *outline, float y, bool last) {
    bool flat = building_has_flat_roof(mason->building);
    struct coat other = mason->building->roof == ROOF_DOME ? mason->wall : painted(LEAD_PAINT);
    draw_cap(mason, flat ? mason->roofing : other, outline, y, 1);

    if (last && building_has(mason->building, FEATURE_CROWN))
        draw_crown(mason, outline, y);
    else if (has_relief(mason))
        draw_parapet(mason, outline, y);
}

static void draw_finial(struct mason *mason, float y, float size) {
    const float girth = 0.08f * size;
    const vec2 finial[] = {
        {girth / 2, y - size / 2}, {girth / 2, y + size / 4}, {girth, y + size / 3}, {0, y + size}};
    draw_turned(mason, painted(FINIAL_PAINT), 0, 0, 4, COUNT_OF(finial), finial);
}

void draw_spire(struct mason *mason, const struct tier_outline *outline, float y) {
    float eaves = has_relief(mason) ? metres_of_fine(mason->type->eaves) : 0;
    float rise = metres_of_fine(building_roof_rise(mason->building));
    vec2 ring[MAX_SIDES + 1];
    offset_outline(outline, eaves, ring);
    draw_moulding(mason, mason->trim, outline, 2, (const vec2[]){{0, y}, {eaves, y}});

    for (int side = 0; side < outline->count; side++)
        DRAW_FACE(mason, mason->roofing, {ring[side + 1][0], y, ring[side + 1][1]},
                  {ring[side][0], y, ring[side][1]}, {0, y + rise, 0});
    if (has_relief(mason) && mason->type->pitch >= 2 * PITCH_RUN)
        draw_finial(mason, y + rise, FINIAL_HEIGHT);
}

void draw_dome(struct mason *mason, const struct tier_outline *outline, float y) {
    const struct building *building = mason->building;
    float share = outline->count >= ROUND_SIDES ? DOME_ON_DRUM : DOME_ON_SQUARE;
    float breadth = metres_of_fine(MIN(building->width, building->depth)) * outline->scale;
    float radius = share * breadth / 2, foot = y + PARAPET_HEIGHT / 2;
    float rise = glm_min(radius, metres_of_fine(building_roof_rise(building)));
    draw_flat_roof(mason, outline, y, false);

    int rings = has_relief(mason) ? DOME_RINGS : FAR_DOME_RINGS;
    vec2 profile[DOME_RINGS + 2] = {{radius, y}};
    for (int i = 0; i <= rings; i++) {
        float angle = GLM_PI_2f * (float)i / (float)rings;
        glm_vec2_copy((vec2){i < rings ? radius * cosf(angle) : 0, foot + rise * sinf(angle)},
                      profile[i + 1]);
    }
    draw_turned(mason, mason->roofing, 0, 0, has_relief(mason) ? DOME_SIDES : FAR_DOME_SIDES,
                rings + 2, profile);
    if (has_relief(mason))
        draw_finial(mason, foot + rise, glm_min(FINIAL_HEIGHT, radius / 3));
}
