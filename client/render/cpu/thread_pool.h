// Threads that all run one task at once. This is the back end's only use of threads.
#pragma once

// `count` includes the caller's own thread, so a pool of one starts none.
struct thread_pool *thread_pool_create(int count);
void thread_pool_destroy(struct thread_pool *pool);

// Returns when each has finished. `thread` counts from 0, which is the caller's.
typedef void thread_task(void *context, int thread);
void thread_pool_run(struct thread_pool *pool, thread_task *task, void *context);
