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

// A sequence of draws. Take each in a statement of its own: C leaves the order of a call's
// arguments and of an initialiser's members to the compiler.
struct dice {
    uint64_t state;
};

static inline uint64_t dice_bits(struct dice *dice) {
    return hash_mix(dice->state += 0x9e3779b97f4a7c15U);
}

// From `low` to `high`, both included.
static inline int32_t dice_between(struct dice *dice, int32_t low, int32_t high) {
    uint64_t choices = (uint64_t)((int64_t)high - low + 1);
    return (int32_t)(low + (int64_t)((dice_bits(dice) >> 32) * choices >> 32));
}
