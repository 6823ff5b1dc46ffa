// Hierarchical fair queueing of CPU time. The turn goes to the group that has had the least, and
// within it to the member that has. A group is an address, and its members are its connections.
#pragma once

#include "server/fair/heap.h"

// One party's account. Its owner sets `group`, and leaves the rest zeroed.
struct cpu_share {
    struct cpu_share *group; // or NULL, to stand beside the groups
    struct heap_node spent;  // its key is microseconds on the group's clock

    // As a group:
    struct heap waiting;
    int64_t clock_us;  // where a new member starts
    int64_t joined_us; // what it had spent when it last began to wait
};

// Starts zeroed.
struct fair_queue {
    struct cpu_share root;
    int64_t arrivals; // so that of two who have spent the same, the earlier goes first
};

bool fair_queue_is_empty(const struct fair_queue *queue);

// These do nothing if it is already so.
void fair_queue_add(struct fair_queue *queue, struct cpu_share *share);
void fair_queue_remove(struct fair_queue *queue, struct cpu_share *share);

// Whose turn it is, or NULL. It stays in the queue.
struct cpu_share *fair_queue_next(struct fair_queue *queue);

// Charges the share's group as well. NULL is nobody.
void fair_queue_charge(struct fair_queue *queue, struct cpu_share *share, uint64_t cpu_us);

// For time spent elsewhere. The queue's clock may stand still meanwhile, so the debt is bounded.
void fair_queue_surcharge(struct fair_queue *queue, struct cpu_share *share, uint64_t cpu_us);
