#include "server/fair/queue.h"

#include "common/basics.h"

enum {
    // One who asks for less than their share saves up this much. It puts the few chunks that a
    // flying camera wants ahead of the hundreds that a newcomer does.
    MAX_SAVINGS_US = 20000,
    // A group that keeps the queue busy runs up to this far ahead of the clock, so a newcomer gets
    // most of a first view before they share alike.
    MAX_LEAD_US = 100000,
    MAX_SURCHARGE_US = MAX_LEAD_US + MAX_SAVINGS_US,
};

static struct cpu_share *group_of(struct fair_queue *queue, const struct cpu_share *share) {
    return share->group ? share->group : &queue->root;
}

static bool is_waiting(struct fair_queue *queue, const struct cpu_share *share) {
    return heap_holds(&group_of(queue, share)->waiting, &share->spent);
}

bool fair_queue_is_empty(const struct fair_queue *queue) {
    return !queue->root.waiting.least;
}

void fair_queue_add(struct fair_queue *queue, struct cpu_share *share) {
    for (; share && !is_waiting(queue, share); share = share->group) {
        struct cpu_share *group = group_of(queue, share);
        // Newcomers have no savings, or connecting anew would jump the queue.
        int64_t savings_us = share->spent.key ? MAX_SAVINGS_US : 0;
        share->spent.key = MAX(share->spent.key, group->clock_us - savings_us);
        share->joined_us = share->spent.key;
        share->spent.tie_key = queue->arrivals++;
        heap_add(&group->waiting, &share->spent);
    }
}

void fair_queue_remove(struct fair_queue *queue, struct cpu_share *share) {
    for (; share && is_waiting(queue, share) && !share->waiting.least; share = share->group)
        heap_remove(&group_of(queue, share)->waiting, &share->spent);
}

struct cpu_share *fair_queue_next(struct fair_queue *queue) {
    struct cpu_share *share = &queue->root;
    for (struct heap_node *least; (least = share->waiting.least);) {
        struct cpu_share *group = share;
        share = CONTAINER_OF(least, struct cpu_share, spent);
        int64_t lead_us =
            share->waiting.least ? MIN(least->key - share->joined_us, MAX_LEAD_US) : 0;
        group->clock_us = MAX(group->clock_us, least->key - lead_us);
    }
    return share == &queue->root ? NULL : share;
}

void fair_queue_charge(struct fair_queue *queue, struct cpu_share *share, uint64_t cpu_us) {
    for (; share; share = share->group) {
        struct heap *waiting = is_waiting(queue, share) ? &group_of(queue, share)->waiting : NULL;
        if (waiting)
            heap_remove(waiting, &share->spent);
        share->spent.key += (int64_t)cpu_us;
        if (waiting)
            heap_add(waiting, &share->spent);
    }
}

void fair_queue_surcharge(struct fair_queue *queue, struct cpu_share *share, uint64_t cpu_us) {
    int64_t clock_us = group_of(queue, share)->clock_us;
    if (!share->spent.key)
        fair_queue_charge(queue, share, clock_us); // where a newcomer starts

    int64_t room_us = clock_us + MAX_SURCHARGE_US - share->spent.key;
    if (room_us > 0)
        fair_queue_charge(queue, share, MIN(cpu_us, (uint64_t)room_us));
}
