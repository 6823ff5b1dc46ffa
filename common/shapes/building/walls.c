// A tier's walls. From afar a wall is one picture of windows, which repeats for each bay and
// storey. Nearer, the lowest storeys are built bay by bay.
#include "common/shapes/building/parts.h"

static const float NARROWEST_BAY = 0.6f; // of the type's own; a shorter wall is blank
static const float NARROWEST_SHOP = 2.4f;
static const float PLINTH_PROUD = 0.04f, PLINTH_HEIGHT = 0.02f;

enum { BAYS_TO_A_LOADING_DOOR = 3 };

static struct coat picture_of(const struct mason *mason, uint16_t material,
                              enum surface_kind surface) {
    return (struct coat){material, mason->wall.paint, 1, surface};
}

// Bays need not be whole, since those of a round wall run on across its sides.
static void draw_storeys(struct mason *mason, float length, float first_bay, float bays, int bottom,
                         int top) {
    struct patch patch = {0, length, (float)bottom * mason->storey, (float)top * mason->storey};
    if (mason->type->window && bays > 0)
        draw_picture(mason, picture_of(mason, mason->type->window, SURFACE_PLAIN), patch, 0,
                     (struct patch){first_bay, first_bay + bays, (float)bottom, (float)top});
    else
        draw_panel(mason, is_close(mason) && !bottom ? mason->masonry : mason->wall, patch, 0);
}

static void draw_ground_pictures(struct mason *mason, const struct faced_wall *wall,
                                 uint16_t material, int first, int end) {
    struct patch patch = bays_patch(mason, wall, first, end, 0);
    struct patch cells = {(float)(wall->first_bay + first), (float)(wall->first_bay + end), 0, 1};
    enum surface_kind surface = material == mason->type->window ? SURFACE_PLAIN : SURFACE_SHOPFRONT;
    if (material)
        draw_picture(mason, picture_of(mason, material, surface), patch, 0, cells);
    else
        draw_panel(mason, mason->wall, patch, 0);
}

static bool has_loading_door(const struct mason *mason, const struct faced_wall *wall, int bay) {
    if (mason->type->ground_floor != GROUND_FLOOR_LOADING || wall->door_bay == NO_DOOR)
        return false;
    return wall->bays < BAYS_TO_A_LOADING_DOOR ||
           (bay - wall->door_bay) % BAYS_TO_A_LOADING_DOOR == 0;
}

static void draw_far_ground_floor(struct mason *mason, const struct faced_wall *wall) {
    const struct building_type *type = mason->type;
    uint16_t material = wall->has_shops && type->shopfront ? type->shopfront : type->window;
    if (wall->door_bay == NO_DOOR || !type->door) {
        draw_ground_pictures(mason, wall, material, 0, wall->bays);
        return;
    }
    draw_ground_pictures(mason, wall, material, 0, wall->door_bay);
    draw_ground_pictures(mason, wall, type->door, wall->door_bay, wall->door_bay + 1);
    draw_ground_pictures(mason, wall, material, wall->door_bay + 1, wall->bays);
}

static void draw_window_bays(struct mason *mason, const struct faced_wall *wall, int first,
                             int end) {
    if (!is_close(mason))
        draw_ground_pictures(mason, wall, mason->type->window, first, end);
    for (int bay = first; is_close(mason) && bay < end; bay++)
        draw_window_bay(mason, wall, bay, 0);
}

static void draw_ground_floor(struct mason *mason, const struct faced_wall *wall) {
    if (wall->has_shops) {
        draw_shops(mason, wall);
        return;
    }

    int first = 0;
    for (int bay = 0; bay < wall->bays; bay++) {
        bool loading = has_loading_door(mason, wall, bay);
        if (!loading && bay != wall->door_bay)
            continue;
        draw_window_bays(mason, wall, first, bay);
        (loading ? draw_loading_bay : draw_door_bay)(mason, wall, bay);
        first = bay + 1;
    }
    draw_window_bays(mason, wall, first, wall->bays);
}

// Returns the first storey that is left to the picture of windows.
static int draw_lower_storeys(struct mason *mason, const struct faced_wall *wall, int top) {
    if (has_relief(mason)) {
        draw_ground_floor(mason, wall);
    } else if (mason->detail == BUILDING_PLAIN && (mason->type->shopfront || mason->type->door)) {
        draw_far_ground_floor(mason, wall);
    } else {
        return 0;
    }

    int storey = 1;
    for (; is_close(mason) && storey < MIN(top, mason->type->modelled_storeys); storey++)
        for (int bay = 0; bay < wall->bays; bay++)
            draw_window_bay(mason, wall, bay, storey);
    return storey;
}

