#include "client/render/cpu/thread_pool.h"

#include <assert.h>
#include <uv.h>

#include "common/basics.h"

struct pool_thread {
    struct thread_pool *pool;
    uv_thread_t handle;
};

struct thread_pool {
    thread_task *task; // NULL ends the threads
    void *context;
    uv_barrier_t start, finish;
    int count;
    struct pool_thread threads[]; // the first stands for the caller
};

static void serve(void *argument) {
    struct pool_thread *thread = argument;
    struct thread_pool *pool = thread->pool;
    for (uv_barrier_wait(&pool->start); pool->task; uv_barrier_wait(&pool->start)) {
        pool->task(pool->context, (int)(thread - pool->threads));
        uv_barrier_wait(&pool->finish);
    }
}

struct thread_pool *thread_pool_create(int count) {
    assert(count >= 1);
    struct thread_pool *pool = or_exit(calloc(1, sizeof *pool + count * sizeof *pool->threads));
    pool->count = count;
    if (uv_barrier_init(&pool->start, count) != 0 || uv_barrier_init(&pool->finish, count) != 0)
        fatal(OUT_OF_MEMORY);

    for (struct pool_thread *thread = pool->threads + 1; thread < pool->threads + count; thread++) {
        thread->pool = pool;
        if (uv_thread_create(&thread->handle, serve, thread) != 0)
            fatal("cannot start a thread");
    }
    return pool;
}

void thread_pool_destroy(struct thread_pool *pool) {
    pool->task = NULL;
    uv_barrier_wait(&pool->start);
    for (int i = 1; i < pool->count; i++)
        uv_thread_join(&pool->threads[i].handle);

    uv_barrier_destroy(&pool->start);
    uv_barrier_destroy(&pool->finish);
    free(pool);
}

void thread_pool_run(struct thread_pool *pool, thread_task *task, void *context) {
    pool->task = task;
    pool->context = context;
    uv_barrier_wait(&pool->start);
    task(context, 0);
    uv_barrier_wait(&pool->finish);
}
