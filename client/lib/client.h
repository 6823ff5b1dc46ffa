// What a sprawl_client is made of. It has no thread, socket or clock: a shell may bring those.
#pragma once

#include "client/lib/atlas.h"
#include "client/lib/link.h"
#include "client/lib/pins.h"
#include "client/lib/scene.h"

// Either kind ends a sprawl_wait, and a new view also has the link ask again.
enum client_news { NEWS_NONE, NEWS_FOR_THE_CALLER, NEWS_OF_THE_VIEW };

// What runs a client's transport on its user's behalf. Zeroed, the user does.
struct client_shell {
    void *state;
    // Both are NULL unless the transport has a thread of its own.
    void (*lock)(void *state);
    void (*unlock)(void *state, enum client_news news);
    void (*wait)(void *state, double seconds);
    void (*close)(void *state);
};

struct sprawl_client {
    struct client_shell shell;
    struct query_scene scene; // the caller's thread
    struct link link;         // the transport's thread

    // Either, under the lock.
    struct selection *selection;
    struct pins pins;
    struct atlas atlas;
    struct world_pack *pack; // of the latest world
    sprawl_camera camera;
    uint32_t from_spawn;  // the parts of the camera that wait for the spawn to be known
    sprawl_status status; // the link's share of it
    bool has_camera, scene_is_stale, out_of_memory;
};

static inline void client_lock(sprawl_client *client) {
    if (client->shell.lock)
        client->shell.lock(client->shell.state);
}

static inline void client_unlock(sprawl_client *client, enum client_news news) {
    if (news == NEWS_OF_THE_VIEW)
        client->link.must_ask = true;
    if (client->shell.unlock)
        client->shell.unlock(client->shell.state, news);
}

// With the lock held: gives the selection the camera, unless that still waits for the spawn.
void client_place_camera(sprawl_client *client);

// Makes the client the listener of its link.
void client_listen(sprawl_client *client);
