#include "client/app/options/view_options.h"

#include <string.h>
#include <strings.h>

#include "client/render/gl/offscreen.h"
#include "common/basics.h"

enum { MAX_PICTURE_SIDE = 8192, MIN_FOV = 1, MAX_FOV = 170, MIN_VIEW_DISTANCE = 16 };

const char *const quality_names[] = {[QUALITY_LOW] = "low", [QUALITY_HIGH] = "high"};
const char *const renderer_names[RENDERER_CHOICES] = {"auto", "gl", "cpu"};

static bool read_at(const struct flag *flag, const char *text, struct error *error) {
    double numbers[3];
    return pose_set_at(flag->target, numbers, flag_scan_numbers(text, ',', numbers, 3), error);
}

static bool read_look(const struct flag *flag, const char *text, struct error *error) {
    double numbers[3];
    return pose_set_look(flag->target, numbers, flag_scan_numbers(text, ',', numbers, 3), error);
}

static bool read_time(const struct flag *flag, const char *text, struct error *error) {
    return pose_set_time(flag->target, text, error);
}

static bool read_size(const struct flag *flag, const char *text, struct error *error) {
    char *end;
    long width = strtol(text, &end, 10);
    long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < 1 || height < 1 || width > MAX_PICTURE_SIDE || height > MAX_PICTURE_SIDE)
        return FAIL(error, "expected WIDTHxHEIGHT, each from 1 to %d", MAX_PICTURE_SIDE);
    struct view_options *view = flag->target;
    view->width = (int)width;
    view->height = (int)height;
    return true;
}

// Of the two flags, either may come first.
static bool settle_quality(struct view_options *view, struct error *error) {
    if (!view->quality_given)
        view->quality = view->renderer == RENDERER_CPU ? QUALITY_LOW : QUALITY_HIGH;
    return view->renderer != RENDERER_CPU || view->quality == QUALITY_LOW ||
           FAIL(error, "the CPU draws only low quality; high needs --renderer gl");
}

static bool read_quality(const struct flag *flag, const char *text, struct error *error) {
    bool low = strcasecmp(text, quality_names[QUALITY_LOW]) == 0;
    if (!low && strcasecmp(text, quality_names[QUALITY_HIGH]) != 0)
        return FAIL(error, "expected low or high");
    struct view_options *view = flag->target;
    view->quality = low ? QUALITY_LOW : QUALITY_HIGH;
    view->quality_given = true;
    return settle_quality(view, error);
}

static bool read_renderer(const struct flag *flag, const char *text, struct error *error) {
    struct view_options *view = flag->target;
    for (view->renderer = 0; view->renderer < RENDERER_CHOICES; view->renderer++)
        if (strcasecmp(text, renderer_names[view->renderer]) == 0)
            return settle_quality(view, error);
    return FAIL(error, "expected auto, gl or cpu");
}

static bool read_headlight(const struct flag *flag, const char *text, struct error *error) {
    CONTAINER_OF(flag->target, struct view_options, headlight)->headlight_given = true;
    return flag_read_switch(flag, text, error);
}

void view_options_init(struct view_options *view) {
    *view = (struct view_options){
        .pose = POSE_NOT_GIVEN,
        .fov = DEFAULT_FOV,
        .width = DEFAULT_WIDTH,
        .height = DEFAULT_HEIGHT,
        .gpu = ANY_GPU,
        .quality = QUALITY_HIGH,
        .flags = {
            {"at", "X,Y,Z", "metres, Y up from sea level (the world's spawn)", read_at,
             .target = &view->pose},
            {"look", "YAW,PITCH[,ROLL]", "degrees: yaw 0 is -Z, 90 is +X; pitch -90 is down",
             read_look, .target = &view->pose},
            {"fov", "DEG", "vertical field of view (70)", flag_read_number, &view->fov, MIN_FOV,
             MAX_FOV},
            {"size", "WxH", "pixels (1280x720)", read_size, .target = view},
            {"time", "HH:MM", "time of day (10:00)", read_time, .target = &view->pose},
            {"view-distance", "M", "how far the world is loaded (16000; more from high up)",
             flag_read_number, &view->view_distance, MIN_VIEW_DISTANCE, SPRAWL_MAX_VIEW_DISTANCE},
            {"quality", "low|high", "low has no shadows or anti-aliasing", read_quality,
             .target = view},
            {"renderer", "auto|gl|cpu", "auto is the CPU for low quality without a GPU",
             read_renderer, .target = view},
            {"gpu", "N", "the device that draws, from 0 (the first GPU that works)",
             flag_read_integer, &view->gpu, 0, MAX_GPUS - 1},
            {"assets", "DIR", "your own textures, models and shaders", flag_read_text,
             .target = &view->assets},
            {"headlight", NULL, "the viewer's spotlight, or =off (on in a window at night)",
             read_headlight, .target = &view->headlight},
            {"overview", NULL, "show the camera and its culling from outside", flag_read_switch,
             .target = &view->overview},
            {"no-cull", NULL, "draw what is out of sight too", flag_read_switch,
             .target = &view->no_cull},
            {"wireframe", NULL, "draw the edges of triangles", flag_read_switch,
             .target = &view->wireframe},
            {"level-colours", NULL, "tint chunks by their level of detail", flag_read_switch,
             .target = &view->level_colours},
        }};
}

double view_distance_at(const struct view_options *view, double height) {
    enum { DISTANCE_PER_HEIGHT = 24 };
    if (view->view_distance > 0)
        return view->view_distance;
    return fmin(fmax(round(DISTANCE_PER_HEIGHT * height), DEFAULT_VIEW_DISTANCE),
                SPRAWL_MAX_VIEW_DISTANCE);
}

struct frame view_options_frame(const struct view_options *view, const struct camera *camera) {
    return (struct frame){.width = view->width,
                          .height = view->height,
                          .camera = *camera,
                          .headlight = view->headlight ? camera : NULL,
                          .view_distance = (float)view_distance_at(view, camera->at[1]),
                          .hour = (float)view->pose.hour,
                          .no_cull = view->no_cull,
                          .wireframe = view->wireframe,
                          .level_colours = view->level_colours};
}
