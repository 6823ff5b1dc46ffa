#include "client/app/load/flyer.h"

#include <math.h>

#include "client/app/system/clock.h"
#include "client/lib/selection/selection.h"
#include "common/basics.h"

enum { STEP_MS = 100, MEMORY_BYTES = 16 << 20 };

struct wish {
    struct key key;
    double since;
};

static void record(struct buffer *samples, double since) {
    double milliseconds = 1000 * (clock_seconds() - since);
    buffer_put(samples, &milliseconds, sizeof milliseconds);
}

static struct wish *wishes_end(const struct buffer *wishes) {
    return (struct wish *)(wishes->bytes + wishes->size);
}

static struct wish *find_wish(const struct buffer *wishes, struct key key) {
    struct wish *list = (struct wish *)wishes->bytes;
    for (size_t i = 0; i < wishes->size / sizeof *list; i++)
        if (key_equals(list[i].key, key))
            return &list[i];
    return NULL;
}

static void renew_wishes(struct flyer *flyer, const struct key *keys, size_t count) {
    struct buffer renewed = {0};
    for (size_t i = 0; i < count; i++) {
        const struct wish *old = find_wish(&flyer->wishes, keys[i]);
        struct wish wish = old ? *old : (struct wish){keys[i], clock_seconds()};
        buffer_put(&renewed, &wish, sizeof wish);
    }
    buffer_free(&flyer->wishes);
    flyer->wishes = renewed;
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
    const struct fleet *fleet = flyer->fleet;
    if (flyer->state != SPRAWL_CONNECTING)
        return;
    const double golden_angle = 180 * (3 - sqrt(5));
    flyer->camera = (sprawl_camera){.at = {welcome->spawn[0], welcome->spawn[1], welcome->spawn[2]},
                                    .yaw = fmod(flyer->number * golden_angle, 360),
                                    .view_distance = fleet->view_distance};
    move(flyer, fleet->spread * sqrt((double)flyer->number / fleet->size));
}

static void on_chunk(void *context, struct chunk *chunk, size_t memory) {
    struct flyer *flyer = context;
    struct wish *wish = find_wish(&flyer->wishes, chunk->key);
    if (wish) {
        record(&flyer->fleet->latencies, wish->since);
        *wish = wishes_end(&flyer->wishes)[-1];
        flyer->wishes.size -= sizeof *wish;
    }
    selection_put(flyer->selection, chunk->key, NULL, &chunk->bounds, memory);
    free(chunk);
}

static void ask(void *context) {
    struct flyer *flyer = context;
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
        renew_wishes(flyer, keys, count);
    exchange_want(&flyer->link.exchange, keys, count);
    exchange_set_position(&flyer->link.exchange, flyer->camera.at, flyer->camera.yaw);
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
        link_open(&flyer->link, timer->loop);
    } else if (flyer->has_view && flyer->fleet->speed > 0) {
        ask(flyer);
        link_flush(&flyer->link);
    }
}

void flyer_start(struct flyer *flyer, struct fleet *fleet, int number, double delay,
                 uv_loop_t *loop) {
    flyer->fleet = fleet;
    flyer->number = number;
    flyer->selection =
        or_abort(selection_create((struct selection_options){.memory_bytes = MEMORY_BYTES}));
    flyer->link = (struct link){.address = fleet->address,
                                .exchange.listener = {on_welcome, on_chunk, flyer},
                                .ask = ask,
                                .changed = on_changed};
    // Were they all to step at once, each would wait for the rest.
    uint64_t phase = (uint64_t)dice_between(&(struct dice){number}, 0, STEP_MS - 1);
    uv_timer_init(loop, &flyer->timer);
    uv_timer_start(&flyer->timer, step, (uint64_t)(1000 * delay) + phase, STEP_MS);
}

void flyer_stop(struct flyer *flyer) {
    for (; flyer->wishes.size; flyer->wishes.size -= sizeof(struct wish))
        record(&flyer->fleet->latencies, wishes_end(&flyer->wishes)[-1].since);
    buffer_free(&flyer->wishes);
    selection_destroy(flyer->selection);
    uv_close((uv_handle_t *)&flyer->timer, NULL);
    if (flyer->joined_at)
        link_close(&flyer->link);
}
