// Carries a link to a server inside this process.
#pragma once

#include "client/lib/client.h"
#include "server/local.h"

struct private_world {
    struct link *link;
    struct local_server *server; // NULL if it would not open; the link says why
    struct buffer answers;
};

// Takes the settings of sprawl_open_world. NULL if memory ran out.
struct private_world *private_world_create(sprawl_client *client, const char *const *settings);
void private_world_destroy(void *state);

// Passes on what the link has to say, and one batch of the server's answers. False if there was
// none.
bool private_world_step(struct private_world *world);
