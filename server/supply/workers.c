#include "server/supply/workers.h"

#include "common/basics.h"
#include "server/supply/producer.h"

enum { DELIVERY_MS = 2 };

static void work(void *argument) {
    struct workers *workers = argument;
    struct producer *producer = producer_create(workers->world, &workers->assets);
    for (struct product *product; (product = supply_take(workers->supply, true));) {
        producer_make(producer, product);
        if (supply_finish(workers->supply, product))
            uv_async_send(&workers->finished);
    }
    producer_destroy(producer);
}

static void deliver(uv_timer_t *next_delivery) {
    if (supply_deliver(CONTAINER_OF(next_delivery, struct workers, next_delivery)->supply))
        uv_timer_start(next_delivery, deliver, DELIVERY_MS, 0);
}

static void on_finished(uv_async_t *finished) {
    deliver(&CONTAINER_OF(finished, struct workers, finished)->next_delivery);
}

bool workers_start(struct workers *workers, uv_loop_t *loop, struct supply *supply,
                   const struct world *world, int count, struct error *error) {
    *workers = (struct workers){.supply = supply, .world = world};
    lazy_assets_init(&workers->assets);
    workers->threads = or_abort(calloc(count, sizeof *workers->threads));
    uv_async_init(loop, &workers->finished, on_finished);
    uv_timer_init(loop, &workers->next_delivery);

    for (; workers->count < count; workers->count++) {
        int failure = uv_thread_create(&workers->threads[workers->count], work, workers);
        if (failure)
            return FAIL(error, "cannot start %d threads: %s", count, uv_strerror(failure));
    }
    return true;
}

void workers_stop(struct workers *workers) {
    supply_close(workers->supply);
    for (int i = 0; i < workers->count; i++)
        uv_thread_join(&workers->threads[i]);
    free(workers->threads);
    lazy_assets_free(&workers->assets);
    uv_close((uv_handle_t *)&workers->finished, NULL);
    uv_close((uv_handle_t *)&workers->next_delivery, NULL);
}
