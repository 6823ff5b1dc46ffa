#include "client/app/window/screenshot.h"

#include <time.h>
#include <unistd.h>

#include "client/app/system/files.h"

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

void screenshot_take(struct viewer *viewer, struct writer *writer, unsigned *number) {
    struct shot shot = {viewer->surface.width, viewer->surface.height,
                        .paths[SHOT_COLOR] = unused_name(number)};
    struct error error;
    if (!file_check_writable(shot.paths[SHOT_COLOR], &error) ||
        !viewer_photograph(viewer, shot_pixels(&shot, SHOT_COLOR), &error)) {
        viewer_report(viewer, "%s", error.text);
        shot_free(&shot);
        return;
    }

    viewer_report(viewer, "saving %s", shot.paths[SHOT_COLOR]);
    writer_add(writer, &shot);
}
