// A client's own thread, which runs its link, and decodes, while the caller draws.
#include <inttypes.h>
#include <signal.h>

#include "client/lib/client.h"
#include "common/descriptors.h"

static void on_welcome(void *context, const struct welcome *welcome, bool is_new) {
    sprawl_client *client = context;
    sprawl_status *status = &client->status;
    uv_mutex_lock(&client->mutex);
    snprintf(status->world_id, sizeof status->world_id, "%016" PRIx64, welcome->world_id);
    for (int axis = 0; axis < 3; axis++)
        status->spawn[axis] = welcome->spawn[axis];
    status->spawn_yaw = welcome->spawn_yaw;
    status->spawn_pitch = welcome->spawn_pitch;
    if (is_new) {
        selection_clear(client->selection);
        client->scene_is_stale = true;
        status->new_worlds++;
    }
    uv_mutex_unlock(&client->mutex);
}

// With the mutex held.
static void publish(sprawl_client *client) {
    const struct link *link = &client->link;
    sprawl_status *status = &client->status;
    status->state = link->state;
    snprintf(status->message, sizeof status->message, "%s", link->error.text);
    status->requests_open = link->exchange.open_count;
    status->chunks_received = link->exchange.chunks_received;
    status->bytes_received = link->exchange.bytes_received;
}

static void on_chunk(void *context, struct chunk *data, size_t memory) {
    sprawl_client *client = context;
    sprawl_chunk *chunk = held_chunk_create(data);
    uv_mutex_lock(&client->mutex);
    if (chunk)
        selection_put(client->selection, data->key, chunk, &data->bounds, memory);
    client->out_of_memory |= !chunk;
    publish(client);
    uv_mutex_unlock(&client->mutex);
}

static void on_ask(void *context) {
    sprawl_client *client = context;
    struct exchange *exchange = &client->link.exchange;
    uv_mutex_lock(&client->mutex);
    const struct key *keys;
    size_t count = selection_missing(client->selection, &keys);
    exchange_want(exchange, keys, client->out_of_memory ? 0 : count);
    if (client->has_camera)
        exchange_set_position(exchange, client->camera.at, client->camera.yaw);
    client->status.requests_open = exchange->open_count;
    uv_mutex_unlock(&client->mutex);
}

static void on_changed(void *context) {
    sprawl_client *client = context;
    uv_mutex_lock(&client->mutex);
    publish(client);
    client_announce(client);
    uv_mutex_unlock(&client->mutex);
}

static void on_wake(uv_async_t *wake) {
    sprawl_client *client = wake->data;
    uv_mutex_lock(&client->mutex);
    bool closing = client->closing;
    uv_mutex_unlock(&client->mutex);
    if (closing) {
        uv_stop(&client->loop);
    } else {
        on_ask(client);
        link_flush(&client->link);
    }
}

static void run(void *context) {
    sprawl_client *client = context;
    uv_run(&client->loop, UV_RUN_DEFAULT);
}

// The host's signals are not for this thread, and the SIGPIPE of a lost connection is not for the
// host. A new thread inherits the mask, so none can slip in.
static bool start_thread(sprawl_client *client) {
    sigset_t blocked, before;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV); // crash reporters must still hear of this one
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    bool started = uv_thread_create(&client->thread, run, client) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

static void close_loop(sprawl_client *client) {
    link_close(&client->link);
    uv_close((uv_handle_t *)&client->wake, NULL);
    uv_run(&client->loop, UV_RUN_DEFAULT);
    uv_loop_close(&client->loop);
}

bool network_start(sprawl_client *client, const struct address *address, bool follow_new_world) {
    fill_standard_descriptors();
    if (uv_loop_init(&client->loop) < 0)
        return false;
    uv_async_init(&client->loop, &client->wake, on_wake);
    client->wake.data = client;
    client->link = (struct link){
        .address = *address,
        .exchange = {.listener = {on_welcome, on_chunk, client},
                     .follow_new_world = follow_new_world},
        .ask = on_ask,
        .changed = on_changed,
    };
    link_open(&client->link, &client->loop);
    client->has_thread = start_thread(client);
    if (!client->has_thread)
        close_loop(client);
    return client->has_thread;
}

void network_wake(sprawl_client *client) {
    if (client->has_thread)
        uv_async_send(&client->wake);
}

void network_stop(sprawl_client *client) {
    if (!client->has_thread)
        return;
    uv_mutex_lock(&client->mutex);
    client->closing = true;
    uv_mutex_unlock(&client->mutex);
    uv_async_send(&client->wake);
    uv_thread_join(&client->thread);
    close_loop(client);
}
