#include "client/app/overlay/overlay.h"

#include <stdarg.h>
#include <stdio.h>

#include "client/app/cameras/view_cube.h"
#include "client/app/overlay/figures.h"
#include "client/app/overlay/frustum.h"
#include "client/app/overlay/help.h"
#include "client/app/overlay/style.h"

static const double HINT_SECONDS = 8, FADE_SECONDS = 0.5, TALLY_SECONDS = 0.5;
static const double LONGEST_FRAME = 0.5; // seconds; a stall does not use up a notice's time

// Points.
enum { CUBE_RADIUS = 44, LEAST_WIDTH = 900, LEAST_HEIGHT = 540, MOST_HEIGHT = 1000 };
static const float LEAST_SCALE = 0.5F;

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
    if (pilot->in_overview)
        return overview_hints;
    return pilot->mode == MODE_WALKING && pilot->walker.swimming ? swimming_hints
                                                                 : by_mode[pilot->mode];
}

static void tally_motion(struct overlay *overlay, vector place, double seconds) {
    struct motion_tally *tally = &overlay->tally;
    tally->seconds += seconds;
    tally->metres += vector_length(vector_subtract(place, overlay->last_place));
    tally->frames++;
    overlay->last_place = place;

    if (tally->seconds >= TALLY_SECONDS) {
        overlay->frame_seconds = tally->seconds / tally->frames;
        overlay->speed = tally->metres / tally->seconds;
        *tally = (struct motion_tally){0};
    }
}

void overlay_advance(struct overlay *overlay, const struct pilot *pilot, double seconds) {
    if (!overlay->hints || !pilot->placed)
        overlay->last_place = vector_of(pilot->camera.at);
    tally_motion(overlay, vector_of(pilot->camera.at), seconds);

    overlay->notice_age += fmin(seconds, LONGEST_FRAME);
    overlay->hints_age += fmin(seconds, LONGEST_FRAME);
    // A swimmer who hops out of the water is not told again how to walk.
    bool hopping = overlay->hints == swimming_hints && hints_for(pilot) == walking_hints;
    if (overlay->hints != hints_for(pilot) && !(hopping && !pilot->walker.on_ground)) {
        overlay->hints = hints_for(pilot);
        overlay->hints_age = 0;
    }
}

float overlay_scale(int width, int height, float desktop_scale) {
    float wanted = fmaxf(desktop_scale, (float)height / MOST_HEIGHT);
    float fitting = fminf((float)width / LEAST_WIDTH, (float)height / LEAST_HEIGHT);
    return fmaxf(LEAST_SCALE, fminf(wanted, fitting));
}

struct arcball overlay_cube(double width, double scale) {
    double inset = (MARGIN + CUBE_RADIUS) * scale;
    return (struct arcball){width - inset, inset, CUBE_RADIUS * scale};
}

static struct hud_point point_of(vector place) {
    return (struct hud_point){(float)place.x, (float)place.y};
}

static void draw_cube_face(struct hud *hud, const struct camera *camera, struct arcball ball,
                           int face) {
    vector corners[4];
    float facing = (float)view_cube_face(camera, ball, face, corners);
    if (facing <= 0.001F)
        return;

    struct hud_point points[4];
    for (int i = 0; i < 4; i++)
        points[i] = point_of(corners[i]);
    hud_convex_polygon(hud, points, 4, cube_faces[face].colour);
    hud_convex_polygon(hud, points, 4, hud_faded(CUBE_SHADE, 1 - facing));
    for (int i = 0; i < 4; i++)
        hud_line(hud, points[i], points[(i + 1) % 4], LINE_WIDTH, CUBE_EDGE);

    // The name fades out before the face is too narrow for it.
    struct text_style name = HEADING(hud_faded(INK, glm_smoothstep(0.35F, 0.5F, facing)));
    name.align = 0.5F;
    hud_text(hud, point_of(vector_mix(corners[0], corners[2], 0.5)), name, cube_faces[face].name);
}

