// What local.c and local_threads.c share.
#pragma once

#include "server/local.h"
#include "server/stream/session.h"

struct local_server {
    struct service service;
    struct session session;
    bool has_spawn, is_awake;
    bool has_failed;
    struct error error; // why

    struct producer *producer;     // with no threads, from the first chunk on
    struct local_threads *threads; // or NULL
};

// The first cause is the one that is kept.
static inline void local_server_fail(struct local_server *server, const char *cause) {
    if (!server->has_failed)
        error_set(&server->error, "%s", cause);
    server->has_failed = true;
}
