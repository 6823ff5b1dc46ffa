#include "client/app/view/screenshot.h"

#include <time.h>
#include <unistd.h>

#include "client/app/overlay/frustum.h"
#include "client/app/system/files.h"
#include "client/render/gl/target.h"

// The number keeps apart those of one second, whose files may not be written yet.
static char *unused_name(unsigned *number) {
    char moment[32];
    strftime(moment, sizeof moment, "%Y%m%d-%H%M%S", localtime(&(time_t){time(NULL)}));
    for (;;) {
        char *name = path_format("sprawl-%s-%u.png", moment, ++*number);
        if (access(name, F_OK) != 0)
            return name;
        free(name);
    }
}

void screenshot_take(struct viewer *viewer, const struct frame *frame) {
    struct shot shot = {frame->width, frame->height,
                        .paths[SHOT_COLOR] = unused_name(&viewer->screenshots_taken)};
    struct error error;
    if (!file_check_writable(shot.paths[SHOT_COLOR], &error)) {
        viewer_report(viewer, "%s", error.text);
        shot_free(&shot);
        return;
    }

    struct target target = {0};
    target_resize(&target, &(struct target_format){.colours = {GL_RGBA8}}, frame->width,
                  frame->height);
    renderer_draw(viewer->uploads.renderer, frame, target.framebuffer);
    if (frame->watched)
        frustum_draw_alone(viewer->hud, frame);
    target_read(&target, 0, GL_RGB, GL_UNSIGNED_BYTE, 3, shot_pixels(&shot, SHOT_COLOR));
    target_free(&target);

    viewer_report(viewer, "saving %s", shot.paths[SHOT_COLOR]);
    writer_add(&viewer->screenshots, &shot);
}
