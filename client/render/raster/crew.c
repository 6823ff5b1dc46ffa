#include "client/render/raster/crew.h"

#include <pthread.h>
#include <sched.h>

#include "common/basics.h"

struct crew {
    void (*task)(void *context); // NULL sends the threads home
    void *context;
    pthread_barrier_t start, finish;
    int count;
    pthread_t threads[];
};

static void *work(void *argument) {
    struct crew *crew = argument;
    for (pthread_barrier_wait(&crew->start); crew->task; pthread_barrier_wait(&crew->start)) {
        crew->task(crew->context);
        pthread_barrier_wait(&crew->finish);
    }
    return NULL;
}

// Each thread has CPUs of its own. Linux would now and then wake two on one CPU while another
// idles, and that frame would take twice as long.
static void deal_cpus(const struct crew *crew, const cpu_set_t *allowed) {
    for (int i = 0; i < crew->count; i++) {
        cpu_set_t own;
        CPU_ZERO(&own);
        for (int cpu = 0, dealt = 0; cpu < CPU_SETSIZE; cpu++)
            if (CPU_ISSET(cpu, allowed) && dealt++ % crew->count == i)
                CPU_SET(cpu, &own);
        pthread_setaffinity_np(crew->threads[i], sizeof own, &own);
    }
}

struct crew *crew_create(int most) {
    cpu_set_t allowed = {0};
    sched_getaffinity(0, sizeof allowed, &allowed);
    int count = CLAMP(CPU_COUNT(&allowed), 1, most);
    struct crew *crew = or_abort(calloc(1, sizeof *crew + count * sizeof *crew->threads));
    crew->count = count;
    pthread_barrier_init(&crew->start, NULL, count + 1);
    pthread_barrier_init(&crew->finish, NULL, count + 1);
    for (int i = 0; i < count; i++)
        if (pthread_create(&crew->threads[i], NULL, work, crew) != 0)
            abort();
    deal_cpus(crew, &allowed);
    return crew;
}

void crew_destroy(struct crew *crew) {
    crew->task = NULL;
    pthread_barrier_wait(&crew->start);
    for (int i = 0; i < crew->count; i++)
        pthread_join(crew->threads[i], NULL);
    pthread_barrier_destroy(&crew->start);
    pthread_barrier_destroy(&crew->finish);
    free(crew);
}

void crew_run(struct crew *crew, void (*task)(void *context), void *context) {
    crew->task = task;
    crew->context = context;
    pthread_barrier_wait(&crew->start);
    pthread_barrier_wait(&crew->finish);
}
