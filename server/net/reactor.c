#include "server/net/reactor.h"

#include <assert.h>

#include "common/basics.h"

enum {
    SLICE_US = 250, // of turns, before the loop looks for new events
    ABSENT_PEERS_KEPT = 1024,
};

bool reactor_open(struct reactor *reactor, struct service *service, struct error *error) {
    *reactor = (struct reactor){.service = service};
    int failure = uv_loop_init(&reactor->loop);
    if (failure)
        return FAIL(error, "cannot start the event loop: %s", uv_strerror(failure));
    uv_idle_init(&reactor->loop, &reactor->turns);
    peers_init(&reactor->peers, service->supply);
    return true;
}

void reactor_tick(struct reactor *reactor) {
    peers_trim(&reactor->peers, ABSENT_PEERS_KEPT);
}

void reactor_charge(struct reactor *reactor, struct in6_addr ip, uint64_t cpu_us) {
    struct peer *peer = peers_join(&reactor->peers, ip);
    fair_queue_surcharge(&reactor->awake, &peer->loop_time, cpu_us);
    supply_surcharge(reactor->service->supply, &peer->worker_time, cpu_us);
    peers_leave(&reactor->peers, peer);
}

void reactor_close(struct reactor *reactor) {
    uv_close((uv_handle_t *)&reactor->turns, NULL);
    uv_run(&reactor->loop, UV_RUN_DEFAULT);
    bool has_closed = uv_loop_close(&reactor->loop) == 0;
    peers_trim(&reactor->peers, 0);
    assert(has_closed && !reactor->peers.tree && fair_queue_is_empty(&reactor->awake));
    (void)has_closed;
}

static void bill_turn_to(struct loop_task *task) {
    task->reactor->payer = &task->share;
    task->reactor->paying_peer = task->peer;
}

// Returns the thread's CPU clock at its end.
static uint64_t run_turn(struct reactor *reactor, struct loop_task *task, uint64_t start_us) {
    bill_turn_to(task);
    task_sleep(task);
    task->take_turn(task);

    uint64_t end_us = clock_us(CLOCK_THREAD_CPUTIME_ID);
    fair_queue_charge(&reactor->awake, reactor->payer, end_us - start_us);
    if (reactor->paying_peer)
        supply_surcharge(reactor->service->supply, &reactor->paying_peer->worker_time,
                         end_us - start_us);
    reactor->payer = NULL;
    return end_us;
}

static void run_slice(uv_idle_t *turns) {
    struct reactor *reactor = CONTAINER_OF(turns, struct reactor, turns);
    uint64_t now_us = clock_us(CLOCK_THREAD_CPUTIME_ID), end_us = now_us + SLICE_US;
    for (struct cpu_share *next; now_us < end_us && (next = fair_queue_next(&reactor->awake));)
        now_us = run_turn(reactor, CONTAINER_OF(next, struct loop_task, share), now_us);
    if (fair_queue_is_empty(&reactor->awake))
        uv_idle_stop(turns);
}

void task_begin(struct loop_task *task, struct reactor *reactor, const struct sockaddr_in6 *source,
                void (*take_turn)(struct loop_task *task)) {
    *task = (struct loop_task){.reactor = reactor, .take_turn = take_turn};
    if (source) {
        task->peer = peers_join(&reactor->peers, source->sin6_addr);
        task->share.group = &task->peer->loop_time;
    }
}

void task_end(struct loop_task *task) {
    struct reactor *reactor = task->reactor;
    task_sleep(task);
    if (reactor->payer == &task->share)
        reactor->payer = task->share.group;
    if (task->peer)
        peers_leave(&reactor->peers, task->peer);
}

bool task_take_over_turn(struct loop_task *task) {
    struct reactor *reactor = task->reactor;
    if (!reactor->payer || reactor->paying_peer || !fair_queue_is_empty(&reactor->awake))
        return false;
    bill_turn_to(task);
    return true;
}

void task_wake(struct loop_task *task) {
    fair_queue_add(&task->reactor->awake, &task->share);
    uv_idle_start(&task->reactor->turns, run_slice);
}

void task_sleep(struct loop_task *task) {
    fair_queue_remove(&task->reactor->awake, &task->share);
}
