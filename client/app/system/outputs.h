// The files that a user names for a command to write: each will hold what its name says.
#pragma once

#include <cjson/cJSON.h>

#include "client/app/options/world_options.h"

struct output {
    const char *option;    // that names it, without the dashes
    const char *extension; // of its format
    const char *path;      // NULL if it is not wanted, and "-" for standard output
};

// Refuses another format's extension, two names for one file, and a stream that it would garble.
bool outputs_check_names(const struct output *outputs, size_t count, struct error *error);

// Refuses to write over the world's config file, or a pack of `assets`, which may be NULL.
bool outputs_spare_inputs(const struct output *outputs, size_t count,
                          const struct world_options *world, const char *assets,
                          struct error *error);

bool outputs_check_writable(const struct output *outputs, size_t count, struct error *error);

// Prints and deletes a command's JSON: on standard error if a file has taken standard output.
bool outputs_print_summary(const struct output *outputs, size_t count, cJSON *json,
                           struct error *error);
