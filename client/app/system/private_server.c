#include "client/app/system/private_server.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client/app/system/files.h"
#include "common/basics.h"

static char *program_beside_this_one(void) {
    char *self = realpath("/proc/self/exe", NULL);
    char *program = path_format("%s/sprawl-server", dirname(self));
    free(self);
    return program;
}

// The server keeps nothing on disk, so it may simply be killed.
static _Noreturn void become_server(char *const *command, int output, pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setsid(); // Ctrl-C is for the command, which may have files to finish
    if (getppid() == parent && dup2(output, STDOUT_FILENO) >= 0)
        execve(command[0], command, (char *[]){NULL}); // no variable may change the world
    _exit(EXIT_FAILURE);
}

static bool launch(struct private_server *server, char *const *command, struct error *error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return FAIL(error, "cannot start a private server: %s", strerror(errno));
    pid_t parent = getpid(), child = fork();
    if (child == 0)
        become_server(command, ends[1], parent);
    server->process = MAX(child, 0);
    close(ends[1]);

    FILE *output = or_abort(fdopen(ends[0], "r"));
    char line[512];
    bool ready =
        fgets(line, sizeof line, output) && sscanf(line, "ready stream=%63s", server->address) == 1;
    fclose(output);
    return ready || FAIL(error, "the private server did not start");
}

bool private_server_start(struct private_server *server, const struct world_options *world,
                          struct error *error) {
    char *program = program_beside_this_one();
    char *command[MAX_WORLD_OPTIONS + 3] = {program, "--private"};
    for (size_t i = 0, count = 2; i < world->count; i++)
        if (world->values[i])
            command[count++] = path_format("--%s=%s", world->options[i].name, world->values[i]);

    bool started =
        access(program, X_OK) == 0
            ? launch(server, command, error)
            : FAIL(error, "a world of your own needs %s: install it, or name a server", program);
    if (!started)
        private_server_stop(server);
    for (char **option = command + 2; *option; option++)
        free(*option);
    free(program);
    return started;
}

void private_server_stop(struct private_server *server) {
    if (server->process) {
        kill(server->process, SIGKILL);
        waitpid(server->process, NULL, 0);
    }
    server->process = 0;
}
