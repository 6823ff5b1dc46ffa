#include "client/app/window/reopen.h"

#include <errno.h>

static void print_quoted(FILE *stream, const char *text) {
    static const char harmless[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,:/@";
    if (*text && !text[strspn(text, harmless)]) {
        fputs(text, stream);
        return;
    }
    fputc('\'', stream);
    for (; *text; text++)
        if (*text == '\'')
            fputs("'\\''", stream);
        else
            fputc(*text, stream);
    fputc('\'', stream);
}

static void print_option(FILE *stream, const char *name, const char *value) {
    if (value) {
        fprintf(stream, " --%s%c", name, *value == '-' ? '=' : ' ');
        print_quoted(stream, value);
    }
}

// The server that `make run` starts ends with it, so run.sh says how to make its world again.
static const char *value_from_script(const char *option) {
    char name[64];
    snprintf(name, sizeof name, "SPRAWL_RUN_%s", option);
    return getenv(name);
}

static void print_world(FILE *stream, const struct world_options *world) {
    bool is_from_script = world->address && value_from_script("world");
    if (world->address && !is_from_script) {
        fputc(' ', stream);
        print_quoted(stream, world->address);
    }
    for (size_t i = 0; i < world->count; i++) {
        const char *name = world->options[i].name;
        print_option(stream, name, is_from_script ? value_from_script(name) : world->values[i]);
    }
}

// To two decimals, and never minus zero.
static double rounded(double value) {
    return round(value * 100) / 100 + 0.0;
}

static void print_camera(FILE *stream, const struct camera *camera) {
    struct look look = camera_look(camera);
    fprintf(stream, " --at %.12g,%.12g,%.12g --look %g,%g,%g", rounded(camera->at[0]),
            rounded(camera->at[1]), rounded(camera->at[2]), rounded(look.yaw), rounded(look.pitch),
            rounded(look.roll));
    if (camera->fov != DEFAULT_FOV)
        fprintf(stream, " --fov %g", camera->fov);
}

void reopen_print(const struct viewer *viewer, const struct world_options *world, FILE *stream) {
    const struct view_options *view = &viewer->view;
    print_quoted(stream, program_invocation_name);
    fputs(" view", stream);
    print_world(stream, world);
    print_camera(stream, &viewer->pilot.camera);
    print_option(stream, "time", time_text(view->pose.hour).text);
    if (view->view_distance != DEFAULT_VIEW_DISTANCE)
        fprintf(stream, " --view-distance %g", view->view_distance);
    if (view->quality_given)
        print_option(stream, "quality", view->quality == QUALITY_LOW ? "low" : "high");
    // High quality, which a key may have turned on, is always OpenGL's.
    if (view->renderer == RENDERER_GL ||
        (view->renderer == RENDERER_CPU && view->quality == QUALITY_LOW))
        print_option(stream, "renderer", renderer_names[view->renderer]);
    print_option(stream, "assets", view->assets);

    const struct {
        bool on;
        const char *option;
    } switches[] = {
        {viewer->pilot.mode == MODE_WALKING, "--walk"},
        {viewer->pilot.in_overview, "--overview"},
        {view->headlight_given, view->headlight ? "--headlight" : "--headlight=off"},
        {view->no_cull, "--no-cull"},
        {view->wireframe, "--wireframe"},
        {view->level_colours, "--level-colours"},
    };
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (switches[i].on)
            fprintf(stream, " %s", switches[i].option);
    fputc('\n', stream);
    fflush(stream);
}
