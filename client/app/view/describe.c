#include "client/app/view/describe.h"

#include <stdio.h>

// Each to two decimals, and never minus zero.
static void give_numbers(struct option_sink sink, const char *name, const double *numbers,
                         int count) {
    char text[96], *end = text;
    for (int i = 0; i < count; i++)
        end += snprintf(end, sizeof text - (size_t)(end - text), i ? ",%.12g" : "%.12g",
                        round(numbers[i] * 100) / 100 + 0.0);
    sink.take(sink.context, name, text);
}

void viewer_describe(const struct viewer *viewer, struct option_sink sink) {
    const struct view_options *view = &viewer->view;
    const struct camera *camera = &viewer->pilot.camera;
    struct look look = camera_look(camera);
    give_numbers(sink, "at", camera->at, 3);
    give_numbers(sink, "look", (double[]){look.yaw, look.pitch, look.roll}, 3);
    if (camera->fov != DEFAULT_FOV)
        give_numbers(sink, "fov", &(double){camera->fov}, 1);
    sink.take(sink.context, "time", time_text(view->pose.hour).text);
    if (view->view_distance > 0)
        give_numbers(sink, "view-distance", &view->view_distance, 1);

    // High quality, which a key may have turned on, is always OpenGL's.
    bool renderer_holds = view->renderer == RENDERER_GL ||
                          (view->renderer == RENDERER_CPU && view->quality == QUALITY_LOW);
    const struct {
        bool on;
        const char *name, *value;
    } choices[] = {
        {view->quality_given, "quality", quality_names[view->quality]},
        {renderer_holds, "renderer", renderer_names[view->renderer]},
        {viewer->pilot.mode == MODE_WALKING, "walk", NULL},
        {viewer->pilot.in_overview, "overview", NULL},
        {view->headlight_given, "headlight", view->headlight ? NULL : "off"},
        {view->no_cull, "no-cull", NULL},
        {view->wireframe, "wireframe", NULL},
        {view->level_colours, "level-colours", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (choices[i].on)
            sink.take(sink.context, choices[i].name, choices[i].value);
}
