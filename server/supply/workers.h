// The threads that make what the supply wants, and their way back to the event loop.
#pragma once

#include <uv.h>

#include "server/supply/producer.h"
#include "server/supply/supply.h"

// Starts zeroed but for the members before `out_of_memory`.
struct workers {
    struct supply *supply;
    const struct world *world;
    struct document_maker documents;
    void (*delivered)(struct workers *workers); // on the loop, after supply_deliver

    _Atomic bool out_of_memory; // a worker has stopped for that, and its product will never come

    struct supply_monitor monitor;
    uv_mutex_t mutex;
    uv_cond_t work_or_closing;
    uv_async_t finished;
    uv_timer_t next_delivery;
    uv_thread_t *threads;
    int count;
};

// Call workers_stop even if this fails.
bool workers_start(struct workers *workers, uv_loop_t *loop, int count, struct error *error);

// Waits for the products in hand. The struct must last until the loop has ended.
void workers_stop(struct workers *workers);
