#include "client/app/load/flyer.h"

#include <math.h>

#include "client/lib/clock.h"
#include "client/lib/selection/selection.h"
#include "common/basics.h"

enum { STEP_MS = 100, MEMORY_BYTES = 16 << 20 };

struct pending_key {
    struct key key;
    double since;
};

static void record(struct buffer *samples, double since) {
    double milliseconds = 1000 * (clock_seconds() - since);
    buffer_put(samples, &milliseconds, sizeof milliseconds);
}

static struct pending_key *pending_end(const struct buffer *pending) {
    return (struct pending_key *)(pending->bytes + pending->size);
}

static struct pending_key *find_pending(const struct buffer *pending, struct key key) {
    struct pending_key *list = (struct pending_key *)pending->bytes;
    for (size_t i = 0; i < pending->size / sizeof *list; i++)
        if (key_equals(list[i].key, key))
            return &list[i];
    return NULL;
}

static void renew_pending(struct flyer *flyer, const struct key *keys, size_t count) {
    struct buffer renewed = {0};
    for (size_t i = 0; i < count; i++) {
        const struct pending_key *old = find_pending(&flyer->pending, keys[i]);
        struct pending_key entry = old ? *old : (struct pending_key){keys[i], clock_seconds()};
        buffer_put(&renewed, &entry, sizeof entry);
    }
    buffer_free(&flyer->pending);
    flyer->pending = renewed;
}

static double inside_world(double coordinate) {
    return CLAMP(coordinate, -WORLD_REACH, WORLD_REACH - 1);
}

static void move(struct flyer *flyer, double metres) {
    double *at = flyer->camera.at, heading = flyer->camera.yaw * M_PI / 180;
    at[0] = inside_world(at[0] + metres * sin(heading));
    at[2] = inside_world(at[2] - metres * cos(heading));
    selection_top_at(flyer->selection, (int32_t)floor(at[0]), (int32_t)floor(at[2]), &at[1]);
    selection_set_camera(flyer->selection, &flyer->camera);
}

// The flyers start evenly spread over a disc, like a sunflower's seeds, and each heads outwards.
static void on_welcome(void *context, const struct welcome *welcome, bool is_new) {
    (void)is_new; // an exchange that does not follow new worlds fails instead
    struct flyer *flyer = context;
    struct fleet *fleet = flyer->fleet;
    if (flyer->camera.view_distance || flyer->has_view)
        return;

    struct world_pack **own = &flyer->link.exchange.pack;
    if (world_pack_hash(fleet->pack) == world_pack_hash(*own))
        world_pack_replace(own, fleet->pack);
    else
        world_pack_replace(&fleet->pack, *own);

    const double golden_angle = 180 * (3 - sqrt(5));
    flyer->camera = (sprawl_camera){.at = {welcome->spawn[0], welcome->spawn[1], welcome->spawn[2]},
                                    .yaw = fmod(flyer->number * golden_angle, 360),
                                    .view_distance = fleet->view_distance};
    move(flyer, fleet->spread * sqrt((double)flyer->number / fleet->size));
}

static void on_chunk(void *context, struct chunk *chunk, size_t memory) {
    struct flyer *flyer = context;
    struct pending_key *entry = find_pending(&flyer->pending, chunk->key);
    if (entry) {
        record(&flyer->fleet->latencies, entry->since);
        *entry = pending_end(&flyer->pending)[-1];
        flyer->pending.size -= sizeof *entry;
    }
    selection_put(flyer->selection, chunk->key, NULL, &chunk->bounds, memory);
    free(chunk);
}

static void ask(void *context) {
    struct flyer *flyer = context;
    struct exchange *exchange = &flyer->link.exchange;
    if (!exchange->has_world)
        return; // its place depends on the spawn's
    struct view_request first = {.view = selection_viewpoint(flyer->selection, &flyer->camera)};
    if (!flyer->has_view && exchange_want_view(exchange, &first))
        return;

    double now = clock_seconds();
    move(flyer, flyer->has_view ? flyer->fleet->speed * (now - flyer->moved_at) : 0);
    flyer->moved_at = now;

    for (sprawl_change change; selection_next_change(flyer->selection, &change);)
        continue;
    if (!flyer->has_view && selection_status(flyer->selection).complete) {
        flyer->has_view = true;
        record(&flyer->fleet->first_views, flyer->joined_at);
    }

    const struct key *keys;
    size_t count = selection_missing(flyer->selection, &keys);
    if (flyer->has_view)
        renew_pending(flyer, keys, count);
    exchange_want(exchange, keys, count);
    exchange_set_position(exchange, flyer->camera.at, flyer->camera.yaw);
}

static void on_changed(void *context) {
    struct flyer *flyer = context;
    struct fleet *fleet = flyer->fleet;
    if (flyer->state == flyer->link.state)
        return;
    flyer->state = flyer->link.state;
    fleet->reconnects += flyer->state == SPRAWL_RECONNECTING;
    if (flyer->state != SPRAWL_FAILED)
        return;
    uv_timer_stop(&flyer->timer);
    if (fleet->lost++ == 0)
        fleet->error = flyer->link.error;
    if (fleet->lost == fleet->size)
        uv_stop(flyer->timer.loop);
}

static void step(uv_timer_t *timer) {
    struct flyer *flyer = CONTAINER_OF(timer, struct flyer, timer);
    if (!flyer->joined_at) {
        flyer->joined_at = clock_seconds();
        tcp_open(&flyer->tcp, timer->loop);
    } else if (flyer->has_view && flyer->fleet->speed > 0) {
        ask(flyer);
        tcp_run(&flyer->tcp);
    }
}

void flyer_start(struct flyer *flyer, struct fleet *fleet, int number, double delay,
                 uv_loop_t *loop) {
    flyer->fleet = fleet;
    flyer->number = number;
    flyer->selection =
        or_exit(selection_create((struct selection_options){.memory_bytes = MEMORY_BYTES}));
    flyer->link = (struct link){.exchange.listener = {on_welcome, on_chunk, .context = flyer},
                                .ask = ask,
                                .changed = on_changed};
    flyer->tcp = (struct tcp_transport){.link = &flyer->link, .address = fleet->address};

    // Were they all to step at once, each would wait for the rest.
    uint64_t phase = (uint64_t)rng_between(&(struct rng){number}, 0, STEP_MS - 1);
    uv_timer_init(loop, &flyer->timer);
    uv_timer_start(&flyer->timer, step, (uint64_t)(1000 * delay) + phase, STEP_MS);
}

void flyer_stop(struct flyer *flyer) {
    for (; flyer->pending.size; flyer->pending.size -= sizeof(struct pending_key))
        record(&flyer->fleet->latencies, pending_end(&flyer->pending)[-1].since);
    buffer_free(&flyer->pending);
    selection_destroy(flyer->selection);
    uv_close((uv_handle_t *)&flyer->timer, NULL);
    if (flyer->joined_at)
        tcp_close(&flyer->tcp);
    link_free(&flyer->link);
    world_pack_replace(&flyer->fleet->pack, NULL);
}
