#include "client/app/view/viewer.h"

#include <ctype.h>
#include <stdarg.h>

#include "client/app/command.h"
#include "client/app/system/clock.h"
#include "client/app/view/screenshot.h"

static const double LONGEST_FRAME = 0.5; // seconds; after a stall the camera does not leap

void viewer_report(struct viewer *viewer, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    command_say("%s", text);
    overlay_notify(&viewer->overlay, "%c%s", toupper((unsigned char)text[0]), text + 1);
}

static bool watch_connection(struct viewer *viewer, struct error *error) {
    const sprawl_status before = viewer->connection.status, *now = &viewer->connection.status;
    if (!connection_check(&viewer->connection, error))
        return false;
    if (now->new_worlds != before.new_worlds) {
        viewer_report(viewer, "the server has another world now (%s): starting afresh",
                      now->world_id);
        struct pose spawn = pose_or_spawn(POSE_NOT_GIVEN, now);
        viewer->pilot = pilot_at(pose_camera(&spawn, viewer->view.fov), viewer->view.view_distance,
                                 viewer->connection.client);
    } else if (now->state != before.state) {
        if (now->state == SPRAWL_RECONNECTING)
            command_say("%s; reconnecting", now->message);
        else
            viewer_report(viewer, "connected again");
    }
    return true;
}

static void take_events(double until) {
    glfwPollEvents();
    for (double left; (left = until - clock_seconds()) > 0;)
        glfwWaitEventsTimeout(left);
}

static void draw(struct viewer *viewer, struct window_size size, double now) {
    const struct pilot *pilot = &viewer->pilot;
    struct frame frame = view_options_frame(&viewer->view, &pilot->camera);
    frame.width = size.width;
    frame.height = size.height;
    frame.seconds = now;
    struct placed_model ship = ship_model(&pilot->camera);
    struct camera lamp = ship_lamp(&pilot->camera);
    if (frame.headlight && pilot->mode == MODE_FLYING)
        frame.headlight = &lamp;
    if (pilot->in_overview)
        overview_compose(&pilot->overview, &pilot->camera, &ship, &frame);
    if (viewer->screenshot_wanted)
        screenshot_take(viewer, &frame);
    viewer->screenshot_wanted = false;
    if (pilot->mode == MODE_FLYING && !viewer->overlay.hidden)
        frame.ship = &ship;

    struct frame_stats stats = renderer_draw(viewer->uploads.renderer, &frame, 0);
    hud_begin(viewer->hud, size.width, size.height, size.overlay_scale);
    overlay_draw(&viewer->overlay, viewer->hud,
                 &(struct readings){pilot, &frame, &stats, &viewer->connection.status});
    hud_end(viewer->hud);
    glfwSwapBuffers(viewer->window.handle);
}

// Once only, since asking the driver makes it finish its queue.
static void explain_a_strange_picture(struct viewer *viewer) {
    struct error remark;
    if (!render_check(&remark) ||
        connection_is_underground(&viewer->connection, viewer->pilot.camera.at, &remark))
        viewer_report(viewer, "%s", remark.text);
}

bool viewer_run(struct viewer *viewer, struct error *error) {
    // All that has arrived goes into the first picture.
    for (sprawl_change change; sprawl_poll(viewer->connection.client, &change);)
        uploads_take(&viewer->uploads, &change);
    uploads_flush(&viewer->uploads);

    const double start = clock_seconds();
    double seconds = 0;
    bool was_complete = false;
    for (double last = start; !glfwWindowShouldClose(viewer->window.handle);) {
        connection_follow(&viewer->connection, &viewer->pilot.camera, viewer->view.view_distance);
        uploads_pace(&viewer->uploads, viewer->connection.client, fmin(seconds, LONGEST_FRAME));
        if (!watch_connection(viewer, error))
            return false;
        if (!writer_check(&viewer->screenshots, error))
            viewer_report(viewer, "%s", error->text);

        take_events(last + 1 / viewer->max_fps);
        struct window_size size = window_size(&viewer->window);
        viewer->pilot.screen = (struct pilot_screen){size.width, size.height,
                                                     overlay_cube(size.width, size.overlay_scale)};
        double now = clock_seconds();
        seconds = now - last;
        last = now;
        input_apply(viewer, fmin(seconds, LONGEST_FRAME));
        overlay_advance(&viewer->overlay, &viewer->pilot, seconds);

        if (size.width > 0 && size.height > 0)
            draw(viewer, size, now - start);
        else
            glfwWaitEventsTimeout(0.25);
        if (viewer->connection.status.complete && !was_complete)
            explain_a_strange_picture(viewer);
        was_complete |= viewer->connection.status.complete;
    }
    return true;
}
