#include "server/supply/supply.h"

#include <assert.h>
#include <uv.h>

#include "common/basics.h"
#include "server/supply/cache.h"

struct supply {
    struct status *status;
    uv_mutex_t lock; // over all below, and the supply's fields of products and customers
    uv_cond_t work_or_closing;
    struct cache cache;
    struct fair_queue queue;
    struct product_list making, made;
    bool loop_will_return, closed;
};

struct supply *supply_create(uint64_t cache_bytes, struct status *status) {
    struct supply *supply = or_abort(calloc(1, sizeof *supply));
    supply->status = status;
    if (uv_mutex_init(&supply->lock) || uv_cond_init(&supply->work_or_closing))
        fatal(OUT_OF_MEMORY);
    cache_init(&supply->cache, cache_bytes, status);
    TAILQ_INIT(&supply->making);
    TAILQ_INIT(&supply->made);
    return supply;
}

void supply_destroy(struct supply *supply) {
    assert(fair_queue_is_empty(&supply->queue));
    cache_free(&supply->cache);
    uv_cond_destroy(&supply->work_or_closing);
    uv_mutex_destroy(&supply->lock);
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

void supply_order(struct supply *supply, struct customer *customer, struct ticket *ticket,
                  struct order order) {
    uv_mutex_lock(&supply->lock);
    struct product *product = cache_find_or_add(&supply->cache, order);
    *ticket = (struct ticket){
        .customer = customer, .product = product, .ready = product->stage == STAGE_READY};
    LIST_INSERT_HEAD(&product->tickets, ticket, on_product);

    // Each who wants it queues for it, so that it comes at the earliest of their turns.
    bool queued = product->stage == STAGE_QUEUED;
    if (queued)
        enqueue(supply, ticket);
    uv_mutex_unlock(&supply->lock);
    if (queued)
        uv_cond_signal(&supply->work_or_closing);
}

void supply_withdraw(struct supply *supply, struct ticket *ticket) {
    if (!ticket->product)
        return;
    uv_mutex_lock(&supply->lock);
    if (ticket->product->stage == STAGE_QUEUED)
        dequeue(supply, ticket);
    LIST_REMOVE(ticket, on_product);
    cache_release(&supply->cache, ticket->product);
    uv_mutex_unlock(&supply->lock);
    *ticket = (struct ticket){0};
}

// What is being made is charged to the group above instead, so that hanging up saves nothing.
static void forget_payer(struct supply *supply, const struct cpu_share *payer) {
    struct product *product;
    uv_mutex_lock(&supply->lock);
    TAILQ_FOREACH (product, &supply->making, link)
        if (product->payer == payer)
            product->payer = payer->group;
    uv_mutex_unlock(&supply->lock);
}

void supply_forget(struct supply *supply, struct customer *customer) {
    forget_payer(supply, &customer->share);
}

void supply_forget_group(struct supply *supply, struct cpu_share *group) {
    forget_payer(supply, group);
}

void supply_surcharge(struct supply *supply, struct cpu_share *group, uint64_t cpu_us) {
    uv_mutex_lock(&supply->lock);
    fair_queue_surcharge(&supply->queue, group, cpu_us);
    uv_mutex_unlock(&supply->lock);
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
    uv_mutex_lock(&supply->lock);
    for (struct product *product; (product = TAILQ_FIRST(&supply->made));) {
        TAILQ_REMOVE(&supply->made, product, link);
        deliver(supply, product);
    }
    bool has_backlog = supply->loop_will_return = !fair_queue_is_empty(&supply->queue);
    uv_mutex_unlock(&supply->lock);
    return has_backlog;
}

void supply_close(struct supply *supply) {
    uv_mutex_lock(&supply->lock);
    supply->closed = true;
    uv_mutex_unlock(&supply->lock);
    uv_cond_broadcast(&supply->work_or_closing);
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
    uv_mutex_lock(&supply->lock);
    while (!supply->closed && !(turn = fair_queue_next(&supply->queue)) && wait)
        uv_cond_wait(&supply->work_or_closing, &supply->lock);
    struct product *product = turn ? start_making(supply, turn) : NULL;
    uv_mutex_unlock(&supply->lock);
    return product;
}

bool supply_finish(struct supply *supply, struct product *product) {
    uv_mutex_lock(&supply->lock);
    assert(product->stage == STAGE_MAKING);
    fair_queue_charge(&supply->queue, product->payer, product->cpu_us);
    TAILQ_REMOVE(&supply->making, product, link);
    TAILQ_INSERT_TAIL(&supply->made, product, link);
    bool must_wake = !supply->loop_will_return || fair_queue_is_empty(&supply->queue);
    uv_mutex_unlock(&supply->lock);
    return must_wake;
}
