// The event loop, whose time is shared like the workers'. A socket's event only wakes a task. The
// work is done in the task's turn, and charged to its connection and its address.
#pragma once

#include <uv.h>

#include "server/net/peers.h"
#include "server/service.h"

struct reactor {
    struct service *service;
    uv_loop_t loop;
    struct peer_table peers;

    uv_idle_t turns; // runs while any task is awake
    struct fair_queue awake;
    struct cpu_share *payer;  // of the turn in progress
    struct peer *paying_peer; // NULL in a turn of the server's own
};

struct loop_task {
    struct reactor *reactor;
    struct peer *peer;
    struct cpu_share share;
    void (*take_turn)(struct loop_task *task); // brief; it wakes the task again to do more
};

// On failure there is nothing to close.
bool reactor_open(struct reactor *reactor, struct service *service, struct error *error);

// Call it a few times a second.
void reactor_tick(struct reactor *reactor);

// For what the loop did for an address outside any turn.
void reactor_charge(struct reactor *reactor, struct in6_addr ip, uint64_t cpu_us);

// Runs the loop to its end, after every task has ended and every other handle is closing.
void reactor_close(struct reactor *reactor);

// With no source it is the server's own, and has the share of one address.
void task_begin(struct loop_task *task, struct reactor *reactor, const struct sockaddr_in6 *source,
                void (*take_turn)(struct loop_task *task));

// Its memory may go at once, even in its own turn.
void task_end(struct loop_task *task);

// If a turn of the server's own is in progress and nobody is waiting, it becomes this task's.
bool task_take_over_turn(struct loop_task *task);

// A task is put to sleep as its turn begins.
void task_wake(struct loop_task *task);
void task_sleep(struct loop_task *task);
