// What a client may know of the server: the options that make a world of its own.
#pragma once

#include <stddef.h>

#include "common/error.h"

enum { MAX_WORLD_OPTIONS = 16 };

struct world_option {
    const char *name, *value; // as in a struct flag
    char help[128];
};

// The server's own, with --config last. Returns how many.
size_t world_options_list(struct world_option options[MAX_WORLD_OPTIONS]);

// Whether the option at this index of the list takes the text. Opens no file.
bool world_option_check(size_t index, const char *text, struct error *error);
