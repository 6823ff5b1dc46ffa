// The viewer's map: what it shows, and what the pointer does to it.
#pragma once

#include "client/app/map/labels.h"

enum map_button { MAP_CLOSE, MAP_ZOOM_IN, MAP_ZOOM_OUT, MAP_RECENTRE, MAP_BUTTONS };

// Starts zeroed.
struct world_map {
    bool is_open;
    struct map_viewport viewport;
    vector camera;           // where it was when the map opened
    double wanted_metres;    // to a point, which the viewport eases towards
    struct hud_point anchor; // what stays put meanwhile

    struct hud_point pointer, pressed;
    bool has_pointer, is_pressed, is_dragged;

    struct map_tiles tiles;
    struct map_labels labels;
};

// About the camera, at the scale that it last had.
void map_open(struct world_map *map, vector camera);
void map_close(struct world_map *map, sprawl_client *client);

// Once a frame, after the input.
void map_advance(struct world_map *map, double seconds);

void map_recentre(struct world_map *map);
void map_pan(struct world_map *map, double right, double down); // by points
void map_zoom(struct world_map *map, double doublings, bool about_pointer);

void map_press(struct world_map *map, struct hud_point point);
void map_move_pointer(struct world_map *map, struct hud_point point);
// Whether that made a click.
bool map_release(struct world_map *map, struct hud_point point);

struct hud_rect map_button_rect(const struct world_map *map, enum map_button button);
// MAP_BUTTONS if the pointer is on none.
enum map_button map_button_pointed_at(const struct world_map *map);
// NULL if it is on no name.
const struct named_place *map_place_pointed_at(const struct world_map *map);

// draw.c. All of the map but its hints, over a blank picture.
void map_draw(struct world_map *map, const struct camera *camera, struct hud *hud);
