#include "server/supply/workers.h"

#include "common/basics.h"

enum { DELIVERY_MS = 2 };

static struct workers *workers_of(struct supply_monitor *monitor) {
    return CONTAINER_OF(monitor, struct workers, monitor);
}

static void lock(struct supply_monitor *monitor) {
    uv_mutex_lock(&workers_of(monitor)->mutex);
}

static void unlock(struct supply_monitor *monitor) {
    uv_mutex_unlock(&workers_of(monitor)->mutex);
}

static void wait_for_work(struct supply_monitor *monitor) {
    uv_cond_wait(&workers_of(monitor)->work_or_closing, &workers_of(monitor)->mutex);
}

static void wake_one(struct supply_monitor *monitor) {
    uv_cond_signal(&workers_of(monitor)->work_or_closing);
}

// Until the supply closes. False if memory ran out.
static bool produce(struct workers *workers, struct producer *producer) {
    for (struct product *product; (product = supply_take(workers->supply, true));) {
        if (!producer_make(producer, product))
            return false;
        if (supply_finish(workers->supply, product))
            uv_async_send(&workers->finished);
    }
    return true;
}

static void work(void *argument) {
    struct workers *workers = argument;
    struct producer *producer = producer_create(workers->world, workers->documents);
    if (!producer || !produce(workers, producer)) {
        workers->out_of_memory = true;
        uv_async_send(&workers->finished);
    }
    producer_destroy(producer);
}

static void deliver(uv_timer_t *next_delivery) {
    struct workers *workers = CONTAINER_OF(next_delivery, struct workers, next_delivery);
    if (supply_deliver(workers->supply))
        uv_timer_start(next_delivery, deliver, DELIVERY_MS, 0);
    workers->delivered(workers);
}

static void on_finished(uv_async_t *finished) {
    deliver(&CONTAINER_OF(finished, struct workers, finished)->next_delivery);
}

bool workers_start(struct workers *workers, uv_loop_t *loop, int count, struct error *error) {
    uv_mutex_init(&workers->mutex);
    uv_cond_init(&workers->work_or_closing);
    workers->monitor = (struct supply_monitor){lock, unlock, wait_for_work, wake_one};
    supply_set_monitor(workers->supply, &workers->monitor);
    uv_async_init(loop, &workers->finished, on_finished);
    uv_timer_init(loop, &workers->next_delivery);

    workers->threads = calloc(count, sizeof *workers->threads);
    if (!workers->threads)
        return FAIL(error, OUT_OF_MEMORY);
    for (; workers->count < count; workers->count++) {
        int failure = uv_thread_create(&workers->threads[workers->count], work, workers);
        if (failure)
            return FAIL(error, "cannot start %d threads: %s", count, uv_strerror(failure));
    }
    return true;
}

void workers_stop(struct workers *workers) {
    supply_close(workers->supply);
    uv_cond_broadcast(&workers->work_or_closing);
    for (int i = 0; i < workers->count; i++)
        uv_thread_join(&workers->threads[i]);
    free(workers->threads);

    supply_set_monitor(workers->supply, NULL);
    uv_cond_destroy(&workers->work_or_closing);
    uv_mutex_destroy(&workers->mutex);
    uv_close((uv_handle_t *)&workers->finished, NULL);
    uv_close((uv_handle_t *)&workers->next_delivery, NULL);
}
