#include "client/app/system/progress.h"

#include <stdio.h>
#include <unistd.h>

#include "client/lib/clock.h"

#define WIPE_LINE "\r\033[K"

static const double REDRAW_SECONDS = 0.1;

struct progress progress_start(const char *things, size_t total) {
    return (struct progress){things, total, .started = clock_seconds()};
}

void progress_show(struct progress *progress, size_t done) {
    double now = clock_seconds();
    if (now - progress->shown < REDRAW_SECONDS || !isatty(STDERR_FILENO))
        return;
    progress->shown = now;

    fprintf(stderr, WIPE_LINE "%zu of %zu %s", done, progress->total, progress->things);
    if (done > 0 && done < progress->total) {
        double each = (now - progress->started) / (double)done;
        long left = (long)(each * (double)(progress->total - done));
        fprintf(stderr, ", %ld:%02ld left", left / 60, left % 60);
    }
}

void progress_end(struct progress *progress) {
    if (progress->shown > 0)
        fputs(WIPE_LINE, stderr);
    progress->shown = 0;
}
