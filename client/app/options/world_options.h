// WORLD on the command line: a server's address, or the settings for a private one.
#pragma once

#include "common/flags.h"

// NULL where not given.
struct world_options {
    const char *address, *seed, *preset, *config;
    struct flag flags[5]; // these point at the members above
};

void world_options_init(struct world_options *world);

static inline bool world_is_private(const struct world_options *world) {
    return world->seed || world->preset || world->config;
}
