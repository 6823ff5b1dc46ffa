// Durations in microseconds, counted in eight buckets to each doubling.
#pragma once

#include <stdint.h>

enum { HISTOGRAM_BUCKETS = 240 };

// Starts zeroed.
struct histogram {
    uint64_t count, sum, buckets[HISTOGRAM_BUCKETS];
};

void histogram_add(struct histogram *histogram, uint64_t microseconds);

// Errs upwards, by an eighth at most. 0 if nothing was added.
uint64_t histogram_percentile(const struct histogram *histogram, int percent);

// How many durations were no longer than `microseconds`, which is a power of two.
uint64_t histogram_count_up_to(const struct histogram *histogram, uint64_t microseconds);
