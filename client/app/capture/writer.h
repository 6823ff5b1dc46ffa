// Encodes and writes shots on other threads, so that drawing goes on meanwhile.
#pragma once

#include "client/app/capture/shot.h"

enum { MAX_WRITE_JOBS = 32 };

// Starts zeroed.
struct writer {
    struct write_job *jobs[MAX_WRITE_JOBS]; // a ring
    size_t started, collected;              // jobs, ever
    size_t queued_bytes;
    size_t written; // shots
    double stalled; // seconds for which writer_add waited
    bool failed;
    struct error error;
};

// Takes the shot's memory. Waits only if the disk has fallen far behind.
void writer_add(struct writer *writer, const struct shot *shot);

// False if a shot has failed since the last call.
bool writer_check(struct writer *writer, struct error *error);

// Waits for every shot, then answers as writer_check does. More shots may follow.
bool writer_finish(struct writer *writer, struct error *error);
