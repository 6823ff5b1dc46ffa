// The caller's side of a client.
#include "client/lib/client.h"

#include <math.h>

#include "client/lib/query/query.h"
#include "common/basics.h"

const char *sprawl_version(void) {
    return SPRAWL_VERSION;
}

void sprawl_default_options(sprawl_options *options) {
    *options = (sprawl_options){.address = "127.0.0.1", .memory_bytes = 48 << 20};
}

sprawl_client *sprawl_connect(const sprawl_options *options) {
    sprawl_options defaults;
    sprawl_default_options(&defaults);
    options = options ? options : &defaults;
    sprawl_client *client = calloc(1, sizeof *client);
    if (!client)
        return NULL;
    uv_mutex_init(&client->mutex);
    uv_cond_init(&client->news_came);
    client->selection = selection_create(
        (struct selection_options){options->memory_bytes, options->repeatable, held_chunk_release});

    struct address address;
    struct error error;
    bool parsed = address_parse(options->address ? options->address : defaults.address,
                                DEFAULT_STREAM_PORT, &address, &error);
    if (!parsed) {
        client->status.state = SPRAWL_FAILED;
        client->has_news = true;
        snprintf(client->status.message, sizeof client->status.message, "%s", error.text);
    }
    if (client->selection &&
        (!parsed || network_start(client, &address, options->follow_new_world)))
        return client;
    sprawl_close(client);
    return NULL;
}

void sprawl_close(sprawl_client *client) {
    if (!client)
        return;
    network_stop(client);
    scene_free(&client->scene);
    selection_destroy(client->selection);
    uv_cond_destroy(&client->news_came);
    uv_mutex_destroy(&client->mutex);
    free(client);
}

// Chunks that are held already may show at once, and others must be asked for.
static void unlock_with_new_view(sprawl_client *client) {
    client_announce(client);
    uv_mutex_unlock(&client->mutex);
    network_wake(client);
}

static bool same_camera(const sprawl_camera *a, const sprawl_camera *b) {
    return a->at[0] == b->at[0] && a->at[1] == b->at[1] && a->at[2] == b->at[2] &&
           a->yaw == b->yaw && a->pitch == b->pitch && a->view_distance == b->view_distance;
}

bool sprawl_set_camera(sprawl_client *client, const sprawl_camera *camera) {
    if (!isfinite(camera->at[0] + camera->at[1] + camera->at[2] + camera->yaw + camera->pitch) ||
        !(camera->view_distance >= 0 && camera->view_distance <= SPRAWL_MAX_VIEW_DISTANCE))
        return false;
    if (client->has_camera && same_camera(camera, &client->camera))
        return true;
    uv_mutex_lock(&client->mutex);
    client->camera = *camera;
    client->has_camera = true;
    selection_set_camera(client->selection, camera);
    unlock_with_new_view(client);
    return true;
}

bool sprawl_set_lens(sprawl_client *client, const sprawl_lens *lens) {
    if (lens && !(lens->fov > 0 && lens->fov < 180 && lens->width > 0 && lens->height > 0 &&
                  isfinite(lens->roll)))
        return false;
    uv_mutex_lock(&client->mutex);
    if (selection_set_lens(client->selection, lens))
        unlock_with_new_view(client);
    else
        uv_mutex_unlock(&client->mutex);
    return true;
}

uint32_t sprawl_pin(sprawl_client *client, const sprawl_area *area) {
    uv_mutex_lock(&client->mutex);
    uint32_t pin = pins_add(&client->pins, area);
    selection_set_pins(client->selection, client->pins.areas, client->pins.count);
    unlock_with_new_view(client);
    return pin;
}

void sprawl_unpin(sprawl_client *client, uint32_t pin) {
    uv_mutex_lock(&client->mutex);
    pins_remove(&client->pins, pin);
    selection_set_pins(client->selection, client->pins.areas, client->pins.count);
    unlock_with_new_view(client);
}

static bool next_change(sprawl_client *client, sprawl_change *change) {
    bool drops_old_world = client->scene_is_stale && scene_count(&client->scene);
    client->scene_is_stale = false;
    if (drops_old_world) {
        scene_remove_all(&client->scene, change);
        return true;
    }
    if (client->out_of_memory || !selection_next_change(client->selection, change))
        return false;
    client->out_of_memory = !scene_apply(&client->scene, change);
    return !client->out_of_memory;
}

bool sprawl_poll(sprawl_client *client, sprawl_change *change) {
    scene_forget_removed(&client->scene);
    uv_mutex_lock(&client->mutex);
    bool changed = next_change(client, change);
    client->has_news |= changed; // another may follow, or the view may be complete
    uv_mutex_unlock(&client->mutex);
    if (!changed)
        *change = (sprawl_change){0};
    return changed;
}

void sprawl_wait(sprawl_client *client, double seconds) {
    uv_mutex_lock(&client->mutex);
    if (!client->has_news && seconds > 0)
        uv_cond_timedwait(&client->news_came, &client->mutex, (uint64_t)(MIN(seconds, 1e6) * 1e9));
    client->has_news = false;
    uv_mutex_unlock(&client->mutex);
}

void sprawl_get_status(sprawl_client *client, sprawl_status *status) {
    uv_mutex_lock(&client->mutex);
    struct selection_status selection = selection_status(client->selection);
    *status = client->status;
    status->complete = selection.complete && !client->scene_is_stale;
    status->in_view = selection.in_view;
    status->chunks_shown = (uint32_t)scene_count(&client->scene);
    status->chunks_loaded = selection.chunks_loaded;
    status->memory_bytes = selection.memory_bytes;
    if (selection.failed || client->out_of_memory) {
        status->state = SPRAWL_FAILED;
        status->complete = false;
        snprintf(status->message, sizeof status->message,
                 "out of memory; lower the view distance or pin less");
    }
    uv_mutex_unlock(&client->mutex);
}

sprawl_answer sprawl_cast_ray(sprawl_client *client, const double from[3],
                              const double direction[3], double reach, sprawl_hit *hit) {
    return query_ray(&client->scene, from, direction, reach, hit);
}

sprawl_answer sprawl_sweep_box(sprawl_client *client, const double centre[3],
                               const double half_size[3], const double motion[3], sprawl_hit *hit) {
    return query_sweep(&client->scene, centre, half_size, motion, hit);
}

sprawl_answer sprawl_ground_height(sprawl_client *client, double x, double z, double *y) {
    return query_ground(&client->scene, x, z, y);
}
