// What stands before the walls: steps, porches, verandas, colonnades, balconies and stilts.
#include "common/shapes/building/parts.h"

static const float STEP_RISE = 0.18f, STEP_RUN = 0.27f, STEPS_WIDTH = 1.5f, LONGEST_FLIGHT = 1;
static const float PORCH_WIDTH = 2.3f, PORCH_DEPTH = 1.2f, VERANDA_DEPTH = 1.6f;
static const float POST = 0.14f, BEAM = 0.18f, PORCH_EAVES = 0.2f, PORCH_PITCH = 0.55f;
static const float HIGHEST_BEAM = 2.45f, LEAN_TO_RISE = 0.55f, DECK = 0.18f;
static const float RAIL_HEIGHT = 0.95f, RAIL = 0.07f, BALUSTER = 0.05f, BALUSTER_PITCH = 0.2f;
static const float BALCONY_DEPTH = 1.2f, BALCONY_SLAB = 0.16f, BALCONY_MARGIN = 0.35f;
static const float PORTICO_DEPTH = 1.9f, ENTABLATURE_SHARE = 0.12f, PEDIMENT_PITCH = 0.3f;
static const float COLUMN_RADIUS = 0.42f, NECK_RADIUS = 0.34f, CAPITAL_RADIUS = 0.55f,
                   HIGHEST_PEDIMENT = 3.5f;
static const uint32_t DECK_PAINT = 0x9c8468;
enum {
    COLUMN_SIDES = 10,
    MOST_STEPS_DOWNHILL = 5,
    MOST_BAYS_OF_A_GALLERY = 4,
    BAYS_TO_A_BALCONY = 3
};
enum { HIGHEST_BALCONY = 14 }; // storeys

static struct coat decking(void) {
    return coat_of(MATERIAL_BOARDS, DECK_PAINT);
}

// Down from the floor at a distance from the wall. A tall flight is steeper.
static void draw_steps(struct mason *mason, struct patch columns, float z) {
    int count = (int)roundf(mason->stoop / STEP_RISE);
    float run = glm_min(STEP_RUN, LONGEST_FLIGHT / (float)MAX(count, 1));
    struct coat coat = building_has(mason->building, FEATURE_STILTS) ? decking() : mason->stone;
    for (int i = 0; i < count; i++) {
        float top = -mason->stoop * (float)i / (float)count;
        draw_block(mason, coat, patch_rows(columns, -footing_depth(mason), top), z + run * (float)i,
                   z + run * (float)(i + 1), i ? BLOCK_STEP : BLOCK_STEP | BLOCK_BACK);
    }
}

// On a slope, a door away from the main one may lie above the pavement. Elsewhere these are buried.
void draw_steps_downhill(struct mason *mason, struct patch columns, float z) {
    float drop = footing_depth(mason) - metres_of_fine(LEAST_PLINTH);
    for (int i = 1; i <= MOST_STEPS_DOWNHILL && STEP_RISE * (float)i < drop; i++) {
        struct patch step = patch_rows(columns, -footing_depth(mason), -STEP_RISE * (float)i);
        draw_block(mason, mason->stone, step, z + STEP_RUN * (float)(i - 1),
                   z + STEP_RUN * (float)i, BLOCK_STEP);
    }
}

// Between two points of the wall's X and Z. Balusters show only from close by.
static void draw_railing(struct mason *mason, struct coat coat, const vec2 from, const vec2 to,
                         float y) {
    struct wall_axes wall = mason->axes;
    vec2 ends[2];
    mason_in_plan(mason, from, ends[0]);
    mason_in_plan(mason, to, ends[1]);
    struct patch whole = {0, mason_face_wall(mason, ends[0], ends[1]), y, y + RAIL_HEIGHT};

    const unsigned both = BLOCK_FRONT | BLOCK_BACK;
    draw_block(mason, coat, patch_rows(whole, whole.top - RAIL, whole.top), -RAIL / 2, RAIL / 2,
               is_close(mason) ? BLOCK_WHOLE : both);
    int gaps = is_close(mason) ? (int)(whole.right / BALUSTER_PITCH) : 0;
    for (int i = 0; i <= gaps && gaps > 0; i++) {
        float x = whole.right * (float)i / (float)gaps;
        draw_block(mason, coat, patch_about(patch_rows(whole, y, whole.top - RAIL), x, BALUSTER), 0,
                   0, both);
    }
    if (!gaps)
        draw_block(mason, coat, patch_rows(whole, y + RAIL_HEIGHT / 3, y + RAIL_HEIGHT / 2), 0, 0,
                   both);
    mason->axes = wall;
}

