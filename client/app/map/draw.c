// Puts the map together: tiles, the camera, names, buttons and a scale.
#include <stdio.h>

#include "client/app/map/map.h"
#include "client/app/overlay/style.h"

#define VIEW_CONE 0xffc85716U

// Points.
enum { ARROW = 13, ARROW_RIM = 4, CONE = 96, CONE_LAYERS = 6, CONE_PIECES = 12 };
enum { ICON = 7, STROKE = 2, LONGEST_BAR = 140, STRIP = 30, TICK = 4 };
enum { BARB_DEGREES = 142, WIDEST_CONE_DEGREES = 120 };

static struct hud_point moved(struct hud_point from, double yaw, double points) {
    vector way = vector_scale(yaw_direction(yaw), points);
    return (struct hud_point){from.x + (float)way.x, from.y + (float)way.z};
}

// Fans on top of each other, so that it fades outwards.
static void draw_cone(struct hud *hud, struct hud_point at, double yaw, double width) {
    for (int layer = 1; layer <= CONE_LAYERS; layer++) {
        struct hud_point fan[CONE_PIECES + 2] = {at};
        for (int i = 0; i <= CONE_PIECES; i++)
            fan[i + 1] = moved(at, yaw + width * ((double)i / CONE_PIECES - 0.5),
                               (double)CONE * layer / CONE_LAYERS);
        hud_convex_polygon(hud, fan, COUNT_OF(fan), VIEW_CONE);
    }
}

static void draw_arrow(struct hud *hud, struct hud_point at, double yaw, double size,
                       uint32_t colour) {
    struct hud_point corners[] = {moved(at, yaw, size), moved(at, yaw + BARB_DEGREES, size),
                                  moved(at, yaw, -size / 3), moved(at, yaw - BARB_DEGREES, size)};
    for (int i = 0; i < 4; i++)
        hud_line(hud, corners[i], corners[(i + 1) % 4], ARROW_RIM, SOLID_PANEL);
    hud_convex_polygon(hud, corners, 4, colour); // a fan from its tip
    for (int i = 0; i < 4; i++)
        hud_line(hud, corners[i], corners[(i + 1) % 4], 1, colour);
}

// Once it is out of sight, it waits at the nearest edge.
static void draw_camera(const struct map_viewport *viewport, const struct camera *camera,
                        struct hud *hud) {
    struct hud_point size = viewport->size,
                     at = viewport_point(viewport, camera->at[0], camera->at[2]);
    struct hud_point shown = {CLAMP(at.x, MARGIN, size.x - MARGIN),
                              CLAMP(at.y, MARGIN, size.y - MARGIN)};
    double yaw = camera_look(camera).yaw;
    double width = 2 * degrees(atan(tan(radians(camera->fov) / 2) * size.x / size.y));

    bool is_in_sight = shown.x == at.x && shown.y == at.y;
    if (is_in_sight)
        draw_cone(hud, at, yaw, fmin(width, WIDEST_CONE_DEGREES));
    draw_arrow(hud, shown, yaw, is_in_sight ? ARROW : ICON, ACCENT);
}

static void draw_stroke(struct hud *hud, struct hud_point middle, double yaw, uint32_t colour) {
    hud_line(hud, moved(middle, yaw, -ICON), moved(middle, yaw, ICON), STROKE, colour);
}

static void draw_button(const struct world_map *map, enum map_button button, struct hud *hud) {
    struct hud_rect rect = map_button_rect(map, button);
    struct hud_point middle = {rect.x + rect.width / 2, rect.y + rect.height / 2};
    uint32_t ink = map_button_pointed_at(map) == button ? ACCENT : INK;
    hud_box(hud, rect, CORNER, PANEL);

    if (button == MAP_RECENTRE) {
        draw_arrow(hud, middle, 45, ICON + 1, ink);
        return;
    }
    draw_stroke(hud, middle, button == MAP_CLOSE ? 45 : 90, ink);
    if (button != MAP_ZOOM_OUT)
        draw_stroke(hud, middle, button == MAP_CLOSE ? -45 : 0, ink);
}

// The greatest of 1, 2 or 5 times a power of ten.
static double round_down(double metres) {
    double power = pow(10, floor(log10(metres))), digit = metres / power;
    return power * (digit >= 5 ? 5 : digit >= 2 ? 2 : 1);
}

static void draw_scale(const struct map_viewport *viewport, struct hud *hud) {
    double metres = round_down(LONGEST_BAR * viewport->metres);
    char text[32];
    snprintf(text, sizeof text, metres < 1000 ? "%.0f m" : "%.0f km",
             metres < 1000 ? metres : metres / 1000);

    float bar = (float)(metres / viewport->metres);
    float width = bar + hud_text_width(hud, BODY(INK), text) + 3 * PADDING;
    struct hud_rect panel = {viewport->size.x - MARGIN - width, viewport->size.y - MARGIN - STRIP,
                             width, STRIP};
    struct hud_point left = {panel.x + width - PADDING - bar, panel.y + STRIP / 2.F};
    struct hud_point right = {left.x + bar, left.y};
    hud_box(hud, panel, CORNER, PANEL);
    hud_text(hud, (struct hud_point){panel.x + PADDING, left.y}, BODY(INK), text);
    hud_line(hud, left, right, LINE_WIDTH, INK);
    hud_line(hud, moved(left, 0, TICK), moved(left, 0, -TICK), LINE_WIDTH, INK);
    hud_line(hud, moved(right, 0, TICK), moved(right, 0, -TICK), LINE_WIDTH, INK);
}

// What a click would do, and how far that is.
static void draw_caption(const struct world_map *map, struct hud *hud) {
    const struct named_place *place = map_place_pointed_at(map);
    vector goal = place ? VECTOR(place->at[0], 0, place->at[2])
                        : viewport_ground(&map->viewport, map->pointer);
    const char *title = place ? place->name : "Map";
    char detail[96] = "choose where to go";
    double kilometres = hypot(goal.x - map->camera.x, goal.z - map->camera.z) / 1000;
    if (place)
        snprintf(detail, sizeof detail, "%s, %.1f km away", place_kind_names[place->kind],
                 kilometres);
    else if (map->has_pointer)
        snprintf(detail, sizeof detail, "x %.0f, z %.0f, %.1f km away", goal.x, goal.z, kilometres);

    float title_width = hud_text_width(hud, HEADING(ACCENT), title);
    float width = title_width + hud_text_width(hud, BODY(INK), detail) + 3 * PADDING;
    float y = MARGIN + STRIP / 2.F;
    hud_box(hud, (struct hud_rect){MARGIN, MARGIN, width, STRIP}, CORNER, PANEL);
    hud_text(hud, (struct hud_point){MARGIN + PADDING, y}, HEADING(ACCENT), title);
    hud_text(hud, (struct hud_point){MARGIN + 2 * PADDING + title_width, y}, BODY(INK), detail);
}

void map_draw(struct world_map *map, const struct camera *camera, struct hud *hud) {
    tiles_show(&map->tiles, &map->viewport, hud);
    draw_camera(&map->viewport, camera, hud);
    labels_lay_out(&map->labels, &map->tiles, &map->viewport, hud);
    labels_draw(&map->labels, map_place_pointed_at(map), hud);

    for (enum map_button button = 0; button < MAP_BUTTONS; button++)
        draw_button(map, button, hud);
    draw_scale(&map->viewport, hud);
    draw_caption(map, hud);
}
