#include "client/lib/pins.h"

#include <math.h>

static bool spans_the_world_at_most(double low, double high) {
    return low >= -WORLD_REACH && low < WORLD_REACH && low <= high && high <= WORLD_REACH;
}

// The last square metre of a span; of one with no length, the square metre that it lies in.
static int32_t last_metre(double low, double high) {
    return (int32_t)fmax(ceil(high) - 1, floor(low));
}

static int64_t chunks_in(const struct pin *pin) {
    return (int64_t)(pin->last.x - pin->first.x + 1) * (pin->last.z - pin->first.z + 1);
}

uint32_t pins_add(struct pins *pins, const sprawl_area *area) {
    if (pins->count == SPRAWL_MAX_PINS || area->level < 0 || area->level > MAX_LEVEL ||
        !spans_the_world_at_most(area->x0, area->x1) ||
        !spans_the_world_at_most(area->z0, area->z1))
        return 0;
    struct pin pin = {
        key_at(area->level, (int32_t)floor(area->x0), (int32_t)floor(area->z0)),
        key_at(area->level, last_metre(area->x0, area->x1), last_metre(area->z0, area->z1)),
    };
    int64_t chunks = chunks_in(&pin);
    for (uint32_t i = 0; i < pins->count; i++)
        chunks += chunks_in(&pins->areas[i]);
    if (chunks > SPRAWL_MAX_PINNED_CHUNKS)
        return 0;
    pins->last_number = pins->last_number % UINT32_MAX + 1;
    pins->areas[pins->count] = pin;
    pins->numbers[pins->count++] = pins->last_number;
    return pins->last_number;
}

void pins_remove(struct pins *pins, uint32_t number) {
    for (uint32_t i = 0; i < pins->count; i++) {
        if (pins->numbers[i] == number) {
            pins->count--;
            pins->areas[i] = pins->areas[pins->count];
            pins->numbers[i] = pins->numbers[pins->count];
        }
    }
}
