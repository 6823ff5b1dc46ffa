// A connection and a renderer with no display: poses in, shots out.
#pragma once

#include "client/app/capture/shot.h"
#include "client/app/options/view_options.h"
#include "client/app/stream/connection.h"
#include "client/app/stream/uploads.h"
#include "client/app/system/asset_folder.h"

struct capturer {
    const struct view_options *view;
    double timeout;
    const char *backend; // "gl" or "cpu", once it has started
    char driver[128];
    enum quality quality;
    struct asset_folder assets;
    struct connection connection;
    struct offscreen *offscreen; // NULL while the CPU draws
    struct uploads uploads;
    double opened, first_chunk, complete; // by the clock; the last two are of the first view
    struct frame_stats stats;             // of the last shot
};

// Connects, and asks for a first view unless that is NULL. Close the capturer whether or not this
// succeeds.
bool capturer_open(struct capturer *capturer, const struct world_options *world,
                   const struct view_options *view, const struct pose *first, double timeout,
                   struct error *error);
void capturer_close(struct capturer *capturer);

// Starts the renderer, and fetches the chunks for a first pose meanwhile. The first shot does that
// by itself.
bool capturer_start(struct capturer *capturer, const struct pose *first, struct error *error);

// Gives a shot its size.
void capturer_prepare_shot(const struct capturer *capturer, struct shot *shot);

// Fills in the shot's pixels and camera file. The chunks for `next`, which may be NULL, are
// fetched meanwhile.
bool capturer_shoot(struct capturer *capturer, const struct pose *pose, const struct pose *next,
                    struct shot *shot, struct error *error);

// The camera file that such a shot would have, once the capturer has started. The caller deletes
// it.
cJSON *capturer_describe(const struct capturer *capturer, const struct pose *pose);
