// Biomes and species as the kernels read them. Each has a habitat: limits on the traits of a place,
// of which the tightest gives its share of that place.
#pragma once

#include "server/world/land/land_recipe.h"

// The share is 0 at `zero` and ONE at `full`, of the trait plus `wander` times the variety.
struct limit {
    enum trait trait;
    int32_t wander, zero, full;
    int32_t gain; // see ramp_gain
};

struct habitat {
    struct limit limits[2 * TRAIT_COUNT];
    int32_t count;
};

// What a biome makes of a cell is two words of four bytes, so that one choice sets four things.
enum { WORD_GROUND, WORD_SOIL, WORD_STONE, WORD_BEDS };
enum { WORD_BIOME, WORD_PROPS, WORD_TUFTS }; // the first two are numbers of biomes

struct masked_word {
    uint32_t bytes, mask;
};

static inline uint8_t word_byte(uint32_t word, int index) {
    return (uint8_t)(word >> 8 * index);
}

struct biome_rule {
    struct habitat habitat;
    struct masked_word blocks, traits;
    bool hides_plants;
    const struct recipe_weights *plants;
};

struct cover_rules {
    struct biome_rule biomes[MAX_BIOMES]; // in the order in which they are laid
    int32_t biome_count;
    struct habitat species[MAX_SPECIES];
};

void cover_rules_compile(struct cover_rules *rules, const struct land_recipe *recipe,
                         int32_t continent_metres);

// The least and the greatest of each trait in some area.
struct trait_ranges {
    int32_t least[TRAIT_COUNT], most[TRAIT_COUNT];
};

// Leaves out the biomes that have no share of an area, and the limits that hold in all of it.
void cover_rules_narrow(const struct cover_rules *rules, int32_t species_count,
                        const struct trait_ranges *ranges, struct cover_rules *narrowed);

// The FIELD_INLAND of a typical place so far from the coast.
static inline int32_t inland_of(int32_t metres, int32_t continent_metres) {
    enum { RISE_PER_CONTINENT = 675 }; // thousandths
    return (int32_t)((int64_t)metres * RISE_PER_CONTINENT * ONE / 1000 / continent_metres);
}
