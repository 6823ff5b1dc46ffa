// Ground floors with shops or a lobby. Each shop takes a bay or two between piers: a sign, perhaps
// an awning, display windows, and a door that is set back between them.
#include <string.h>

#include "common/shapes/building/trades.h"

static const float PIER = 0.32f, PIER_PROUD = 0.1f, PIER_BASE = 0.45f, BASE_PROUD = 0.14f;
static const float LEDGE_PROUD = 0.22f, LEDGE_HEIGHT = 0.16f, THRESHOLD = 0.04f;
static const float HEAD_SHARE = 0.74f, HIGHEST_HEAD = 3.6f, ABOVE_FASCIA = 0.24f,
                   TALLEST_FASCIA = 0.9f;
static const float FASCIA_PROUD = 0.16f, SIGN_MARGIN = 0.17f, LETTERS_PROUD = 0.02f;
static const float NARROWEST_LETTER = 0.3f;
static const float WINDOW_RECESS = 0.22f, DOOR_RECESS = 0.95f, RISER = 0.5f, LOBBY_RISER = 0.12f;
static const float WIDEST_PANE = 1.9f, MULLION = 0.07f;
static const float DOOR_WIDTH = 1.2f, LOBBY_DOOR_WIDTH = 2.4f, DOOR_HEIGHT = 2.15f,
                   KICK_PLATE = 0.3f;
static const float AWNING_REACH = 1.35f, AWNING_DROP = 0.5f, VALANCE = 0.18f, STRIPE = 0.36f;
static const float LOWEST_AWNING = 2.1f, CANOPY_REACH = 1.5f, CANOPY_HEIGHT = 0.14f;
static const uint32_t STRIPE_PAINT = 0xf0ebe0, HANDLE_PAINT = 0xd8c898;
static const float WIDEST_PAIR = 9;           // two bays that are wider are two shops
enum { PAIR_PERCENT = 70, LET_PERCENT = 75 }; // the odds of two bays, and of a shop in a lobby

struct shopfront {
    struct shop shop;
    struct room room;
    struct patch opening, door; // the door is empty if there is none
    bool is_lobby;
};

static void draw_piers(struct mason *mason, struct patch whole, struct patch opening) {
    const struct patch piers[] = {patch_columns(whole, whole.left, opening.left),
                                  patch_columns(whole, opening.right, whole.right)};
    for (size_t i = 0; i < COUNT_OF(piers); i++) {
        if (!is_close(mason)) {
            draw_panel(mason, mason->masonry, piers[i], 0);
            continue;
        }
        draw_block(mason, mason->masonry, patch_rows(piers[i], PIER_BASE, whole.top - LEDGE_HEIGHT),
                   -WINDOW_RECESS, PIER_PROUD, BLOCK_PIER);
        draw_block(mason, mason->stone, patch_rows(piers[i], -footing_depth(mason), PIER_BASE),
                   -WINDOW_RECESS, BASE_PROUD, BLOCK_STEP);
    }
}

static void draw_sign(struct mason *mason, const struct shop *shop, struct patch fascia) {
    if (!is_close(mason)) {
        draw_panel(mason, shop->fascia, fascia, 0);
        return;
    }
    draw_block(mason, shop->joinery, fascia, -WINDOW_RECESS, FASCIA_PROUD,
               BLOCK_LEDGE & ~BLOCK_FRONT);
    struct patch board = patch_grown(fascia, -MULLION);
    draw_surround(mason, shop->joinery, fascia, board, FASCIA_PROUD);
    draw_panel(mason, shop->fascia, board, FASCIA_PROUD);

    struct patch line = patch_grown(fascia, -SIGN_MARGIN);
    line = patch_columns(line, line.left + SIGN_MARGIN, line.right - SIGN_MARGIN);
    bool fits = (float)strlen(shop->name) * NARROWEST_LETTER <= patch_width(line);
    draw_text(mason, shop->letters, fits ? shop->name : shop->trade, shop->face, line,
              FASCIA_PROUD + LETTERS_PROUD);
}

