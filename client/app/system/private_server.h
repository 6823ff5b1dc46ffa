// A sprawl-server of this command's own, on free loopback ports. It cannot outlive the command.
#pragma once

#include <sys/types.h>

#include "client/app/options/world_options.h"

struct private_server {
    pid_t process; // 0 when none runs
    char address[64];
};

// Call from the main thread. Returns once the server is ready.
bool private_server_start(struct private_server *server, const struct world_options *world,
                          struct error *error);
void private_server_stop(struct private_server *server);
