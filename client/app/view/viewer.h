// The viewer: input and time in, one frame out. It has no window, clock, file or loop of its own,
// and never waits, so a shell may call it from a loop or from a browser's animation frame.
#pragma once

#include "client/app/cameras/pilot.h"
#include "client/app/map/map.h"
#include "client/app/options/view_options.h"
#include "client/app/overlay/overlay.h"
#include "client/app/stream/uploads.h"
#include "client/app/view/input.h"
#include "client/render/gl/present.h"

// What the shell lends the viewer, once it has a context to draw in.
struct viewer_graphics {
    // With the assets of compact_pack. If those are new, no other renderer is left.
    struct renderer *(*create_renderer)(void *context, enum quality quality, struct error *error);
    void *context;
    struct hud *hud;
    double (*stopwatch)(void); // seconds; only limits the share of a frame that uploads take
};

// What a frame leaves for the shell to do.
struct viewer_requests {
    bool quit, toggle_fullscreen, print_view;
    bool hold_pointer; // whether it is to be held from now on
    bool take_photo;   // with viewer_photograph
};

struct viewer {
    sprawl_client *client;
    sprawl_status status;
    struct view_options view; // the keys change its switches and its hour
    struct viewer_graphics graphics;
    struct uploads uploads;
    struct render_target staging;
    enum quality quality;     // of the renderer in `uploads`
    uint64_t pack_hash;       // likewise
    struct frame_stats stats; // of the last picture

    struct pilot pilot;
    struct overlay overlay;
    struct world_map map;
    struct viewer_surface surface;
    const struct key_names *key_names;
    enum viewer_host host;
    int keys_down[ACTION_COUNT];
    bool tapped[ACTION_COUNT]; // in this frame, so that a tap within a slow one counts
    int button;                // that drags
    vector stick;              // what it adds to the keys that move

    double seconds;       // since the first frame
    double quit_deadline; // until when a second Esc quits
    bool clock_runs, driver_checked;
    bool photo_wanted; // as soon as something shows
    enum quality photo_quality;

    struct viewer_requests requests;
    struct buffer log; // strings for a terminal, one after another
};

// The client must know its world. Needs no graphics, so that chunks arrive while those start.
void viewer_init(struct viewer *viewer, sprawl_client *client, const struct view_options *view,
                 bool on_foot);
bool viewer_start(struct viewer *viewer, struct viewer_graphics graphics, struct error *error);
// Gives up its graphics, as when their context is lost, until it is started again.
void viewer_stop(struct viewer *viewer);
void viewer_free(struct viewer *viewer);

// Streams, moves the camera, draws, and sets viewer->requests. False if the world is lost for good.
bool viewer_frame(struct viewer *viewer, const struct viewer_input *input, struct error *error);

// The last frame once more, with no overlay or ship and in the quality that was asked for: sRGB,
// three bytes a pixel, top row first.
bool viewer_photograph(struct viewer *viewer, uint8_t *rgb, struct error *error);

// Pixels to a point of the overlay and the map.
float viewer_overlay_scale(const struct viewer *viewer);

// Hands over the lines that have gathered for a terminal.
void viewer_empty_log(struct viewer *viewer, void (*take)(const char *line));

// Both on the screen and in the log.
void viewer_report(struct viewer *viewer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
