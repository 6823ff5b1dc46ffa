// Windows and doors that are set into the wall.
#include "common/shapes/building/parts.h"

static const float WINDOW_RECESS = 0.13f, DOOR_RECESS = 0.28f, PROUD = 0.025f;
static const float FRAME = 0.06f, GLAZING_BAR = 0.03f, CASING = 0.11f, LINTEL = 0.2f;
static const float SILL_HEIGHT = 0.07f, SILL_PROUD = 0.08f, SILL_EARS = 0.08f;
static const float SHUTTER_PROUD = 0.05f, SLATS_METRES = 0.6f, TIMBER = 0.17f, BRACE = 0.14f;
static const float DOOR_WIDTH = 1.05f, DOOR_HEIGHT = 2.1f, FANLIGHT = 0.45f, HEADROOM = 0.3f;
static const float WIDEST_LOADING_DOOR = 4.5f, HIGHEST_LOADING_DOOR = 4.2f, LOADING_JAMB = 0.4f;
static const float ROLLER_METRES = 2;
static const uint32_t TIMBER_PAINT = 0x4a3628, LANTERN_PAINT = 0xffe2b0, IRON_PAINT = 0x26282b;

enum { RAFTERS_TO_A_BAY = 3 };

// A home has studies and halls too.
static const uint16_t ROOMS[] = {MATERIAL_HOME_ROOM, MATERIAL_HOME_ROOM, MATERIAL_HOME_ROOM,
                                 MATERIAL_BOOKSHOP_ROOM, MATERIAL_LOBBY_ROOM};
static const uint32_t ROOM_PAINTS[] = {0xf4ead8, 0xe8d8b8, 0xd8e2d8, 0xd8dee8, 0xf0d8c8, 0xffffff};

struct room home_room(const struct mason *mason, struct patch patch, int bay, int storey) {
    struct rng rng = {hash_point(mason->seed, bay, storey)};
    uint16_t picture = RNG_PICK(&rng, ROOMS);
    struct coat coat = {picture, RNG_PICK(&rng, ROOM_PAINTS), 1, SURFACE_HOME};
    return (struct room){patch, bay, storey, coat};
}

void draw_glass(struct mason *mason, const struct room *room, struct patch patch, float z) {
    struct patch whole = room->patch;
    float width = patch_width(whole), height = whole.top - whole.bottom;
    struct patch cells = {(float)room->bay + (patch.left - whole.left) / width,
                          (float)room->bay + (patch.right - whole.left) / width,
                          (float)room->storey + (patch.bottom - whole.bottom) / height,
                          (float)room->storey + (patch.top - whole.bottom) / height};
    draw_picture(mason, room->coat, patch, z, cells);
}

// Glass in a frame, with bars between its panes.
void draw_glazing(struct mason *mason, const struct room *room, struct coat frame,
                  struct patch hole, float z, int across, int up) {
    struct patch glass = patch_grown(hole, -FRAME);
    if (glass.left >= glass.right || glass.bottom >= glass.top) {
        draw_panel(mason, frame, hole, z);
        return;
    }
    draw_surround(mason, frame, hole, glass, z);
    draw_glass(mason, room, glass, z);

    for (int i = 1; i < across; i++) {
        float x = glm_lerp(glass.left, glass.right, (float)i / (float)across);
        float width = 2 * i == across ? FRAME : GLAZING_BAR;
        draw_panel(mason, frame, patch_about(glass, x, width), z + PROUD);
    }
    for (int i = 1; i < up; i++) {
        float y = glm_lerp(glass.bottom, glass.top, (float)i / (float)up);
        draw_panel(mason, frame, patch_rows(glass, y - GLAZING_BAR / 2, y + GLAZING_BAR / 2),
                   z + PROUD / 2);
    }
}

// It stands out of a wall that has no hole for it.
void draw_attic_window(struct mason *mason, struct patch hole, float z) {
    enum { ATTIC_STOREY = -1 };
    struct patch whole = patch_grown(hole, 1);
    struct room room = home_room(mason, whole, (int)hole.left, ATTIC_STOREY);
    if (!is_close(mason)) {
        draw_glass(mason, &room, hole, z + SILL_PROUD);
        return;
    }
    draw_block(mason, mason->trim, hole, z, z + SILL_PROUD, BLOCK_LEDGE & ~BLOCK_FRONT);
    draw_glazing(mason, &room, mason->trim, hole, z + SILL_PROUD, 2, 2);
}

