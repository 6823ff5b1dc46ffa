// A whole server: the workers, the stream and the HTTP ports, on an event loop of its own.
// The process must ignore SIGPIPE.
#pragma once

#include "server/service.h"

// Binds the ports. NULL on failure.
// It takes over the recipe, which is the one that the options choose.
struct server *server_create(const struct options *options, struct recipe *recipe,
                             struct error *error);

// Serves until it has been stopped and has drained.
void server_run(struct server *server);

// Starts the drain, or cuts one short. Safe from any thread, and in a signal handler.
void server_stop(struct server *server);

void server_destroy(struct server *server);

// Its options and world may be read from any thread.
const struct service *server_service(const struct server *server);
