// The measures that are taken inside one process. Each adds its figures to `results`.
#pragma once

#include <time.h>

#include "client/app/command.h"
#include "client/app/options/view_options.h"
#include "client/app/options/world_options.h"
#include "common/hash.h"

struct bench {
    struct world_options world;
    struct view_options view;
    struct rng rng;
    cJSON *results;
    struct error error;
};

bool measure_meshers(struct bench *bench);
bool measure_chunks(struct bench *bench);
bool measure_frames(struct bench *bench);
bool measure_flight(struct bench *bench);
bool measure_painters(struct bench *bench);
bool measure_viewer(struct bench *bench);
bool measure_library(struct bench *bench);

static inline void record(cJSON *results, const char *name, double value) {
    cJSON_AddNumberToObject(results, name, value);
}

static inline double microseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec * 1e-3;
}