static void draw_shutters(struct mason *mason, struct patch bay, struct patch hole) {
    struct coat slats = {MATERIAL_CLAPBOARD, mason->accent.paint, SLATS_METRES, SURFACE_PLAIN};
    float width = glm_min(patch_width(hole) / 2, hole.left - bay.left - FRAME);
    draw_block(mason, slats, patch_columns(hole, hole.left - width, hole.left), 0, SHUTTER_PROUD,
               BLOCK_PIER);
    draw_block(mason, slats, patch_columns(hole, hole.right, hole.right + width), 0, SHUTTER_PROUD,
               BLOCK_PIER);
}

// Posts beside the opening and at the bay's edges, rails, and a brace in each panel.
static void draw_timbers(struct mason *mason, struct patch bay, struct patch hole) {
    struct coat oak = coat_of(MATERIAL_BOARDS, TIMBER_PAINT);
    struct patch inside = patch_grown(bay, -TIMBER / 2);
    inside.bottom += TIMBER / 2;
    draw_surround(mason, oak, bay, inside, PROUD);
    draw_surround(mason, oak,
                  patch_about(inside, patch_middle(hole), patch_width(hole) + 2 * TIMBER),
                  patch_rows(hole, inside.bottom, inside.top), PROUD);
    draw_panel(mason, oak, patch_rows(hole, hole.top, glm_min(hole.top + TIMBER, inside.top)),
               PROUD);

    const float feet[] = {inside.left, inside.right}, heads[] = {hole.left, hole.right};
    for (int i = 0; i < 2; i++) {
        float inwards = (i ? -TIMBER : TIMBER) / 2;
        draw_stroke(mason, oak, (vec2){feet[i] + inwards, inside.bottom},
                    (vec2){heads[i] - 3 * inwards, inside.top}, BRACE, PROUD / 2);
    }
}

static void draw_lintel(struct mason *mason, struct patch hole) {
    struct patch lintel = {hole.left - CASING, hole.right + CASING, hole.top, hole.top + LINTEL};
    draw_block(mason, mason->trim, lintel, 0, PROUD, BLOCK_FRONT | BLOCK_BOTTOM);
}

// The ends of the beams that carry the ceiling.
static void draw_rafters(struct mason *mason, struct patch bay) {
    const float reach = 0.4f;
    struct patch row = patch_rows(bay, bay.top - 2 * TIMBER, bay.top - TIMBER);
    for (int i = 0; i < RAFTERS_TO_A_BAY; i++) {
        float x = glm_lerp(bay.left, bay.right, ((float)i + 0.5f) / RAFTERS_TO_A_BAY);
        draw_block(mason, mason->trim, patch_about(row, x, TIMBER), 0, reach, BLOCK_LEDGE);
    }
}

static void draw_trim(struct mason *mason, struct patch bay, struct patch hole) {
    struct patch casing = patch_grown(hole, CASING);
    switch (mason->type->trim) {
    case TRIM_CASINGS:
        draw_surround(mason, mason->trim, patch_rows(casing, hole.bottom, casing.top), hole, PROUD);
        break;
    case TRIM_LINTELS:
        draw_lintel(mason, hole);
        break;
    case TRIM_TIMBERS:
        draw_timbers(mason, bay, hole);
        break;
    case TRIM_RAFTERS:
        draw_lintel(mason, hole);
        draw_rafters(mason, bay);
    }
}

void draw_window_bay(struct mason *mason, const struct faced_wall *wall, int bay, int storey) {
    const struct building_type *type = mason->type;
    struct patch whole = bays_patch(mason, wall, bay, bay + 1, storey);
    if (!mason_needs(mason, whole, WINDOW_RECESS))
        return;
    if (!type->window) {
        draw_panel(mason, mason->masonry, whole, 0);
        return;
    }

    struct patch hole =
        patch_about(whole, patch_middle(whole), patch_width(whole) * type->window_width / 100);
    hole.bottom = whole.bottom + mason->storey * type->window_sill / 100;
    hole.top = whole.bottom + mason->storey * type->window_head / 100;
    struct room room = home_room(mason, whole, wall->first_bay + bay, storey);
    draw_surround(mason, mason->masonry, whole, hole, 0);
    draw_reveals(mason, type->trim == TRIM_CASINGS ? mason->trim : mason->masonry, hole,
                 -WINDOW_RECESS, 0);
    draw_glazing(mason, &room, mason->trim, hole, -WINDOW_RECESS, type->panes_across,
                 type->panes_up);

    struct patch sill = {hole.left - SILL_EARS, hole.right + SILL_EARS, hole.bottom - SILL_HEIGHT,
                         hole.bottom};
    draw_block(mason, mason->trim, sill, 0, SILL_PROUD, BLOCK_LEDGE);
    draw_trim(mason, whole, hole);
    if (type->trim == TRIM_SHUTTERS)
        draw_shutters(mason, whole, hole);
}