// What holds the ground floor up.
static void draw_footing(struct mason *mason, const struct tier_outline *outline) {
    float depth = footing_depth(mason);
    bool stilts = building_has(mason->building, FEATURE_STILTS) && has_relief(mason);
    if (is_close(mason) && !stilts) {
        const vec2 plinth[] = {
            {PLINTH_PROUD, -depth}, {PLINTH_PROUD, PLINTH_HEIGHT}, {0, PLINTH_HEIGHT}};
        draw_moulding(mason, mason->stone, outline, COUNT_OF(plinth), plinth);
        return;
    }

    if (stilts)
        draw_cap(mason, mason->trim, outline, 0, -1);
    for (int side = 0; side < outline->count; side++) {
        struct faced_wall wall = {.bays =
                                      footprint_bays(outline->footprint, side, mason->type->bay)};
        wall.length = mason_face_wall(mason, outline->corners[side + 1], outline->corners[side]);
        if (stilts)
            draw_stilts(mason, &wall, depth);
        else
            draw_panel(mason, mason->stone, (struct patch){0, wall.length, -depth, 0}, 0);
    }
}

static float perimeter_of(const struct tier_outline *outline) {
    float length = 0;
    for (int side = 0; side < outline->count; side++)
        length +=
            glm_vec2_distance((float *)outline->corners[side], (float *)outline->corners[side + 1]);
    return length;
}

static struct faced_wall face_wall(struct mason *mason, const struct tier_outline *outline,
                                   int side, int bottom, float first_bay) {
    const struct building *building = mason->building;
    unsigned facing = footprint_facing(outline->footprint, side);
    struct faced_wall wall = {
        .length = mason_face_wall(mason, outline->corners[side + 1], outline->corners[side]),
        .first_bay = (int)first_bay,
        .door_bay = NO_DOOR,
        .on_street = (building->street_walls | WALL_FRONT) & facing,
    };
    if (bottom > 0) {
        wall.bays = (int)glm_max(roundf(wall.length / metres_of_fine(building->type.bay)), 1);
        return wall;
    }

    wall.bays = footprint_bays(outline->footprint, side, building->type.bay);
    wall.has_shops = wall.length >= NARROWEST_SHOP && building_has_shops(building, facing);
    if (side == outline->door_side)
        wall.door_bay = door_bay_of(wall.bays);
    return wall;
}

// The width of bays that run on round the whole tier, or 0 if each wall has its own.
static float round_bay_of(const struct mason *mason, const struct tier_outline *outline) {
    if (outline->count < ROUND_SIDES)
        return 0;
    float perimeter = perimeter_of(outline), bay = metres_of_fine(mason->type->bay);
    return glm_max(perimeter, bay) / glm_max(roundf(perimeter / bay), 1);
}

void draw_walls(struct mason *mason, const struct tier_outline *outline, int bottom, int top) {
    float narrowest = NARROWEST_BAY * metres_of_fine(mason->type->bay);
    float round_bay = round_bay_of(mason, outline), first_bay = 0;
    bool is_round = round_bay > 0;

    // From left to right, as the pictures run.
    for (int side = outline->count - 1; side >= 0; side--) {
        struct faced_wall wall = face_wall(mason, outline, side, bottom, first_bay);
        bool door = wall.door_bay != NO_DOOR, party = outline->party_sides >> side & 1 && !door;
        bool blank = party || (wall.length < narrowest && !door);
        float bays = is_round && !party ? wall.length / round_bay : blank ? 0 : (float)wall.bays;

        int storey = bottom;
        if (bottom == 0 && !blank)
            storey = draw_lower_storeys(mason, &wall, is_round ? 1 : top);
        draw_storeys(mason, wall.length, first_bay, bays, storey, top);
        first_bay += bays;

        if (!has_relief(mason))
            continue;
        if (door)
            draw_approach(mason, &wall);
        if (wall.on_street && !blank && !is_round &&
            building_has(mason->building, FEATURE_BALCONIES))
            draw_balconies(mason, &wall, bottom + (wall.has_shops ? 2 : 1), top);
    }

    // From afar, the ground is too coarse for a small plinth to matter.
    if (bottom == 0 && (mason->detail != BUILDING_OUTLINE || footing_depth(mason) > mason->storey))
        draw_footing(mason, outline);
}
