// What the parts of `sprawl view` share.
#pragma once

#include "client/app/cameras/pilot.h"
#include "client/app/capture/writer.h"
#include "client/app/options/view_options.h"
#include "client/app/overlay/overlay.h"
#include "client/app/stream/connection.h"
#include "client/app/stream/uploads.h"
#include "client/app/system/asset_folder.h"
#include "client/app/view/keys.h"
#include "client/app/view/window.h"

struct input {
    int keys_down[ACTION_COUNT];
    bool pressed[ACTION_COUNT]; // since the last frame, so that a tap within a slow one counts
    vector pointer;             // in the window's units
    int button;                 // that drags
};

struct viewer {
    struct world_options world;
    struct view_options view; // the keys change its switches and its hour
    double max_fps;

    struct asset_folder assets;
    struct connection connection;
    struct window window;
    struct uploads uploads;
    struct hud *hud;
    struct writer screenshots;
    unsigned screenshots_taken;

    struct input input;
    struct pilot pilot;
    struct overlay overlay;
    bool clock_runs, screenshot_wanted;
    double quit_asked; // by the clock
};

// input.c: listens to the window, and acts on presses at once.
void input_attach(struct viewer *viewer);
// Lets the keys that are down act for `seconds`.
void input_apply(struct viewer *viewer, double seconds);

// actions.c
void action_perform(struct viewer *viewer, enum action action);

// viewer.c: draws frames until the window closes.
bool viewer_run(struct viewer *viewer, struct error *error);
// Both on the screen and on the terminal.
void viewer_report(struct viewer *viewer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
