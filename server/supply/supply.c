#include "server/supply/supply.h"

#include <assert.h>

#include "common/basics.h"
#include "server/supply/cache.h"

struct supply {
    struct status *status;
    struct supply_monitor *monitor; // over all below, and its fields of products and customers
    struct cache cache;
    struct fair_queue queue;
    struct product_list making, made;
    bool loop_will_return, closed;
};

static void lock(struct supply *supply) {
    if (supply->monitor)
        supply->monitor->lock(supply->monitor);
}

static void unlock(struct supply *supply) {
    if (supply->monitor)
        supply->monitor->unlock(supply->monitor);
}

void supply_set_monitor(struct supply *supply, struct supply_monitor *monitor) {
    supply->monitor = monitor;
}

struct supply *supply_create(uint64_t cache_bytes, struct status *status) {
    struct supply *supply = calloc(1, sizeof *supply);
    if (!supply || !cache_init(&supply->cache, cache_bytes, status)) {
        free(supply);
        return NULL;
    }
    supply->status = status;
    TAILQ_INIT(&supply->making);
    TAILQ_INIT(&supply->made);
    return supply;
}

void supply_destroy(struct supply *supply) {
    assert(fair_queue_is_empty(&supply->queue));
    cache_free(&supply->cache);
    free(supply);
}

static void enqueue(struct supply *supply, struct ticket *ticket) {
    struct customer *customer = ticket->customer;
    if (TAILQ_EMPTY(&customer->waiting))
        TAILQ_INIT(&customer->waiting); // it starts zeroed
    TAILQ_INSERT_TAIL(&customer->waiting, ticket, in_queue);
    fair_queue_add(&supply->queue, &customer->share);
}

static void dequeue(struct supply *supply, struct ticket *ticket) {
    struct customer *customer = ticket->customer;
    TAILQ_REMOVE(&customer->waiting, ticket, in_queue);
    if (TAILQ_EMPTY(&customer->waiting))
        fair_queue_remove(&supply->queue, &customer->share);
}

bool supply_order(struct supply *supply, struct customer *customer, struct ticket *ticket,
                  struct order order) {
    lock(supply);
    struct product *product = cache_find_or_add(&supply->cache, order);
    if (!product) {
        unlock(supply);
        *ticket = (struct ticket){0};
        return false;
    }

    *ticket = (struct ticket){
        .customer = customer, .product = product, .ready = product->stage == STAGE_READY};
    LIST_INSERT_HEAD(&product->tickets, ticket, on_product);

    // Each who wants it queues for it, so that it comes at the earliest of their turns.
    bool queued = product->stage == STAGE_QUEUED;
    if (queued)
        enqueue(supply, ticket);
    unlock(supply);
    if (queued && supply->monitor)
        supply->monitor->wake_one(supply->monitor);
    return true;
}

void supply_withdraw(struct supply *supply, struct ticket *ticket) {
    if (!ticket->product)
        return;
    lock(supply);
    if (ticket->product->stage == STAGE_QUEUED)
        dequeue(supply, ticket);
    LIST_REMOVE(ticket, on_product);
    cache_release(&supply->cache, ticket->product);
    unlock(supply);
    *ticket = (struct ticket){0};
}

// What is being made is charged to the group above instead, so that hanging up saves nothing.
void supply_forget(struct supply *supply, const struct cpu_share *payer) {
    struct product *product;
    lock(supply);
    TAILQ_FOREACH (product, &supply->making, link)
        if (product->payer == payer)
            product->payer = payer->group;
    unlock(supply);
}

void supply_surcharge(struct supply *supply, struct cpu_share *group, uint64_t cpu_us) {
    lock(supply);
    fair_queue_surcharge(&supply->queue, group, cpu_us);
    unlock(supply);
}

static void deliver(struct supply *supply, struct product *product) {
    if (product->order.kind == PRODUCT_CHUNK) {
        supply->status->chunks_generated[product->order.key.level]++;
        histogram_add(&supply->status->generate_us, product->cpu_us);
    }

    product->stage = STAGE_READY;
    struct ticket *ticket;
    LIST_FOREACH (ticket, &product->tickets, on_product) {
        ticket->ready = true;
        ticket->customer->on_ready(ticket->customer);
    }
    cache_keep(&supply->cache, product);
}

bool supply_deliver(struct supply *supply) {
    lock(supply);
    for (struct product *product; (product = TAILQ_FIRST(&supply->made));) {
        TAILQ_REMOVE(&supply->made, product, link);
        deliver(supply, product);
    }
    bool has_backlog = supply->loop_will_return = !fair_queue_is_empty(&supply->queue);
    unlock(supply);
    return has_backlog;
}

void supply_close(struct supply *supply) {
    lock(supply);
    supply->closed = true;
    unlock(supply);
}

static struct product *start_making(struct supply *supply, struct cpu_share *turn) {
    struct customer *customer = CONTAINER_OF(turn, struct customer, share);
    struct product *product = TAILQ_FIRST(&customer->waiting)->product;
    assert(product->stage == STAGE_QUEUED);
    product->stage = STAGE_MAKING;
    product->payer = turn;
    TAILQ_INSERT_TAIL(&supply->making, product, link);

    struct ticket *ticket;
    LIST_FOREACH (ticket, &product->tickets, on_product)
        dequeue(supply, ticket);
    return product;
}

struct product *supply_take(struct supply *supply, bool wait) {
    struct cpu_share *turn = NULL;
    lock(supply);
    while (!supply->closed && !(turn = fair_queue_next(&supply->queue)) && wait)
        supply->monitor->wait(supply->monitor);
    struct product *product = turn ? start_making(supply, turn) : NULL;
    unlock(supply);
    return product;
}

bool supply_finish(struct supply *supply, struct product *product) {
    lock(supply);
    assert(product->stage == STAGE_MAKING);
    fair_queue_charge(&supply->queue, product->payer, product->cpu_us);
    TAILQ_REMOVE(&supply->making, product, link);
    TAILQ_INSERT_TAIL(&supply->made, product, link);
    bool must_wake = !supply->loop_will_return || fair_queue_is_empty(&supply->queue);
    unlock(supply);
    return must_wake;
}
