// Stands in for the worker threads, so that a test decides when each product is made.
#pragma once

#include <string.h>

#include "common/basics.h"
#include "server/supply/supply.h"

// Finishes a product that was taken, with `size` bytes that are all its key's x.
static inline struct key finish_by_hand(struct supply *supply, struct product *product, size_t size,
                                        uint64_t cpu_us) {
    struct key key = product->order.key;
    product->bytes = memset(or_exit(malloc(size)), key.x, size);
    product->size = size;
    product->cpu_us = cpu_us;
    supply_finish(supply, product);
    supply_deliver(supply);
    return key;
}

// Makes whatever has its turn, and returns how many that was: `most`, or all that were waiting.
static inline int work_by_hand(struct supply *supply, int most, size_t size) {
    int made = 0;
    for (struct product *product; made < most && (product = supply_take(supply, false)); made++)
        finish_by_hand(supply, product, size, 100);
    return made;
}
