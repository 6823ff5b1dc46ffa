// The threads that make what the supply wants, and their way back to the event loop.
#pragma once

#include <uv.h>

#include "server/supply/lazy_assets.h"
#include "server/supply/supply.h"

struct workers {
    struct supply *supply;
    const struct world *world;
    struct lazy_assets assets;
    uv_async_t finished;
    uv_timer_t next_delivery;
    uv_thread_t *threads;
    int count;
};

// Call workers_stop even if this fails.
bool workers_start(struct workers *workers, uv_loop_t *loop, struct supply *supply,
                   const struct world *world, int count, struct error *error);

// Waits for the products in hand. The struct must last until the loop has ended.
void workers_stop(struct workers *workers);
