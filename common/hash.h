// Stateless pseudo-random numbers. Released worlds depend on these exact bits.
#pragma once

#include <stdint.h>

static inline uint64_t hash_mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

static inline uint64_t hash_point(uint64_t seed, int32_t x, int32_t z) {
    return hash_mix(hash_mix(seed) ^ ((uint64_t)(uint32_t)x << 32 | (uint32_t)z));
}

// SplitMix64. Take each draw in a statement of its own: C leaves the order of a call's
// arguments and of an initialiser's members to the compiler.
struct rng {
    uint64_t state;
};

static inline uint64_t rng_bits(struct rng *rng) {
    return hash_mix(rng->state += 0x9e3779b97f4a7c15U);
}

// From `low` to `high`, both included.
static inline int32_t rng_between(struct rng *rng, int32_t low, int32_t high) {
    uint64_t choices = (uint64_t)((int64_t)high - low + 1);
    return (int32_t)(low + (int64_t)((rng_bits(rng) >> 32) * choices >> 32));
}
