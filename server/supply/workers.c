#include "server/supply/workers.h"

#include <string.h>

#include "common/basics.h"
#include "server/supply/workshop.h"

enum { DELIVERY_MS = 2 };

static void *work(void *argument) {
    struct workers *workers = argument;
    struct workshop *workshop = workshop_create(workers->world, &workers->artwork);
    for (struct product *product; (product = supply_take(workers->supply, true));) {
        workshop_make(workshop, product);
        if (supply_finish(workers->supply, product))
            uv_async_send(&workers->finished);
    }
    workshop_destroy(workshop);
    return NULL;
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
    *workers = (struct workers){
        .supply = supply, .world = world, .artwork.lock = PTHREAD_MUTEX_INITIALIZER};
    workers->threads = or_abort(calloc(count, sizeof(pthread_t)));
    uv_async_init(loop, &workers->finished, on_finished);
    uv_timer_init(loop, &workers->next_delivery);
    for (; workers->count < count; workers->count++) {
        int failure = pthread_create(&workers->threads[workers->count], NULL, work, workers);
        if (failure)
            return FAIL(error, "cannot start %d threads: %s", count, strerror(failure));
        pthread_setname_np(workers->threads[workers->count], "worker");
    }
    return true;
}

void workers_stop(struct workers *workers) {
    supply_close(workers->supply);
    for (int i = 0; i < workers->count; i++)
        pthread_join(workers->threads[i], NULL);
    free(workers->threads);
    artwork_free(&workers->artwork);
    uv_close((uv_handle_t *)&workers->finished, NULL);
    uv_close((uv_handle_t *)&workers->next_delivery, NULL);
}
