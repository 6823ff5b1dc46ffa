// A line on standard error that follows long work. Shows only on a terminal.
#pragma once

#include <stddef.h>

struct progress {
    const char *things; // what is counted, such as "frames"
    size_t total;
    double started, shown; // seconds
};

struct progress progress_start(const char *things, size_t total);
void progress_show(struct progress *progress, size_t done);
// Wipes the line. Call it before printing anything else.
void progress_end(struct progress *progress);