static void draw_cube(struct hud *hud, const struct camera *camera) {
    struct arcball ball = overlay_cube(hud_size(hud).x, 1);
    hud_disc(hud, (struct hud_point){(float)ball.x, (float)ball.y}, CUBE_RADIUS + 2,
             hud_faded(PANEL, 0.4F));
    for (int face = 0; face < CUBE_FACES; face++)
        draw_cube_face(hud, camera, ball, face);
}

// The pivot, and the ball's rim while it is held.
static void draw_orbit(struct hud *hud, const struct pilot *pilot) {
    enum { SEGMENTS = 96, HALO_RADIUS = 7, DOT_RADIUS = 4 };
    struct hud_point size = hud_size(hud);
    vector seen = camera_sees(&pilot->camera, pilot->orbit.pivot);
    if (seen.z >= 0)
        return;

    vector pivot = camera_project(&pilot->camera, size.x, size.y, seen);
    hud_disc(hud, point_of(pivot), HALO_RADIUS, PANEL);
    hud_disc(hud, point_of(pivot), DOT_RADIUS, ACCENT);

    double radius = pilot->orbit.ball.radius * size.y / pilot->screen.height;
    for (int i = 0; pilot->drag == DRAG_ARCBALL && i < SEGMENTS; i += 2) {
        struct hud_point ends[2];
        for (int end = 0; end < 2; end++) {
            double angle = 2 * M_PI * (i + end) / SEGMENTS;
            ends[end] =
                point_of(vector_add(pivot, VECTOR(radius * cos(angle), radius * sin(angle), 0)));
        }
        hud_line(hud, ends[0], ends[1], LINE_WIDTH, hud_faded(INK, 0.6F));
    }
}

// Along the bottom, in the `row`th place from it.
static void draw_banner(struct hud *hud, const char *text, int row, uint32_t colour,
                        float opacity) {
    enum { HEIGHT = 32, GAP = 6 };
    if (!*text || opacity <= 0)
        return;

    struct hud_point size = hud_size(hud);
    struct hud_point centre = {size.x / 2,
                               size.y - MARGIN - HEIGHT / 2.F - (float)row * (HEIGHT + GAP)};
    struct text_style style = BODY(hud_faded(INK, opacity));
    style.align = 0.5F;
    float room = fmaxf(size.x - HEIGHT - MARGIN, HEIGHT); // a phone has little
    style.size *= fminf(1, room / hud_text_width(hud, style, text));
    float width = hud_text_width(hud, style, text) + HEIGHT;
    hud_box(hud, (struct hud_rect){centre.x - width / 2, centre.y - HEIGHT / 2.F, width, HEIGHT},
            HEIGHT / 2.F, hud_faded(colour, opacity));
    hud_text(hud, centre, style, text);
}

static float fading(double age, double lifetime) {
    return (float)CLAMP((lifetime - age) / FADE_SECONDS, 0, 1);
}

void overlay_draw(const struct overlay *overlay, struct hud *hud,
                  const struct overlay_readings *readings) {
    const struct pilot *pilot = readings->pilot;
    if (readings->frame && readings->frame->watched)
        frustum_draw(hud, readings->frame);
    if (overlay->help) {
        help_draw(hud, readings->key_names, readings->host);
    } else if (!readings->frame) {
        hints_draw(hud, map_hints, readings->key_names, readings->host != HOST_TOUCH_PAGE);
    } else if (!overlay->hidden) {
        if (pilot->mode == MODE_ORBITING)
            draw_orbit(hud, pilot);
        if (overlay->figures || pilot->in_overview)
            figures_draw(overlay, hud, readings);
        if (pilot->screen.cube.radius > 0)
            draw_cube(hud, &pilot->camera);
        if (readings->host != HOST_TOUCH_PAGE)
            hints_draw(hud, overlay->hints, readings->key_names,
                       fading(overlay->hints_age, HINT_SECONDS));
    }

    bool lost = readings->status->state == SPRAWL_RECONNECTING;
    draw_banner(hud, "The connection is lost. Reconnecting…", 0, WARNING_PANEL, lost);
    draw_banner(hud, overlay->notice, lost, PANEL, fading(overlay->notice_age, NOTICE_SECONDS));
}
