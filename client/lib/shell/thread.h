// The default shell: a thread and a libuv loop of the client's own, which run its transport and
// decode while the caller draws.
#pragma once

#include <uv.h>

#include "client/lib/client.h"

struct loop_transport {
    void *state;
    void (*open)(void *state, uv_loop_t *loop);
    void (*run)(void *state); // the link has something new to say
    void (*close)(void *state);
    void (*destroy)(void *state); // once the loop has run again; takes NULL
};

// Returns the client. If memory, threads or descriptors run out, closes it and returns NULL.
// A state of NULL counts as that.
sprawl_client *thread_shell_start(sprawl_client *client, struct loop_transport transport);
