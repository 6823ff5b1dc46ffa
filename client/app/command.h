// The subcommands of `sprawl`, and what they share: options, messages and exit statuses.
#pragma once

#include <cjson/cJSON.h>
#include <stdio.h>

#include "common/flags.h"

enum { MAX_TIMEOUT = 24 * 60 * 60 }; // seconds, of any --timeout

struct command {
    const char *name, *summary;
    const char *usage;            // whole lines, which open its help
    int (*run)(char **arguments); // those after its name; returns the exit status
};

extern const struct command view_command, capture_command, poses_command;
extern const struct command export_command, assets_command, pack_command, recipe_command;
extern const struct command load_command, check_command;

// Reads `arguments` into the tables' targets. On --help or a mistake, says so and exits.
void command_parse(const struct command *command, const struct flag *const *tables,
                   char **arguments);

// For options that do not go together: says so and exits.
_Noreturn void command_bad_usage(const struct command *command, const char *mistake);

// One line on standard error.
void command_say(const char *format, ...) __attribute__((format(printf, 1, 2)));

// The exit status, after printing the error if the work was not `done`.
int command_status(bool done, const struct error *error);

// False if what was printed on standard output did not all get there.
bool command_flush(struct error *error);

// Prints `json` as one line, and deletes it. The second does so on standard output, and flushes.
void command_put_json(cJSON *json, FILE *stream);
bool command_print_json(cJSON *json, struct error *error);
