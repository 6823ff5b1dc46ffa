// VIEW on the command line: the camera, and how the world is drawn.
#pragma once

#include "client/app/options/pose.h"
#include "client/render/render.h"
#include "common/flags.h"

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720,
    DEFAULT_FOV = 70,
    DEFAULT_VIEW_DISTANCE = 16000
};

extern const char *const quality_names[];

enum renderer_choice { RENDERER_AUTO, RENDERER_GL, RENDERER_CPU, RENDERER_CHOICES };
extern const char *const renderer_names[RENDERER_CHOICES];

struct view_options {
    struct pose pose;
    double fov;
    double view_distance; // 0 if not given: see view_distance_at
    int width, height, gpu;
    bool headlight, no_cull, overview, wireframe, level_colours;
    const char *assets; // NULL if not given
    enum quality quality;
    enum renderer_choice renderer;
    bool quality_given, headlight_given;
    struct flag flags[16]; // these point at the members above
};

void view_options_init(struct view_options *view);

// The default grows with the camera's height, so that the land always reaches the horizon.
double view_distance_at(const struct view_options *view, double height);

// The frame points at `camera`.
struct frame view_options_frame(const struct view_options *view, const struct camera *camera);
