// "Give me this chunk", for the stream and HTTP alike. What many want is made once, and what nobody
// wants any more is not made. The event loop orders and collects, and the workers make.
// Their time is shared fairly, so costly chunks slow down only those who ask for them.
#pragma once

#include "server/fair/queue.h"
#include "server/status/status.h"
#include "server/supply/product.h"

// Its owner sets `on_ready` and perhaps the share's group, and leaves the rest zeroed.
struct customer {
    void (*on_ready)(struct customer *customer);
    struct cpu_share share;
    TAILQ_HEAD(, ticket) waiting; // in the order in which they came
};

// A customer's claim on a product. Zeroed, it claims nothing.
struct ticket {
    struct customer *customer;
    struct product *product;
    bool ready; // the product may be read, for as long as the ticket lasts
    TAILQ_ENTRY(ticket) in_queue;
    LIST_ENTRY(ticket) on_product;
};

// The lock and the condition of a supply whose workers are threads.
struct supply_monitor {
    void (*lock)(struct supply_monitor *monitor);
    void (*unlock)(struct supply_monitor *monitor);
    void (*wait)(struct supply_monitor *monitor); // with the lock held
    void (*wake_one)(struct supply_monitor *monitor);
};

// NULL if memory ran out.
struct supply *supply_create(uint64_t cache_bytes, struct status *status);
// After the workers have ended and every ticket is withdrawn.
void supply_destroy(struct supply *supply);
// While only one thread uses the supply. It starts with NULL, for none.
void supply_set_monitor(struct supply *supply, struct supply_monitor *monitor);

// The event loop's side.

// The ticket stays where it is until it is withdrawn. It is ready at once if the cache has the
// product. If not, supply_deliver will call the customer's `on_ready`, which must not call back.
// False, with the ticket zeroed, if memory ran out.
bool supply_order(struct supply *supply, struct customer *customer, struct ticket *ticket,
                  struct order order);
// Ends any claim, ready or not, and zeroes the ticket.
void supply_withdraw(struct supply *supply, struct ticket *ticket);
// Before the memory of a customer's share or a group's goes, and after its tickets are withdrawn.
void supply_forget(struct supply *supply, const struct cpu_share *payer);
// Counts time that the event loop spent on a group against its share of the workers.
void supply_surcharge(struct supply *supply, struct cpu_share *group, uint64_t cpu_us);
// Hands out what the workers have finished. True if they have a backlog: then the caller is to
// call again in a moment, unasked. Waking the loop for each chunk would cost a tenth as much as
// making it.
bool supply_deliver(struct supply *supply);
// Makes supply_take return NULL from now on. The caller wakes those who wait in it.
void supply_close(struct supply *supply);

// The workers' side.

// The next product to make. NULL if there is none and `wait` is false, or once the supply is
// closed. Waiting takes a monitor.
struct product *supply_take(struct supply *supply, bool wait);
// True if the event loop must be woken to call supply_deliver.
bool supply_finish(struct supply *supply, struct product *product);
