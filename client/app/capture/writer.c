#include "client/app/capture/writer.h"

#include <stdatomic.h>
#include <uv.h>

#include "client/lib/clock.h"
#include "common/basics.h"

enum { MAX_QUEUED_BYTES = 256 << 20 };

// A thread costs next to nothing beside a frame's encoding, so each job has its own.
struct write_job {
    uv_thread_t thread;
    struct shot shot;
    size_t bytes;
    bool has_thread, written;
    atomic_bool ended;
    struct error error;
};

static void run_job(void *context) {
    struct write_job *job = context;
    job->written = shot_write(&job->shot, &job->error);
    shot_free(&job->shot);
    job->ended = true;
}

// NULL if there is none.
static struct write_job *oldest_job(const struct writer *writer) {
    return writer->collected < writer->started ? writer->jobs[writer->collected % MAX_WRITE_JOBS]
                                               : NULL;
}

static void collect_oldest(struct writer *writer) {
    struct write_job *job = oldest_job(writer);
    if (job->has_thread)
        uv_thread_join(&job->thread);

    writer->collected++;
    writer->queued_bytes -= job->bytes;
    writer->written += job->written;
    if (!job->written && !writer->failed) {
        writer->failed = true;
        writer->error = job->error;
    }
    free(job);
}

void writer_add(struct writer *writer, const struct shot *shot) {
    double before = clock_seconds();
    while (writer->queued_bytes > MAX_QUEUED_BYTES ||
           writer->started - writer->collected == MAX_WRITE_JOBS)
        collect_oldest(writer);
    writer->stalled += clock_seconds() - before;

    struct write_job *job = or_exit(calloc(1, sizeof *job));
    job->shot = *shot;
    for (int kind = 0; kind < SHOT_FILES; kind++)
        job->bytes += shot->contents[kind].size;
    writer->queued_bytes += job->bytes;
    writer->jobs[writer->started++ % MAX_WRITE_JOBS] = job;

    job->has_thread = uv_thread_create(&job->thread, run_job, job) == 0;
    if (!job->has_thread)
        run_job(job);
}

bool writer_check(struct writer *writer, struct error *error) {
    while (oldest_job(writer) && oldest_job(writer)->ended)
        collect_oldest(writer);
    bool failed = writer->failed;
    writer->failed = false;
    return !failed || FAIL(error, "%s", writer->error.text);
}

bool writer_finish(struct writer *writer, struct error *error) {
    while (oldest_job(writer))
        collect_oldest(writer);
    return writer_check(writer, error);
}