// Square to the wall, with the shop's initial on both faces.
static void draw_hanging_sign(struct mason *mason, const struct shop *shop, float x, float y) {
    const float size = 0.6f, clearance = 0.25f, thickness = 0.06f, margin = 0.12f;
    struct wall_axes wall = mason->axes;
    vec2 near, far;
    mason_in_plan(mason, (vec2){x, 0}, near);
    mason_in_plan(mason, (vec2){x, clearance + size}, far);

    for (int side = 0; side < 2; side++) {
        float length = mason_face_wall(mason, side ? far : near, side ? near : far);
        struct patch board = {side ? 0 : clearance, side ? size : length, y, y + size};
        draw_block(mason, shop->joinery,
                   (struct patch){0, length, board.top, board.top + thickness}, 0, thickness / 2,
                   BLOCK_LEDGE);
        draw_block(mason, shop->fascia, board, 0, thickness / 2, BLOCK_LEDGE);
        draw_text(mason, shop->letters, (char[]){shop->name[0], 0}, shop->face,
                  patch_grown(board, -margin), thickness / 2 + LETTERS_PROUD);
    }
    mason->axes = wall;
}

static void draw_awning(struct mason *mason, const struct shop *shop, struct patch opening) {
    float high = opening.top, low = glm_max(high - AWNING_DROP, LOWEST_AWNING + VALANCE);
    float left = opening.left, right = opening.right, hem = low - VALANCE;
    if (low >= high)
        return;

    bool striped = shop->awning == AWNING_STRIPED && is_close(mason);
    int stripes = striped ? (int)(patch_width(opening) / STRIPE) | 1 : 1;
    for (int i = 0; i < stripes; i++) {
        struct coat cloth = i % 2 ? painted(STRIPE_PAINT) : shop->cloth;
        float from = glm_lerp(left, right, (float)i / (float)stripes);
        float to = glm_lerp(left, right, (float)(i + 1) / (float)stripes);
        DRAW_FACE(mason, cloth, {from, low, AWNING_REACH}, {to, low, AWNING_REACH}, {to, high, 0},
                  {from, high, 0});
        cloth.surface = SURFACE_LIT;
        DRAW_FACE(mason, cloth, {from, high, 0}, {to, high, 0}, {to, low, AWNING_REACH},
                  {from, low, AWNING_REACH});
        cloth.surface = SURFACE_PLAIN;
        draw_block(mason, cloth, (struct patch){from, to, hem, low}, AWNING_REACH, AWNING_REACH,
                   is_close(mason) ? BLOCK_FRONT | BLOCK_BACK : BLOCK_FRONT);
    }

    for (int end = 0; end < 2 && is_close(mason); end++) {
        float x = end ? right : left;
        DRAW_FACE(mason, shop->cloth, {x, high, 0}, {x, low, 0}, {x, low, AWNING_REACH});
        DRAW_FACE(mason, shop->cloth, {x, high, 0}, {x, low, AWNING_REACH}, {x, low, 0});
    }
}

static void draw_display(struct mason *mason, const struct shopfront *front, struct patch patch) {
    struct coat joinery = front->shop.joinery;
    float riser = front->is_lobby ? LOBBY_RISER : RISER, z = -WINDOW_RECESS;
    struct patch glass = patch_rows(patch, riser, patch.top);
    if (patch.left >= patch.right)
        return;
    draw_block(mason, joinery, patch_rows(patch, 0, riser), z, MULLION / 2, BLOCK_STEP);
    draw_glass(mason, &front->room, glass, z);

    int panes = (int)ceilf(patch_width(patch) / WIDEST_PANE);
    for (int i = 0; i <= panes; i++) {
        float x =
            glm_lerp(patch.left + MULLION / 2, patch.right - MULLION / 2, (float)i / (float)panes);
        draw_block(mason, joinery, patch_about(glass, x, MULLION), z, z + MULLION, BLOCK_PIER);
    }
    if (patch.top > DOOR_HEIGHT + RISER)
        draw_block(mason, joinery, patch_rows(patch, DOOR_HEIGHT, DOOR_HEIGHT + MULLION), z,
                   z + MULLION / 2, BLOCK_FRONT | BLOCK_BOTTOM);
}

static void draw_doorway(struct mason *mason, const struct shopfront *front) {
    const float handle_low = 0.9f, handle_high = 1.3f, handle_width = 0.03f, stile = 0.13f;
    struct coat joinery = front->shop.joinery;
    struct patch hole = front->door;
    float z = -DOOR_RECESS, head = glm_min(DOOR_HEIGHT, hole.top);
    joinery.surface = SURFACE_LIT;
    draw_reveals(mason, joinery, hole, z, -WINDOW_RECESS);
    draw_block(mason, mason->stone, patch_rows(hole, -footing_depth(mason), THRESHOLD), z,
               PIER_PROUD, BLOCK_STEP);
    draw_steps_downhill(mason, hole, PIER_PROUD);
    draw_glazing(mason, &front->room, joinery, patch_rows(hole, head, hole.top), z, 1, 1);

    int leaves = front->is_lobby ? 2 : 1;
    float width = patch_width(hole) / (float)leaves;
    for (int i = 0; i < leaves; i++) {
        struct patch leaf = {hole.left + width * (float)i, hole.left + width * (float)(i + 1), 0,
                             head};
        struct patch glass = patch_rows(patch_grown(leaf, -stile), KICK_PLATE, head - stile);
        draw_surround(mason, joinery, leaf, glass, z);
        draw_glass(mason, &front->room, glass, z);

        float x = i ? leaf.left + stile / 2 : leaf.right - stile / 2;
        draw_block(mason, painted(HANDLE_PAINT),
                   patch_rows(patch_about(leaf, x, handle_width), handle_low, handle_high), z,
                   z + MULLION, BLOCK_LEDGE);
    }
}

