// Small helpers that every layer uses.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/param.h> // MIN and MAX

#define INLINE static inline __attribute__((always_inline))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CONTAINER_OF(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))

// Like MIN and MAX, it evaluates an argument twice.
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

// Rounds towards minus infinity, where `/` rounds towards zero. The divisor is positive.
static inline int64_t floor_div(int64_t dividend, int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0);
}

// For a failure that nothing can go on from, such as running out of memory or threads. The
// programs' handlers print the cause and exit with 1; with no handler it aborts.
_Noreturn void fatal(const char *cause);
void fatal_set_handler(void (*handler)(const char *cause));

#define OUT_OF_MEMORY "out of memory"

// For allocations in the two programs. What libsprawl can reach reports the failure instead.
__attribute__((returns_nonnull)) static inline void *or_exit(void *allocation) {
    if (!allocation)
        fatal(OUT_OF_MEMORY);
    return allocation;
}

// For libraries that take an allocator, and would call a failure something else.
static inline void *malloc_or_exit(size_t size) {
    return or_exit(malloc(size));
}

// Rounded down.
static inline uint32_t square_root(uint64_t square) {
    uint64_t root = 0;
    for (uint64_t bit = 1ULL << (63 - __builtin_clzll(square | 1)) / 2; bit; bit >>= 1)
        root |= (root | bit) * (root | bit) <= square ? bit : 0;
    return (uint32_t)root;
}
