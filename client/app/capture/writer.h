// Encodes and writes shots on other threads, so that drawing goes on meanwhile.
#pragma once

#include <uv.h>

#include "client/app/capture/shot.h"

struct writer {
    uv_loop_t loop;
    size_t queued_bytes;
    size_t written; // shots
    double stalled; // seconds for which writer_add waited
    bool failed;
    struct error error;
};

// Call it before anything uses libuv, whose pool of threads is sized once.
void writer_use_every_core(void);

void writer_start(struct writer *writer);

// Takes the shot's memory. Waits only if the disk has fallen far behind.
void writer_add(struct writer *writer, const struct shot *shot);

// False if a shot has failed since the last call.
bool writer_check(struct writer *writer, struct error *error);

// Waits for every shot, then answers as writer_check does.
bool writer_finish(struct writer *writer, struct error *error);
