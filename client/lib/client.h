// What a sprawl_client is made of, and which thread may touch what.
#pragma once

#include "client/lib/link.h"
#include "client/lib/pins.h"
#include "client/lib/scene.h"

struct sprawl_client {
    // The caller's thread.
    struct scene scene;
    bool has_thread;

    // The network thread.
    uv_thread_t thread;
    uv_loop_t loop;
    uv_async_t wake; // any thread may send it
    struct link link;

    // Either, under the mutex.
    uv_mutex_t mutex;
    uv_cond_t news_came;
    struct selection *selection;
    struct pins pins;
    sprawl_camera camera;
    sprawl_status status; // the link's share of it
    bool has_camera, has_news, scene_is_stale, out_of_memory, closing;
};

// False if no thread could be had.
bool network_start(sprawl_client *client, const struct address *address, bool follow_new_world);
void network_wake(sprawl_client *client); // to ask for what the selection now lacks
void network_stop(sprawl_client *client);

// With the mutex held: ends a sprawl_wait.
static inline void client_announce(sprawl_client *client) {
    client->has_news = true;
    uv_cond_signal(&client->news_came);
}
