// The options that bring a viewer back to what it shows, for a command line or a page's address.
#pragma once

#include "client/app/view/viewer.h"

// A value needs no quotes, and is NULL for a switch that is on.
struct option_sink {
    void (*take)(void *context, const char *name, const char *value);
    void *context;
};

void viewer_describe(const struct viewer *viewer, struct option_sink sink);
