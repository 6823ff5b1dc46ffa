// Shares the workers' time fairly. Each customer's tickets wait in order, and the turn goes to the
// customer who has had the least CPU time. So costly chunks slow down only those who ask for them.
#pragma once

#include <sys/queue.h>

#include "common/buffer.h"

// Its owner sets `on_ready`, and leaves the rest zeroed.
struct customer {
    void (*on_ready)(struct customer *customer);
    TAILQ_HEAD(, ticket) waiting;
    uint64_t spent_us; // on the queue's clock; 0 before its first ticket
    size_t rank;       // its place in the heap, from 1; 0 with nothing waiting
};

// A customer's claim on a product. Zeroed, it claims nothing.
struct ticket {
    struct customer *customer;
    struct product *product;
    bool ready; // the product may be read, for as long as the ticket lasts
    TAILQ_ENTRY(ticket) in_queue;
    LIST_ENTRY(ticket) on_product;
};

// Starts zeroed.
struct queue {
    struct buffer heap; // of the customers with tickets waiting
    uint64_t clock_us;  // the most that anyone had spent on getting a turn
};

void queue_free(struct queue *queue);
bool queue_is_empty(const struct queue *queue);
void queue_add(struct queue *queue, struct ticket *ticket);
void queue_remove(struct queue *queue, struct ticket *ticket);

// Whose turn it is, or NULL. The ticket stays in the queue.
struct ticket *queue_next(struct queue *queue);
void queue_charge(struct queue *queue, struct customer *customer, uint64_t cpu_us);
