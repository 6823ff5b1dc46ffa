#include "client/render/raster/crew.h"

#include <uv.h>

#include "common/basics.h"

struct crew {
    void (*task)(void *context); // NULL sends the threads home
    void *context;
    uv_barrier_t start, finish;
    int count;
    uv_thread_t threads[];
};

static void work(void *argument) {
    struct crew *crew = argument;
    for (uv_barrier_wait(&crew->start); crew->task; uv_barrier_wait(&crew->start)) {
        crew->task(crew->context);
        uv_barrier_wait(&crew->finish);
    }
}

struct crew *crew_create(int most) {
    int count = MIN((int)uv_available_parallelism(), most);
    struct crew *crew = or_abort(calloc(1, sizeof *crew + count * sizeof *crew->threads));
    crew->count = count;
    if (uv_barrier_init(&crew->start, count) || uv_barrier_init(&crew->finish, count))
        abort();
    for (int i = 1; i < count; i++)
        if (uv_thread_create(&crew->threads[i], work, crew))
            abort();
    return crew;
}

void crew_destroy(struct crew *crew) {
    crew->task = NULL;
    uv_barrier_wait(&crew->start);
    for (int i = 1; i < crew->count; i++)
        uv_thread_join(&crew->threads[i]);
    uv_barrier_destroy(&crew->start);
    uv_barrier_destroy(&crew->finish);
    free(crew);
}

void crew_run(struct crew *crew, void (*task)(void *context), void *context) {
    crew->task = task;
    crew->context = context;
    uv_barrier_wait(&crew->start);
    task(context);
    uv_barrier_wait(&crew->finish);
}
