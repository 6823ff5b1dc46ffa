#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "client/app/command.h"
#include "client/app/system/exhaustion.h"
#include "client/app/system/files.h"
#include "common/basics.h"
#include "server/local.h"

// The first is what plain `sprawl` means.
static const struct command *const commands[] = {
    &view_command,   &capture_command, &poses_command, &export_command, &recipe_command,
    &assets_command, &pack_command,    &load_command,  &check_command,
};

static void print_overview(void) {
    puts("Usage: sprawl [COMMAND] [OPTIONS]\n\n"
         "Shows and records an endless world of cities, streamed from a sprawl-server.\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        printf("  %-9s %s\n", commands[i]->name, commands[i]->summary);
    puts("\nWith no command, sprawl means view:\n\n"
         "  sprawl --seed TEXT      a world of your own\n"
         "  sprawl HOST[:PORT]      the world of a running server\n\n"
         "sprawl COMMAND --help lists a command's options, and --version prints the version.");
}

const struct recipe_decoders *program_decoders(void) {
    return &picture_decoders;
}

int main(int count, char **arguments) {
    exhaustion_guard();
    signal(SIGPIPE, SIG_IGN);
    files_guard_against_signals();

    const char *first = count > 1 ? arguments[1] : "";
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(first, commands[i]->name) == 0)
            return commands[i]->run(arguments + 2);

    if (strcmp(first, "--version") == 0)
        puts("sprawl " SPRAWL_VERSION);
    else if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0)
        print_overview();
    else
        return commands[0]->run(arguments + 1);
    return EXIT_SUCCESS;
}
