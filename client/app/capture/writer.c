#include "client/app/capture/writer.h"

#include "client/app/system/clock.h"
#include "common/basics.h"

enum { MAX_QUEUED_BYTES = 256 << 20 };

struct job {
    uv_work_t work;
    struct shot shot;
    size_t bytes;
    bool written;
    struct error error;
};

static void write_on_worker(uv_work_t *work) {
    struct job *job = CONTAINER_OF(work, struct job, work);
    job->written = shot_write(&job->shot, &job->error);
    shot_free(&job->shot);
}

static void collect(uv_work_t *work, int status) {
    (void)status;
    struct job *job = CONTAINER_OF(work, struct job, work);
    struct writer *writer = CONTAINER_OF(work->loop, struct writer, loop);
    writer->queued_bytes -= job->bytes;
    writer->written += job->written;
    if (!job->written && !writer->failed) {
        writer->failed = true;
        writer->error = job->error;
    }
    free(job);
}

void writer_use_every_core(void) {
    char count[16];
    snprintf(count, sizeof count, "%u", CLAMP(uv_available_parallelism(), 4, 32));
    setenv("UV_THREADPOOL_SIZE", count, false);
}

void writer_start(struct writer *writer) {
    *writer = (struct writer){0};
    if (uv_loop_init(&writer->loop) != 0)
        fatal("cannot start an event loop");
}

void writer_add(struct writer *writer, const struct shot *shot) {
    while (writer->queued_bytes > MAX_QUEUED_BYTES) {
        double before = clock_seconds();
        uv_run(&writer->loop, UV_RUN_ONCE);
        writer->stalled += clock_seconds() - before;
    }
    struct job *job = or_abort(calloc(1, sizeof *job));
    job->shot = *shot;
    for (int kind = 0; kind < SHOT_FILES; kind++)
        job->bytes += shot->contents[kind].size;
    writer->queued_bytes += job->bytes;
    uv_queue_work(&writer->loop, &job->work, write_on_worker, collect);
}

bool writer_check(struct writer *writer, struct error *error) {
    uv_run(&writer->loop, UV_RUN_NOWAIT);
    bool failed = writer->failed;
    writer->failed = false;
    return !failed || FAIL(error, "%s", writer->error.text);
}

bool writer_finish(struct writer *writer, struct error *error) {
    uv_run(&writer->loop, UV_RUN_DEFAULT);
    bool written = writer_check(writer, error);
    uv_loop_close(&writer->loop);
    return written;
}