static void draw_lantern(struct mason *mason, float x, float y) {
    const float width = 0.14f, height = 0.22f, lid = 0.04f;
    struct patch glass = {x - width / 2, x + width / 2, y, y + height};
    draw_block(mason, shining(LANTERN_PAINT), glass, 0, width, BLOCK_PIER | BLOCK_BOTTOM);
    draw_block(mason, painted(IRON_PAINT),
               patch_rows(patch_grown(glass, lid / 2), glass.top, glass.top + lid), 0,
               width + lid / 2, BLOCK_LEDGE);
}

// Panelled, under a fanlight where the storey has room for one.
void draw_door_bay(struct mason *mason, const struct faced_wall *wall, int bay) {
    const float lantern_aside = 0.32f, lantern_height = 1.7f, narrowest_jamb = 0.1f;
    struct patch whole = bays_patch(mason, wall, bay, bay + 1, 0);
    struct patch door = patch_about(
        whole, patch_middle(whole),
        glm_min(DOOR_WIDTH * door_scale(mason), patch_width(whole) - 2 * narrowest_jamb));
    door.top = glm_min(DOOR_HEIGHT * door_scale(mason), whole.top - HEADROOM);
    struct patch hole = door;
    if (is_close(mason) && door.top + FANLIGHT + HEADROOM < whole.top)
        hole.top += FANLIGHT;
    if (door.left >= door.right) {
        draw_panel(mason, mason->wall, whole, 0);
        return;
    }

    float z = is_close(mason) ? -DOOR_RECESS : 0;
    struct coat leaf = coat_of(MATERIAL_DOOR_LEAF, mason->accent.paint);
    draw_surround(mason, is_close(mason) ? mason->masonry : mason->wall, whole, hole, 0);
    draw_picture(mason, leaf, door, z, (struct patch){0, 1, -1, 0});
    if (!is_close(mason))
        return;

    struct room hall = home_room(mason, whole, wall->first_bay + bay, 0);
    draw_glazing(mason, &hall, mason->trim, patch_rows(hole, door.top, hole.top), z, 3, 1);
    draw_reveals(mason, mason->trim, hole, z, 0);
    struct patch casing = patch_rows(patch_grown(hole, CASING), 0, hole.top + CASING);
    if (mason->type->trim == TRIM_TIMBERS)
        draw_timbers(mason, whole, hole);
    else
        draw_surround(mason, mason->trim, casing, hole, PROUD);
    if (mason->type->trim == TRIM_RAFTERS)
        draw_rafters(mason, whole);
    if (hole.right + 2 * lantern_aside < whole.right)
        draw_lantern(mason, hole.right + lantern_aside, glm_min(lantern_height, door.top));
}

void draw_loading_bay(struct mason *mason, const struct faced_wall *wall, int bay) {
    struct patch whole = bays_patch(mason, wall, bay, bay + 1, 0);
    float jamb = glm_min(LOADING_JAMB, patch_width(whole) / 4);
    struct patch hole = patch_about(whole, patch_middle(whole),
                                    glm_min(WIDEST_LOADING_DOOR, patch_width(whole) - 2 * jamb));
    hole.top = glm_min(HIGHEST_LOADING_DOOR, whole.top - HEADROOM);

    // A small door is white as often as not.
    bool plain = hole.top < HIGHEST_LOADING_DOOR && hash_mix(mason->seed) % 2;
    struct coat roller = {MATERIAL_CLAPBOARD, (plain ? mason->trim : mason->accent).paint,
                          ROLLER_METRES, SURFACE_PLAIN};
    draw_surround(mason, is_close(mason) ? mason->masonry : mason->wall, whole, hole, 0);
    draw_panel(mason, roller, hole, is_close(mason) ? -DOOR_RECESS : 0);
    if (!is_close(mason))
        return;

    draw_reveals(mason, mason->trim, hole, -DOOR_RECESS, 0);
    draw_surround(mason, mason->trim, patch_rows(patch_grown(hole, CASING), 0, hole.top + CASING),
                  hole, PROUD);
    if (hole.top + 2 * HEADROOM < whole.top)
        draw_lantern(mason, patch_middle(hole), hole.top + HEADROOM);
}
