// The transport's side of a client: what its link brings and asks, and the calls that drive it.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "client/lib/client.h"
#include "common/basics.h"

static const double MILLISECONDS = 1000, LATEST_SECONDS = 1e15;

// With the lock held.
static void publish(sprawl_client *client) {
    const struct link *link = &client->link;
    sprawl_status *status = &client->status;
    status->state = link->state;
    snprintf(status->message, sizeof status->message, "%s", link->error.text);
    status->requests_open = link->exchange.open_count + link->exchange.view_is_open;
    status->chunks_received = link->exchange.chunks_received;
    status->pack_bytes_left = link->exchange.download.bytes_left;
    status->bytes_received = link->exchange.bytes_received;
}

static void on_welcome(void *context, const struct welcome *welcome, bool is_new) {
    sprawl_client *client = context;
    sprawl_status *status = &client->status;
    client_lock(client);
    snprintf(status->world_id, sizeof status->world_id, "%016" PRIx64, welcome->world_id);
    snprintf(status->recipe, sizeof status->recipe, "%s", welcome->recipe);
    for (int axis = 0; axis < 3; axis++)
        status->spawn[axis] = welcome->spawn[axis];
    status->spawn_yaw = welcome->spawn_yaw;
    status->spawn_pitch = welcome->spawn_pitch;

    world_pack_replace(&client->pack, client->link.exchange.pack);
    if (is_new) {
        selection_clear(client->selection);
        client->scene_is_stale = client->atlas.is_stale = true;
        status->new_worlds++;
    }
    if (client->has_camera)
        client_place_camera(client);
    client_unlock(client, NEWS_OF_THE_VIEW);
}

static void on_chunk(void *context, struct chunk *data, size_t memory) {
    sprawl_client *client = context;
    sprawl_chunk *chunk = held_chunk_create(data, client->link.exchange.pack);
    client_lock(client);
    if (chunk)
        selection_put(client->selection, data->key, chunk, &data->bounds, memory);
    client->out_of_memory |= !chunk;
    publish(client);
    client_unlock(client, NEWS_NONE);
}

static void on_sheet(void *context, struct map_sheet *sheet) {
    sprawl_client *client = context;
    client_lock(client);
    client->out_of_memory |= !atlas_put(&client->atlas, sheet, client->link.exchange.pack);
    client_unlock(client, NEWS_OF_THE_VIEW);
}

static void ask_for_sheets(sprawl_client *client) {
    struct key keys[SHEET_WINDOW];
    size_t count = atlas_missing(&client->atlas, keys, client->out_of_memory ? 0 : SHEET_WINDOW);
    exchange_want_sheets(&client->link.exchange, keys, count);
}

static bool leaves_view_to_server(sprawl_client *client) {
    struct view_request request = {(uint8_t)client->from_spawn,
                                   selection_viewpoint(client->selection, &client->camera)};
    return client->has_camera && exchange_want_view(&client->link.exchange, &request);
}

static void on_ask(void *context) {
    sprawl_client *client = context;
    struct exchange *exchange = &client->link.exchange;
    client_lock(client);
    if (!leaves_view_to_server(client)) {
        ask_for_sheets(client);
        const struct key *keys;
        size_t count = selection_missing(client->selection, &keys);
        exchange_want(exchange, keys, client->out_of_memory ? 0 : count);
    }
    if (client->has_camera && !client->from_spawn)
        exchange_set_position(exchange, client->camera.at, client->camera.yaw);
    publish(client);
    client_unlock(client, NEWS_NONE);
}

static void on_changed(void *context) {
    sprawl_client *client = context;
    client_lock(client);
    publish(client);
    client_unlock(client, NEWS_FOR_THE_CALLER);
}

void client_listen(sprawl_client *client) {
    client->link.exchange.listener =
        (struct exchange_listener){on_welcome, on_chunk, on_sheet, client};
    client->link.ask = on_ask;
    client->link.changed = on_changed;
}

// Rounded, so that a caller who comes back at the very deadline is not early.
static uint64_t milliseconds(double seconds) {
    return seconds > 0 ? (uint64_t)round(MIN(seconds, LATEST_SECONDS) * MILLISECONDS) : 0;
}

// The link of a client with a shell is not the user's to drive.
static bool has_shell(const sprawl_client *client) {
    return client->shell.state != NULL;
}

sprawl_action sprawl_transport_next(sprawl_client *client, double now, sprawl_task *task) {
    struct link *link = &client->link;
    *task = (sprawl_task){.deadline = INFINITY};
    if (has_shell(client))
        return SPRAWL_WAIT;

    sprawl_action action = link_next(link, milliseconds(now));
    task->bytes = link->sending.bytes;
    task->size = (uint32_t)link->sending.size;
    if (link->deadline != UINT64_MAX)
        task->deadline = (double)link->deadline / MILLISECONDS;
    return action;
}

void sprawl_transport_opened(sprawl_client *client, double now) {
    if (!has_shell(client))
        link_opened(&client->link, milliseconds(now));
}

void sprawl_transport_received(sprawl_client *client, const uint8_t *bytes, uint32_t size,
                               double now) {
    if (!has_shell(client) && size)
        link_receive(&client->link, bytes, size, milliseconds(now));
}

void sprawl_transport_closed(sprawl_client *client, const char *cause, double now) {
    if (!has_shell(client))
        link_closed(&client->link, cause ? cause : "it was closed", "", milliseconds(now));
}
