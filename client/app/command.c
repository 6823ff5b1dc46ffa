#include "client/app/command.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "client/app/system/exhaustion.h"
#include "common/basics.h"

static void print_help(const struct command *command, const struct flag *const *tables) {
    struct buffer options = {0};
    for (; *tables; tables++) {
        buffer_put(&options, "\n", 1);
        flags_describe(*tables, &options);
    }
    printf("%s\n%s.\n%.*s", command->usage, command->summary, (int)options.size, options.bytes);
    buffer_free(&options);
}

void command_parse(const struct command *command, const struct flag *const *tables,
                   char **arguments) {
    struct error error;
    switch (flags_parse(tables, arguments, &error)) {
    case FLAGS_READ:
        return;
    case FLAGS_WANT_HELP:
        print_help(command, tables);
        exit(EXIT_SUCCESS);
    case FLAGS_BAD:
        command_bad_usage(command, error.text);
    }
}

void command_bad_usage(const struct command *command, const char *mistake) {
    command_say("%s (see sprawl %s --help)", mistake, command->name);
    exit(EXIT_USAGE);
}

void command_say(const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    // Names come from files and servers, and must not steer the terminal.
    replace_controls(line, line);
    fprintf(stderr, "sprawl: %s\n", line);
}

int command_status(bool done, const struct error *error) {
    if (done)
        return EXIT_SUCCESS;
    if (!strstr(error->text, OUT_OF_MEMORY) && exhaustion_is_near())
        command_say("nearly " OUT_OF_MEMORY " (see ulimit -v), which may be why: %s", error->text);
    else
        command_say("%s", error->text);
    return EXIT_FAILURE;
}

bool command_flush(struct error *error) {
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           FAIL(error, "cannot write to standard output: %s", strerror(errno));
}

void command_put_json(cJSON *json, FILE *stream) {
    char *text = or_exit(cJSON_PrintUnformatted(json));
    fprintf(stream, "%s\n", text);
    free(text);
    cJSON_Delete(json);
}

bool command_print_json(cJSON *json, struct error *error) {
    command_put_json(json, stdout);
    return command_flush(error);
}
