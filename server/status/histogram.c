#include "server/status/histogram.h"

#include <assert.h>

#include "common/basics.h"

enum { STEP_BITS = 3, STEPS = 1 << STEP_BITS };

// Like a tiny float of the duration less one, so that powers of two end their buckets.
static int bucket_of(uint64_t microseconds) {
    uint32_t below = (uint32_t)CLAMP(microseconds, 1, UINT32_MAX) - 1;
    int shift = 31 - __builtin_clz(below | STEPS) - STEP_BITS;
    return shift * STEPS + (int)(below >> shift);
}

static uint64_t end_of(int bucket) {
    int shift = MAX(bucket / STEPS - 1, 0);
    return (uint64_t)(bucket - shift * STEPS + 1) << shift;
}

void histogram_add(struct histogram *histogram, uint64_t microseconds) {
    histogram->count++;
    histogram->sum += microseconds;
    histogram->buckets[bucket_of(microseconds)]++;
}

uint64_t histogram_percentile(const struct histogram *histogram, int percent) {
    assert(percent >= 0 && percent <= 100);
    uint64_t seen = 0;
    int bucket = 0;
    while (seen * 100 < histogram->count * percent)
        seen += histogram->buckets[bucket++];
    return bucket ? end_of(bucket - 1) : 0;
}

uint64_t histogram_count_up_to(const struct histogram *histogram, uint64_t microseconds) {
    assert((microseconds & (microseconds - 1)) == 0);
    uint64_t count = 0;
    for (int bucket = bucket_of(microseconds); bucket >= 0; bucket--)
        count += histogram->buckets[bucket];
    return count;
}
