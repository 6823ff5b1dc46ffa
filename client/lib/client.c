// The caller's side of a client.
#include "client/lib/client.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "client/lib/query/query.h"
#include "common/basics.h"

enum { DEFAULT_MEMORY_BYTES = 48 << 20 };

static_assert((int)SPRAWL_MAX_VIEW_DISTANCE == MAX_VIEW_METRES &&
                  (int)SPRAWL_SPAWN_PLACE == FROM_SPAWN_PLACE &&
                  (int)SPRAWL_SPAWN_LOOK == FROM_SPAWN_LOOK,
              "the header and the protocol agree");

const char *sprawl_version(void) {
    return SPRAWL_VERSION;
}

void sprawl_default_options(sprawl_options *options) {
    *options = (sprawl_options){.address = "127.0.0.1", .memory_bytes = DEFAULT_MEMORY_BYTES};
}

sprawl_client *sprawl_create(const sprawl_options *options) {
    sprawl_options defaults;
    sprawl_default_options(&defaults);
    options = options ? options : &defaults;
    sprawl_client *client = calloc(1, sizeof *client);
    if (!client)
        return NULL;

    struct link *link = &client->link;
    snprintf(link->server.text, sizeof link->server.text, "%s",
             options->address ? options->address : defaults.address);
    link->exchange.follow_new_world = options->follow_new_world;
    client_listen(client);

    client->selection = selection_create((struct selection_options){
        (size_t)MIN(options->memory_bytes, SIZE_MAX), options->repeatable, held_chunk_release});
    if (client->selection)
        return client;
    free(client);
    return NULL;
}

void sprawl_close(sprawl_client *client) {
    if (!client)
        return;
    if (client->shell.close)
        client->shell.close(client->shell.state);
    link_free(&client->link);
    atlas_clear(&client->atlas);
    scene_free(&client->scene);
    selection_destroy(client->selection);
    world_pack_release(client->pack);
    free(client);
}

static bool same_camera(const sprawl_camera *a, const sprawl_camera *b) {
    return a->at[0] == b->at[0] && a->at[1] == b->at[1] && a->at[2] == b->at[2] &&
           a->yaw == b->yaw && a->pitch == b->pitch && a->view_distance == b->view_distance;
}

void client_place_camera(sprawl_client *client) {
    const sprawl_status *status = &client->status;
    sprawl_camera *camera = &client->camera;
    if (client->from_spawn && !status->world_id[0])
        return;

    if (client->from_spawn & SPRAWL_SPAWN_PLACE)
        memcpy(camera->at, status->spawn, sizeof camera->at);
    if (client->from_spawn & SPRAWL_SPAWN_LOOK) {
        camera->yaw = status->spawn_yaw;
        camera->pitch = status->spawn_pitch;
    }
    client->from_spawn = 0;
    selection_set_camera(client->selection, camera);
}

bool sprawl_set_spawn_camera(sprawl_client *client, const sprawl_camera *camera, uint32_t parts) {
    if (!isfinite(camera->at[0] + camera->at[1] + camera->at[2] + camera->yaw + camera->pitch) ||
        !(camera->view_distance >= 0 && camera->view_distance <= SPRAWL_MAX_VIEW_DISTANCE) ||
        parts & ~(SPRAWL_SPAWN_PLACE | SPRAWL_SPAWN_LOOK))
        return false;

    client_lock(client);
    bool is_new =
        !client->has_camera || parts || client->from_spawn || !same_camera(camera, &client->camera);
    if (is_new) {
        client->camera = *camera;
        client->has_camera = true;
        client->from_spawn = parts;
        client_place_camera(client);
    }
    client_unlock(client, is_new ? NEWS_OF_THE_VIEW : NEWS_NONE);
    return true;
}

bool sprawl_set_camera(sprawl_client *client, const sprawl_camera *camera) {
    return sprawl_set_spawn_camera(client, camera, 0);
}

bool sprawl_set_lens(sprawl_client *client, const sprawl_lens *lens) {
    if (lens && !(lens->fov > 0 && lens->fov < 180 && lens->width > 0 && lens->height > 0 &&
                  isfinite(lens->roll)))
        return false;
    client_lock(client);
    bool is_new = selection_set_lens(client->selection, lens);
    client_unlock(client, is_new ? NEWS_OF_THE_VIEW : NEWS_NONE);
    return true;
}

uint32_t sprawl_pin(sprawl_client *client, const sprawl_area *area) {
    client_lock(client);
    uint32_t pin = pins_add(&client->pins, area);
    selection_set_pins(client->selection, client->pins.areas, client->pins.count);
    client_unlock(client, NEWS_OF_THE_VIEW);
    return pin;
}

void sprawl_unpin(sprawl_client *client, uint32_t pin) {
    client_lock(client);
    pins_remove(&client->pins, pin);
    selection_set_pins(client->selection, client->pins.areas, client->pins.count);
    client_unlock(client, NEWS_OF_THE_VIEW);
}

// With the lock held. The scene takes a world's pack once no chunk of another is left in it.
static void follow_pack(sprawl_client *client) {
    if (!scene_count(&client->scene))
        models_use_pack(&client->scene.models, client->pack);
}

static bool next_change(sprawl_client *client, sprawl_change *change) {
    bool drops_old_world = client->scene_is_stale && scene_count(&client->scene);
    client->scene_is_stale = false;
    if (drops_old_world)
        scene_remove_all(&client->scene, change);
    follow_pack(client);
    if (drops_old_world)
        return true;

    if (client->out_of_memory || !selection_next_change(client->selection, change))
        return false;
    client->out_of_memory = !scene_apply(&client->scene, change);
    return !client->out_of_memory;
}

bool sprawl_poll(sprawl_client *client, sprawl_change *change) {
    scene_forget_removed(&client->scene);
    client_lock(client);
    bool changed = next_change(client, change);
    // After a change another may follow, or the view may be complete.
    client_unlock(client, changed ? NEWS_FOR_THE_CALLER : NEWS_NONE);
    if (!changed)
        *change = (sprawl_change){0};
    return changed;
}

void sprawl_wait(sprawl_client *client, double seconds) {
    if (client->shell.wait)
        client->shell.wait(client->shell.state, seconds);
}

void sprawl_get_status(sprawl_client *client, sprawl_status *status) {
    client_lock(client);
    struct selection_status selection = selection_status(client->selection);
    *status = client->status;
    follow_pack(client);
    if (status->world_id[0])
        snprintf(status->pack, sizeof status->pack, "%016" PRIx64,
                 world_pack_hash(compact_pack(client)));
    status->complete = selection.complete && !client->scene_is_stale;
    status->in_view = selection.in_view;
    status->chunks_shown = (uint32_t)scene_count(&client->scene);
    status->chunks_loaded = selection.chunks_loaded;
    status->memory_bytes = selection.memory_bytes;
    if (selection.failed || client->out_of_memory) {
        status->state = SPRAWL_FAILED;
        status->complete = false;
        snprintf(status->message, sizeof status->message,
                 OUT_OF_MEMORY "; lower the view distance or pin less");
    }
    client_unlock(client, NEWS_NONE);
}

const struct world_pack *compact_pack(const sprawl_client *client) {
    return client->scene.models.pack;
}

const struct material_info *compact_material(const sprawl_client *client, uint32_t material) {
    return &world_pack_catalogue(compact_pack(client))->materials[material];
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

sprawl_answer sprawl_describe(sprawl_client *client, uint64_t id, sprawl_object *object) {
    return query_object(&client->scene, id, object);
}