static void draw_shopfront(struct mason *mason, const struct shopfront *front) {
    struct patch whole = front->room.patch, opening = front->opening, door = front->door;
    float fascia_top =
        glm_clamp(whole.top - ABOVE_FASCIA, opening.top, opening.top + TALLEST_FASCIA);
    draw_piers(mason, whole, opening);
    draw_panel(mason, mason->masonry, patch_rows(opening, fascia_top, whole.top), 0);
    draw_sign(mason, &front->shop, patch_rows(opening, opening.top, fascia_top));

    if (front->shop.awning)
        draw_awning(mason, &front->shop, opening);
    if (front->is_lobby && door.left < door.right)
        draw_block(mason, front->shop.joinery,
                   patch_rows(opening, opening.top - CANOPY_HEIGHT, opening.top), 0, CANOPY_REACH,
                   BLOCK_LEDGE);
    if (!is_close(mason)) {
        draw_glass(mason, &front->room, opening, 0);
        return;
    }

    draw_display(mason, front, patch_columns(opening, opening.left, door.left));
    draw_display(mason, front, patch_columns(opening, door.right, opening.right));
    if (door.left < door.right)
        draw_doorway(mason, front);
    if (front->shop.hanging_sign)
        draw_hanging_sign(mason, &front->shop, whole.left + PIER / 2, opening.top);
}

static void draw_shop(struct mason *mason, const struct faced_wall *wall, int first, int end,
                      struct rng *rng) {
    bool entrance = wall->door_bay >= first && wall->door_bay < end;
    bool let = RNG_CHANCE(rng, LET_PERCENT) && !entrance;
    struct shopfront front = {.is_lobby = mason->type->ground_floor == GROUND_FLOOR_LOBBY && !let};
    front.shop = front.is_lobby ? lobby_of(mason, entrance, rng) : shop_at_random(rng);

    struct patch whole = bays_patch(mason, wall, first, end, 0);
    front.room = (struct room){whole, wall->first_bay + first, 0, front.shop.room};
    front.opening = (struct patch){whole.left + PIER, whole.right - PIER, 0,
                                   glm_min(whole.top * HEAD_SHARE, HIGHEST_HEAD)};

    int bay = entrance ? wall->door_bay : rng_between(rng, first, end - 1);
    struct patch door_bay = bays_patch(mason, wall, bay, bay + 1, 0);
    float width = !front.is_lobby ? DOOR_WIDTH : entrance ? LOBBY_DOOR_WIDTH : 0;
    width = glm_min(width, glm_max(patch_width(door_bay) - 2 * PIER, 0));
    front.door = width > 0 ? patch_about(front.opening, patch_middle(door_bay), width)
                           : patch_about(front.opening, front.opening.right, 0);
    draw_shopfront(mason, &front);
}

void draw_shops(struct mason *mason, const struct faced_wall *wall) {
    float bay = wall->length / (float)wall->bays;
    for (int first = 0, end; first < wall->bays; first = end) {
        struct rng rng = {hash_point(mason->seed, wall->first_bay, first)};
        bool pair = RNG_CHANCE(&rng, PAIR_PERCENT) || 3 * bay <= WIDEST_PAIR;
        end = first + (pair && 2 * bay <= WIDEST_PAIR ? 2 : 1);
        if (end + 1 == wall->bays && 3 * bay <= WIDEST_PAIR)
            end++;
        end = MIN(end, wall->bays);
        struct patch whole = bays_patch(mason, wall, first, end, 0);
        if (mason_needs(mason, patch_rows(whole, -footing_depth(mason), whole.top), CANOPY_REACH))
            draw_shop(mason, wall, first, end, &rng);
    }

    struct patch ledge = {0, wall->length, mason->storey - LEDGE_HEIGHT, mason->storey};
    draw_block(mason, mason->trim, ledge, 0, LEDGE_PROUD, BLOCK_LEDGE);
}
