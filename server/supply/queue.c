#include "server/supply/queue.h"

#include "common/basics.h"

// A customer who asks for less than their share saves up this much. It puts the few chunks that a
// flying camera wants ahead of the hundreds that a newcomer does.
enum { MAX_SAVINGS_US = 20000 };

void queue_free(struct queue *queue) {
    buffer_free(&queue->heap);
}

static size_t heap_count(const struct queue *queue) {
    return queue->heap.size / sizeof(void *);
}

bool queue_is_empty(const struct queue *queue) {
    return heap_count(queue) == 0;
}

static struct customer **at_rank(const struct queue *queue, size_t rank) {
    return (struct customer **)queue->heap.bytes + (rank - 1);
}

static void place(struct queue *queue, struct customer *customer, size_t rank) {
    *at_rank(queue, rank) = customer;
    customer->rank = rank;
}

static uint64_t spent_at(const struct queue *queue, size_t rank) {
    return rank <= heap_count(queue) ? (*at_rank(queue, rank))->spent_us : UINT64_MAX;
}

// Moves the customer from `rank`, up or down, to where the heap is in order.
static void settle(struct queue *queue, struct customer *customer, size_t rank) {
    for (; rank > 1 && spent_at(queue, rank / 2) > customer->spent_us; rank /= 2)
        place(queue, *at_rank(queue, rank / 2), rank);
    for (;;) {
        size_t child = 2 * rank + (spent_at(queue, 2 * rank + 1) < spent_at(queue, 2 * rank));
        if (spent_at(queue, child) >= customer->spent_us)
            break;
        place(queue, *at_rank(queue, child), rank);
        rank = child;
    }
    place(queue, customer, rank);
}

void queue_add(struct queue *queue, struct ticket *ticket) {
    struct customer *customer = ticket->customer;
    if (!customer->rank) {
        // Newcomers have no savings, or connecting anew would jump the queue.
        uint64_t savings = customer->spent_us ? MIN(MAX_SAVINGS_US, queue->clock_us) : 0;
        customer->spent_us = MAX(customer->spent_us, queue->clock_us - savings);
        TAILQ_INIT(&customer->waiting);
        or_abort(buffer_extend(&queue->heap, sizeof(void *)));
        settle(queue, customer, heap_count(queue));
    }
    TAILQ_INSERT_TAIL(&customer->waiting, ticket, in_queue);
}

void queue_remove(struct queue *queue, struct ticket *ticket) {
    struct customer *customer = ticket->customer;
    TAILQ_REMOVE(&customer->waiting, ticket, in_queue);
    if (!TAILQ_EMPTY(&customer->waiting))
        return;
    struct customer *last = *at_rank(queue, heap_count(queue));
    queue->heap.size -= sizeof(void *);
    if (last != customer)
        settle(queue, last, customer->rank);
    customer->rank = 0;
}

struct ticket *queue_next(struct queue *queue) {
    if (queue_is_empty(queue))
        return NULL;
    struct customer *first = *at_rank(queue, 1);
    queue->clock_us = MAX(queue->clock_us, first->spent_us);
    return TAILQ_FIRST(&first->waiting);
}

void queue_charge(struct queue *queue, struct customer *customer, uint64_t cpu_us) {
    customer->spent_us += cpu_us;
    if (customer->rank)
        settle(queue, customer, customer->rank);
}
