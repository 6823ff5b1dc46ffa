#include "client/app/map/map.h"

#include "client/app/overlay/style.h"
#include "client/lib/compact.h"

// Metres to a point.
static const double FIRST_SCALE = 8, FINEST_SCALE = 0.75, COARSEST_SCALE = 128;
static const double ZOOM_SECONDS = 0.07;

// Points.
enum { CLICK_SLACK = 6, BUTTON_SIDE = 40, BUTTON_GAP = 6 };

static void move_centre(struct world_map *map, vector to) {
    map->viewport.centre = VECTOR(CLAMP(to.x, -CAMERA_REACH, CAMERA_REACH), 0,
                                  CLAMP(to.z, -CAMERA_REACH, CAMERA_REACH));
}

void map_recentre(struct world_map *map) {
    move_centre(map, map->camera);
}

void map_open(struct world_map *map, vector camera) {
    map->is_open = true;
    map->camera = camera;
    map->viewport.metres = map->wanted_metres =
        map->wanted_metres > 0 ? map->wanted_metres : FIRST_SCALE;
    map->labels.count = 0;
    map_recentre(map);
}

// Its tiles stay, but what it has yet to fetch would hold up the chunks of the view.
void map_close(struct world_map *map, sprawl_client *client) {
    map->is_open = map->is_pressed = false;
    compact_forget_sheets(client);
}

void map_pan(struct world_map *map, double right, double down) {
    vector way = vector_scale(VECTOR(right, 0, down), map->viewport.metres);
    move_centre(map, vector_add(map->viewport.centre, way));
}

void map_zoom(struct world_map *map, double doublings, bool about_pointer) {
    struct hud_point middle = {map->viewport.size.x / 2, map->viewport.size.y / 2};
    map->wanted_metres = CLAMP(map->wanted_metres * exp2(-doublings), FINEST_SCALE, COARSEST_SCALE);
    map->anchor = about_pointer && map->has_pointer ? map->pointer : middle;
}

void map_advance(struct world_map *map, double seconds) {
    struct map_viewport *viewport = &map->viewport;
    vector held = viewport_ground(viewport, map->anchor);
    viewport->metres = map->wanted_metres *
                       pow(viewport->metres / map->wanted_metres, exp(-seconds / ZOOM_SECONDS));

    vector slip = vector_subtract(held, viewport_ground(viewport, map->anchor));
    move_centre(map, vector_add(viewport->centre, slip));
}

static bool has_strayed(const struct world_map *map, struct hud_point point) {
    return hypotf(point.x - map->pressed.x, point.y - map->pressed.y) > CLICK_SLACK;
}

void map_press(struct world_map *map, struct hud_point point) {
    map->pointer = map->pressed = point;
    map->has_pointer = map->is_pressed = true;
    map->is_dragged = false;
}

void map_move_pointer(struct world_map *map, struct hud_point point) {
    struct hud_point from = map->is_dragged ? map->pointer : map->pressed;
    map->is_dragged = map->is_pressed && (map->is_dragged || has_strayed(map, point));
    if (map->is_dragged)
        map_pan(map, from.x - point.x, from.y - point.y);
    map->pointer = point;
    map->has_pointer = true;
}

// A second finger ends the press of the first, but somewhere else.
bool map_release(struct world_map *map, struct hud_point point) {
    bool is_click = map->is_pressed && !map->is_dragged && !has_strayed(map, point);
    map->is_pressed = map->is_dragged = false;
    return is_click;
}

struct hud_rect map_button_rect(const struct world_map *map, enum map_button button) {
    return (struct hud_rect){map->viewport.size.x - MARGIN - BUTTON_SIDE,
                             MARGIN + (float)button * (BUTTON_SIDE + BUTTON_GAP), BUTTON_SIDE,
                             BUTTON_SIDE};
}

// The gaps count too, so that a near miss does not travel.
enum map_button map_button_pointed_at(const struct world_map *map) {
    enum map_button button = 0;
    for (; button < MAP_BUTTONS; button++) {
        struct hud_rect rect = map_button_rect(map, button);
        if (map->has_pointer && map->pointer.x > rect.x - BUTTON_GAP &&
            map->pointer.y < rect.y + rect.height + BUTTON_GAP)
            break;
    }
    return button;
}

const struct named_place *map_place_pointed_at(const struct world_map *map) {
    bool points = map->has_pointer && !map->is_dragged && map_button_pointed_at(map) == MAP_BUTTONS;
    return points ? labels_pick(&map->labels, map->pointer) : NULL;
}
