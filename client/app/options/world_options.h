// WORLD on the command line: a server's address, or the options that make a private world.
#pragma once

#include "common/flags.h"
#include "server/local.h"

struct world_options {
    const char *address; // or NULL
    size_t count;
    struct world_option options[MAX_WORLD_OPTIONS];
    const char *values[MAX_WORLD_OPTIONS];    // of each option; NULL where it was not given
    struct flag flags[MAX_WORLD_OPTIONS + 2]; // the address and the options; they point in here
};

void world_options_init(struct world_options *world);

bool world_is_private(const struct world_options *world);

// For sprawl_open_world.
struct world_settings_list {
    const char *words[2 * MAX_WORLD_OPTIONS + 1];
};

struct world_settings_list world_options_settings(const struct world_options *world);

// What was given for the option of this name, or NULL.
const char *world_options_value(const struct world_options *world, const char *name);
