// All that the window shows over the world: figures, the view cube, keys and notices.
#pragma once

#include "client/app/cameras/pilot.h"
#include "client/app/view/keys.h"
#include "client/render/gl/hud.h"

enum { NOTICE_SECONDS = 3 };

// Starts zeroed.
struct overlay {
    bool hidden, help, figures;

    char notice[160];
    double notice_age;

    const struct help_line *hints;
    double hints_age; // seconds

    // Averages over half a second, so that they can be read.
    double frame_seconds, speed;
    struct motion_tally {
        double seconds, metres;
        int frames;
    } tally;
    vector last_place;
};

struct overlay_readings {
    const struct pilot *pilot;
    const struct frame *frame; // NULL while the map takes its place
    const struct frame_stats *stats;
    const sprawl_status *status;
    const struct key_names *key_names;
    enum viewer_host host;
};

// Once a frame.
void overlay_advance(struct overlay *overlay, const struct pilot *pilot, double seconds);
void overlay_draw(const struct overlay *overlay, struct hud *hud,
                  const struct overlay_readings *readings);

// Shows a line for a moment.
void overlay_notify(struct overlay *overlay, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Pixels to a point: it follows the desktop's scale, grows on a huge screen and fits a small one.
float overlay_scale(int width, int height, float desktop_scale);

// Where the view cube lies, in a picture of this width and `scale`.
struct arcball overlay_cube(double width, double scale);