// A small roof whose gable looks away from the wall.
static void draw_pediment(struct mason *mason, struct coat face, struct patch beam, float depth,
                          float rise) {
    float left = beam.left - PORCH_EAVES, right = beam.right + PORCH_EAVES, y = beam.top;
    float middle = patch_middle(beam), peak = y + rise, front = depth + PORCH_EAVES;
    draw_block(mason, mason->trim, (struct patch){left, right, y - RAIL, y}, 0, front,
               BLOCK_PIER | BLOCK_BOTTOM);
    DRAW_FACE(mason, face, {left, y, front}, {right, y, front}, {middle, peak, front});
    DRAW_FACE(mason, face, {right, y, 0}, {left, y, 0}, {middle, peak, 0});
    DRAW_FACE(mason, mason->roofing, {left, y, 0}, {left, y, front}, {middle, peak, front},
              {middle, peak, 0});
    DRAW_FACE(mason, mason->roofing, {right, y, front}, {right, y, 0}, {middle, peak, 0},
              {middle, peak, front});
}

static void draw_post(struct mason *mason, float x, float z, float bottom, float top) {
    draw_block(mason, mason->trim, (struct patch){x - POST / 2, x + POST / 2, bottom, top},
               z - POST, z, BLOCK_POST);
}

static void draw_porch(struct mason *mason, struct patch door_bay) {
    struct patch porch =
        patch_about(door_bay, patch_middle(door_bay), glm_min(PORCH_WIDTH, patch_width(door_bay)));
    float head = glm_min(HIGHEST_BEAM + BEAM, mason->storey - BEAM);
    draw_block(mason, mason->stone, patch_rows(porch, -footing_depth(mason), 0), 0, PORCH_DEPTH,
               BLOCK_STEP);
    draw_post(mason, porch.left + POST / 2, PORCH_DEPTH, 0, head);
    draw_post(mason, porch.right - POST / 2, PORCH_DEPTH, 0, head);
    draw_pediment(mason, mason->trim, patch_rows(porch, head, head + RAIL), PORCH_DEPTH,
                  patch_width(porch) / 2 * PORCH_PITCH);
}

static void draw_veranda(struct mason *mason, const struct faced_wall *wall, struct patch steps) {
    float length = wall->length, depth = VERANDA_DEPTH, front = depth + PORCH_EAVES;
    float high = mason->storey - RAIL, low = glm_max(high - LEAN_TO_RISE, high / 2);
    bool stilts = building_has(mason->building, FEATURE_STILTS);
    float bottom = stilts ? -DECK : -footing_depth(mason);
    draw_block(mason, decking(), (struct patch){0, length, bottom, 0}, 0, depth, BLOCK_LEDGE);

    for (int i = 0; i <= wall->bays; i++) {
        float x = glm_lerp(POST / 2, length - POST / 2, (float)i / (float)wall->bays);
        draw_post(mason, x, depth - RAIL / 2, stilts ? -footing_depth(mason) : 0, low);
    }
    float z = depth - POST / 2 - RAIL / 2, left = POST / 2, right = length - POST / 2;
    draw_railing(mason, mason->trim, (vec2){left, 0}, (vec2){left, z}, 0);
    draw_railing(mason, mason->trim, (vec2){left, z}, (vec2){steps.left, z}, 0);
    draw_railing(mason, mason->trim, (vec2){steps.right, z}, (vec2){right, z}, 0);
    draw_railing(mason, mason->trim, (vec2){right, z}, (vec2){right, 0}, 0);

    draw_block(mason, mason->trim, (struct patch){0, length, low - BEAM / 2, low}, 0, front,
               BLOCK_PIER | BLOCK_BOTTOM);
    DRAW_FACE(mason, mason->roofing, {0, low, front}, {length, low, front}, {length, high, 0},
              {0, high, 0});
    DRAW_FACE(mason, mason->trim, {0, low, 0}, {0, low, front}, {0, high, 0});
    DRAW_FACE(mason, mason->trim, {length, low, front}, {length, low, 0}, {length, high, 0});
}

static void draw_colonnade(struct mason *mason, const struct faced_wall *wall) {
    float top = (float)mason->building->tiers[0].storeys * mason->storey;
    float neck = top * (1 - ENTABLATURE_SHARE), radius = COLUMN_RADIUS, wide = CAPITAL_RADIUS;
    struct patch whole = {0, wall->length, -footing_depth(mason), 0};
    draw_block(mason, mason->stone, whole, 0, PORTICO_DEPTH, BLOCK_STEP);
    draw_block(mason, mason->masonry, patch_rows(whole, neck, top), 0, PORTICO_DEPTH,
               BLOCK_PIER | BLOCK_BOTTOM);
    draw_pediment(mason, mason->masonry, patch_rows(whole, top, top + RAIL), PORTICO_DEPTH,
                  glm_min(wall->length / 2 * PEDIMENT_PITCH, HIGHEST_PEDIMENT));

    float cap = glm_min(radius, neck / 4);
    const vec2 column[] = {{wide, 0}, {radius, cap}, {NECK_RADIUS, neck - cap}, {wide, neck}};
    for (int i = 0; i <= wall->bays; i++)
        draw_turned(mason, mason->trim,
                    glm_lerp(wide, wall->length - wide, (float)i / (float)wall->bays),
                    PORTICO_DEPTH - wide, COLUMN_SIDES, COUNT_OF(column), column);
}

