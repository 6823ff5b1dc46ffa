// A real server for C tests, on a thread of the test's own process and on loopback ports.
#pragma once

#include <pthread.h>

#include "server/server.h"

struct test_server {
    struct address_text address; // of the stream: pass address.text to a client
    uint16_t port;
    uint64_t world_id;
    struct server *server;
    pthread_t thread;
};

// `flags` are sprawl-server's, and end with NULL. The port is a free one unless they say --listen.
struct test_server test_server_start(char *const *flags);
#define START_SERVER(...) test_server_start((char *[]){__VA_ARGS__, NULL})

// Cuts its connections at once, as a crash would.
void test_server_stop(struct test_server *server);
