#include "client/app/overlay/overlay.h"

#include <stdarg.h>
#include <stdio.h>

#include "client/app/cameras/view_cube.h"
#include "client/app/overlay/figures.h"
#include "client/app/overlay/frustum.h"
#include "client/app/overlay/help.h"
#include "client/app/overlay/style.h"

enum { HINT_SECONDS = 12, CUBE_RADIUS = 52 };

void overlay_notify(struct overlay *overlay, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(overlay->notice, sizeof overlay->notice, format, arguments);
    va_end(arguments);
    overlay->notice_age = 0;
}

static const struct help_line *hints_for(const struct pilot *pilot) {
    static const struct help_line *const by_mode[] = {[MODE_FLYING] = flying_hints,
                                                      [MODE_WALKING] = walking_hints,
                                                      [MODE_ORBITING] = orbiting_hints};
    return pilot->in_overview ? overview_hints : by_mode[pilot->mode];
}

void overlay_advance(struct overlay *overlay, const struct pilot *pilot, double seconds) {
    vector place = vector_of(pilot->camera.at);
    double metres = overlay->hints ? vector_length(vector_subtract(place, overlay->last_place)) : 0;
    overlay->last_place = place;
    overlay->notice_age += fmin(seconds, 0.5);
    if (overlay->hints != hints_for(pilot))
        overlay->hints_age = 0;
    overlay->hints = hints_for(pilot);
    if (metres > 0.1 * seconds || overlay->hints_age > HINT_SECONDS - 1)
        overlay->hints_age += seconds;

    struct tally *tally = &overlay->tally;
    *tally = (struct tally){tally->seconds + seconds, tally->metres + metres, tally->frames + 1};
    if (tally->seconds >= 0.5) {
        overlay->frame_seconds = tally->seconds / tally->frames;
        overlay->speed = tally->metres / tally->seconds;
        *tally = (struct tally){0};
    }
}

struct arcball overlay_cube(double width, double scale) {
    double inset = (MARGIN + CUBE_RADIUS) * scale;
    return (struct arcball){width - inset, inset, CUBE_RADIUS * scale};
}

static struct point point_of(vector place) {
    return (struct point){(float)place.x, (float)place.y};
}

static void draw_disc(struct hud *hud, struct point centre, float radius, uint32_t colour) {
    hud_box(hud, (struct rect){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius},
            radius, colour);
}

static void draw_cube_face(struct hud *hud, const struct camera *camera, struct arcball ball,
                           int face) {
    vector corners[4];
    float facing = (float)view_cube_face(camera, ball, face, corners);
    if (facing <= 0.001F)
        return;
    struct point points[4];
    for (int i = 0; i < 4; i++)
        points[i] = point_of(corners[i]);
    hud_convex_polygon(hud, points, 4, cube_faces[face].colour);
    hud_convex_polygon(hud, points, 4, hud_faded(0x00000070, 1 - facing));
    for (int i = 0; i < 4; i++)
        hud_line(hud, points[i], points[(i + 1) % 4], 1.5F, 0xf2f5faff);
    struct text_style name = HEADING(hud_faded(INK, CLAMP(6 * facing - 2, 0, 1)));
    name.align = 0.5F;
    hud_text(hud, point_of(vector_mix(corners[0], corners[2], 0.5)), name, cube_faces[face].name);
}

static void draw_cube(struct hud *hud, const struct camera *camera) {
    struct arcball ball = overlay_cube(hud_size(hud).x, 1);
    draw_disc(hud, (struct point){(float)ball.x, (float)ball.y}, CUBE_RADIUS + 2,
              hud_faded(PANEL, 0.4F));
    for (int face = 0; face < CUBE_FACES; face++)
        draw_cube_face(hud, camera, ball, face);
}

// The pivot, and the ball's rim while it is held.
static void draw_orbit(struct hud *hud, const struct pilot *pilot) {
    enum { SEGMENTS = 96 };
    struct point size = hud_size(hud);
    vector seen = camera_sees(&pilot->camera, pilot->orbit.pivot);
    if (seen.z >= 0)
        return;
    vector pivot = camera_project(&pilot->camera, size.x, size.y, seen);
    draw_disc(hud, point_of(pivot), 7, PANEL);
    draw_disc(hud, point_of(pivot), 4.5F, ACCENT);
    double radius = pilot->orbit.ball.radius * size.y / pilot->screen.height;
    for (int i = 0; pilot->drag == DRAG_ARCBALL && i < SEGMENTS; i += 2) {
        struct point ends[2];
        for (int end = 0; end < 2; end++) {
            double angle = 2 * M_PI * (i + end) / SEGMENTS;
            ends[end] =
                point_of(vector_add(pivot, VECTOR(radius * cos(angle), radius * sin(angle), 0)));
        }
        hud_line(hud, ends[0], ends[1], 1.5F, hud_faded(INK, 0.6F));
    }
}

// Along the bottom, in the `row`th place from it.
static void draw_banner(struct hud *hud, const char *text, int row, uint32_t colour,
                        float opacity) {
    enum { HEIGHT = 32 };
    if (!*text || opacity <= 0)
        return;
    struct point size = hud_size(hud);
    struct point centre = {size.x / 2, size.y - MARGIN - HEIGHT / 2.F - (float)row * (HEIGHT + 6)};
    struct text_style style = BODY(hud_faded(INK, opacity));
    style.align = 0.5F;
    float width = hud_text_width(hud, style, text) + HEIGHT;
    hud_box(hud, (struct rect){centre.x - width / 2, centre.y - HEIGHT / 2.F, width, HEIGHT},
            HEIGHT / 2.F, hud_faded(colour, opacity));
    hud_text(hud, centre, style, text);
}

static float fading(double age, double lifetime) {
    return (float)CLAMP(2 * (lifetime - age), 0, 1);
}

static void draw_hints(const struct overlay *overlay, struct hud *hud) {
    static const struct help_line reminder[] = {{"keys", .actions = {ACTION_HELP}}, {0}};
    float opacity = fading(overlay->hints_age, HINT_SECONDS);
    hints_draw(hud, opacity > 0 ? overlay->hints : reminder, opacity > 0 ? opacity : 0.7F);
}

void overlay_draw(const struct overlay *overlay, struct hud *hud, const struct readings *readings) {
    const struct pilot *pilot = readings->pilot;
    if (readings->frame->watched)
        frustum_draw(hud, readings->frame);
    if (overlay->help) {
        help_draw(hud);
    } else if (!overlay->hidden) {
        if (pilot->mode == MODE_ORBITING)
            draw_orbit(hud, pilot);
        figures_draw(overlay, hud, readings);
        draw_cube(hud, &readings->frame->camera);
        draw_hints(overlay, hud);
    }
    bool lost = readings->status->state == SPRAWL_RECONNECTING;
    draw_banner(hud, "The connection is lost. Reconnecting…", 0, WARNING_PANEL, lost);
    draw_banner(hud, overlay->notice, lost, PANEL, fading(overlay->notice_age, NOTICE_SECONDS));
}