void draw_approach(struct mason *mason, const struct faced_wall *wall) {
    const struct building *building = mason->building;
    struct patch bay = bays_patch(mason, wall, wall->door_bay, wall->door_bay + 1, 0);
    struct patch steps = patch_about(bay, patch_middle(bay),
                                     glm_min(STEPS_WIDTH * door_scale(mason), patch_width(bay)));

    struct patch whole = {0, wall->length, -footing_depth(mason),
                          metres_of_fine(building_top(building))};
    if (!mason_needs(mason, whole, metres_of_fine(BUILDING_OVERHANG)))
        return;

    if (building_has(building, FEATURE_COLONNADE)) {
        draw_colonnade(mason, wall);
        draw_steps(mason, patch_columns(bay, 0, wall->length), PORTICO_DEPTH);
    } else if (building_has(building, FEATURE_VERANDA)) {
        draw_veranda(mason, wall, steps);
        draw_steps(mason, steps, VERANDA_DEPTH);
    } else if (building_has(building, FEATURE_PORCH)) {
        draw_porch(mason, bay);
        draw_steps(mason, steps, PORCH_DEPTH);
    } else {
        draw_steps(mason, steps, 0);
    }
}

static void draw_gallery(struct mason *mason, struct patch bays) {
    float left = bays.left + BALCONY_MARGIN, right = bays.right - BALCONY_MARGIN, y = bays.bottom;
    float z = BALCONY_DEPTH - RAIL;
    draw_block(mason, mason->trim, (struct patch){left - RAIL, right + RAIL, y - BALCONY_SLAB, y},
               0, BALCONY_DEPTH, BLOCK_LEDGE);
    draw_railing(mason, mason->trim, (vec2){left, 0}, (vec2){left, z}, y);
    draw_railing(mason, mason->trim, (vec2){left, z}, (vec2){right, z}, y);
    draw_railing(mason, mason->trim, (vec2){right, z}, (vec2){right, 0}, y);
}

// A tub, which is cheap enough for a wall with dozens.
static void draw_balcony(struct mason *mason, struct patch bays) {
    struct patch tub = {bays.left + BALCONY_MARGIN, bays.right - BALCONY_MARGIN,
                        bays.bottom - BALCONY_SLAB, bays.bottom + RAIL_HEIGHT};
    draw_block(mason, mason->trim, tub, 0, BALCONY_DEPTH, BLOCK_PIER | BLOCK_BOTTOM);
    draw_block(mason, mason->stone, tub, 0, BALCONY_DEPTH, BLOCK_TOP);
}

// A house has a gallery on each storey, and a block has stacks of balconies.
void draw_balconies(struct mason *mason, const struct faced_wall *wall, int bottom, int top) {
    bool house = wall->bays <= MOST_BAYS_OF_A_GALLERY && top <= mason->type->modelled_storeys;
    int first = (wall->bays - 1) % BAYS_TO_A_BALCONY / 2;
    for (int storey = bottom; storey < MIN(top, HIGHEST_BALCONY); storey++) {
        if (!mason_needs(mason, bays_patch(mason, wall, 0, wall->bays, storey), BALCONY_DEPTH))
            continue;
        if (house)
            draw_gallery(mason, bays_patch(mason, wall, 0, wall->bays, storey));
        for (int bay = first; !house && bay < wall->bays; bay += BAYS_TO_A_BALCONY)
            draw_balcony(mason, bays_patch(mason, wall, bay, bay + 1, storey));
    }
}

void draw_stilts(struct mason *mason, const struct faced_wall *wall, float depth) {
    const float stilt = 0.24f;
    draw_panel(mason, mason->trim, (struct patch){0, wall->length, -DECK, 0}, 0);
    for (int bay = 0; bay < wall->bays; bay++) {
        float x = bays_patch(mason, wall, bay, bay + 1, 0).left;
        draw_block(mason, decking(), (struct patch){x, x + stilt, -depth, -DECK}, -stilt, 0,
                   BLOCK_POST);
    }
}
