#include "server/supply/supply.h"

#include <pthread.h>

#include "common/basics.h"
#include "server/supply/cache.h"

struct supply {
    struct status *status;
    pthread_mutex_t lock; // over all below, and the supply's fields of products and customers
    pthread_cond_t work_or_closing;
    struct cache cache;
    struct queue queue;
    struct product_list making, made;
    bool loop_will_return, closed;
};

struct supply *supply_create(uint64_t cache_bytes, struct status *status) {
    struct supply *supply = or_abort(calloc(1, sizeof *supply));
    supply->status = status;
    pthread_mutex_init(&supply->lock, NULL);
    pthread_cond_init(&supply->work_or_closing, NULL);
    cache_init(&supply->cache, cache_bytes, status);
    TAILQ_INIT(&supply->making);
    TAILQ_INIT(&supply->made);
    return supply;
}

void supply_destroy(struct supply *supply) {
    cache_free(&supply->cache);
    queue_free(&supply->queue);
    pthread_cond_destroy(&supply->work_or_closing);
    pthread_mutex_destroy(&supply->lock);
    free(supply);
}

void supply_order(struct supply *supply, struct customer *customer, struct ticket *ticket,
                  struct order order) {
    pthread_mutex_lock(&supply->lock);
    struct product *product = cache_find_or_add(&supply->cache, order);
    *ticket = (struct ticket){
        .customer = customer, .product = product, .ready = product->stage == STAGE_READY};
    LIST_INSERT_HEAD(&product->tickets, ticket, on_product);
    // Each who wants it queues for it, so that it comes at the earliest of their turns.
    bool queued = product->stage == STAGE_QUEUED;
    if (queued)
        queue_add(&supply->queue, ticket);
    pthread_mutex_unlock(&supply->lock);
    if (queued)
        pthread_cond_signal(&supply->work_or_closing);
}

void supply_withdraw(struct supply *supply, struct ticket *ticket) {
    if (!ticket->product)
        return;
    pthread_mutex_lock(&supply->lock);
    if (ticket->product->stage == STAGE_QUEUED)
        queue_remove(&supply->queue, ticket);
    LIST_REMOVE(ticket, on_product);
    cache_release(&supply->cache, ticket->product);
    pthread_mutex_unlock(&supply->lock);
    *ticket = (struct ticket){0};
}

void supply_forget(struct supply *supply, struct customer *customer) {
    struct product *product;
    pthread_mutex_lock(&supply->lock);
    TAILQ_FOREACH (product, &supply->making, link)
        if (product->payer == customer)
            product->payer = NULL;
    pthread_mutex_unlock(&supply->lock);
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
    pthread_mutex_lock(&supply->lock);
    for (struct product *product; (product = TAILQ_FIRST(&supply->made));) {
        TAILQ_REMOVE(&supply->made, product, link);
        deliver(supply, product);
    }
    bool has_backlog = supply->loop_will_return = !queue_is_empty(&supply->queue);
    pthread_mutex_unlock(&supply->lock);
    return has_backlog;
}

void supply_close(struct supply *supply) {
    pthread_mutex_lock(&supply->lock);
    supply->closed = true;
    pthread_mutex_unlock(&supply->lock);
    pthread_cond_broadcast(&supply->work_or_closing);
}

static struct product *start_making(struct supply *supply, struct ticket *turn) {
    struct product *product = turn->product;
    product->stage = STAGE_MAKING;
    product->payer = turn->customer;
    TAILQ_INSERT_TAIL(&supply->making, product, link);
    struct ticket *ticket;
    LIST_FOREACH (ticket, &product->tickets, on_product)
        queue_remove(&supply->queue, ticket);
    return product;
}

struct product *supply_take(struct supply *supply, bool wait) {
    struct ticket *turn = NULL;
    pthread_mutex_lock(&supply->lock);
    while (!supply->closed && !(turn = queue_next(&supply->queue)) && wait)
        pthread_cond_wait(&supply->work_or_closing, &supply->lock);
    struct product *product = turn ? start_making(supply, turn) : NULL;
    pthread_mutex_unlock(&supply->lock);
    return product;
}

bool supply_finish(struct supply *supply, struct product *product) {
    pthread_mutex_lock(&supply->lock);
    if (product->payer)
        queue_charge(&supply->queue, product->payer, product->cpu_us);
    TAILQ_REMOVE(&supply->making, product, link);
    TAILQ_INSERT_TAIL(&supply->made, product, link);
    bool must_wake = !supply->loop_will_return || queue_is_empty(&supply->queue);
    pthread_mutex_unlock(&supply->lock);
    return must_wake;
}
