#include "client/app/view/map_controls.h"

static const double PAN_SPEED = 700, BOOST = 3; // points a second, and times that
static const double STEPS_A_DOUBLING = 2, PINCH_STEPS_A_DOUBLING = 4;

void map_controls_open(struct viewer *viewer) {
    viewer->requests.hold_pointer = viewer->overlay.help = false;
    pilot_release(&viewer->pilot);
    map_open(&viewer->map, vector_of(viewer->pilot.camera.at));
}

static void travel_to_place(struct viewer *viewer, const struct named_place *place) {
    struct pilot *pilot = &viewer->pilot;
    bool on_foot = pilot->mode == MODE_WALKING;
    const struct place_view *view = on_foot ? &place->on_foot : &place->from_air;
    struct pose pose = {{view->at[0], view->at[1], view->at[2]},
                        .look = {view->yaw, view->pitch, 0}};
    pilot_travel(pilot, pose_camera(&pose, viewer->view.fov), on_foot);
    overlay_notify(&viewer->overlay, "%s", place->name);
}

static void travel(struct viewer *viewer) {
    struct world_map *map = &viewer->map;
    const struct named_place *place = map_place_pointed_at(map);
    if (place)
        travel_to_place(viewer, place);
    else
        pilot_travel_over(&viewer->pilot, viewport_ground(&map->viewport, map->pointer));
    map_close(map, viewer->client);
}

static void click(struct viewer *viewer) {
    static const enum action actions[MAP_BUTTONS] = {[MAP_CLOSE] = ACTION_MAP,
                                                     [MAP_ZOOM_IN] = ACTION_FASTER,
                                                     [MAP_ZOOM_OUT] = ACTION_SLOWER,
                                                     [MAP_RECENTRE] = ACTION_SPAWN};
    enum map_button button = map_button_pointed_at(&viewer->map);
    if (button == MAP_BUTTONS)
        travel(viewer);
    else
        map_controls_take_action(viewer, actions[button]);
}

bool map_controls_take_pointer(struct viewer *viewer, const struct input_event *event) {
    struct world_map *map = &viewer->map;
    double scale = viewer_overlay_scale(viewer);
    struct hud_point point = {(float)(event->x / scale), (float)(event->y / scale)};
    bool by_touch = viewer->host == HOST_TOUCH_PAGE;
    if (event->kind == EVENT_POINTER_MOVE)
        map_move_pointer(map, point);
    map->has_pointer &= !by_touch || map->is_pressed;
    if (!map->is_open)
        return false;

    switch (event->kind) {
    case EVENT_BUTTON_DOWN:
        map_press(map, point);
        return true;
    case EVENT_BUTTON_UP:
        if (map_release(map, point) && !viewer->overlay.help &&
            (event->button == BUTTON_PRIMARY || event->button == BUTTON_FINGER))
            click(viewer);
        map->has_pointer &= !by_touch;
        return true;
    case EVENT_POINTER_MOVE:
        return true;
    case EVENT_WHEEL:
        map_zoom(map, event->steps / (by_touch ? PINCH_STEPS_A_DOUBLING : STEPS_A_DOUBLING),
                 !by_touch);
        return true;
    default:
        return false;
    }
}

bool map_controls_take_action(struct viewer *viewer, enum action action) {
    struct world_map *map = &viewer->map;
    if (!map->is_open || action == ACTION_HELP || action == ACTION_FULLSCREEN ||
        action == ACTION_PRINT_VIEW || (action == ACTION_ESCAPE && viewer->overlay.help))
        return false;

    if (action == ACTION_MAP || action == ACTION_ESCAPE)
        map_close(map, viewer->client);
    else if (action == ACTION_FASTER || action == ACTION_SLOWER)
        map_zoom(map, action == ACTION_FASTER ? 1 : -1, false);
    else if (action == ACTION_SPAWN)
        map_recentre(map);
    return true;
}

void map_controls_apply(struct viewer *viewer, const struct controls *controls, double seconds) {
    double points = PAN_SPEED * (controls->boost ? BOOST : 1) * seconds;
    map_pan(&viewer->map, points * (controls->move.x - controls->turn.y),
            points * (controls->move.z - controls->turn.x));
    map_advance(&viewer->map, seconds);
}
