#include "server/world/land/habitat.h"

#include "common/basics.h"

// From a band's sixteenths to the kernels' units.
static int32_t in_units(enum trait trait, int32_t sixteenths, int32_t continent_metres) {
    enum { FARTHEST = 1 << 28 };
    int64_t value = sixteenths;
    switch (trait) {
    case TRAIT_HEIGHT:
        return (int32_t)(METRES(value) / BAND_SCALE);
    case TRAIT_SLOPE:
        return (int32_t)(METRES(value) / 100 / BAND_SCALE);
    case TRAIT_INLAND:
        return CLAMP(inland_of(sixteenths, continent_metres) / BAND_SCALE, -FARTHEST, FARTHEST);
    default:
        return (int32_t)(PERCENT(value) / BAND_SCALE);
    }
}

static void add_limit(struct habitat *habitat, enum trait trait, int32_t wander, int32_t zero,
                      int32_t full) {
    habitat->limits[habitat->count++] =
        (struct limit){trait, CLAMP(wander, -ONE, ONE), zero, full, ramp_gain(zero, full)};
}

static struct habitat habitat_of(const union habitat_recipe *where, int32_t continent_metres) {
    struct habitat habitat = {0};
    for (enum trait trait = 0; trait < TRAIT_COUNT; trait++) {
        const struct band *band = where->bands[trait];
        if (!band)
            continue;

        int32_t half = in_units(trait, band->fade, continent_metres) / 2;
        int32_t wander = in_units(trait, band->wander, continent_metres);
        int32_t from = in_units(trait, band->from, continent_metres);
        int32_t to = in_units(trait, band->to, continent_metres);
        if (band->from > -BAND_LIMIT * BAND_SCALE)
            add_limit(&habitat, trait, wander, from - half - 1, from + half);
        if (band->to < BAND_LIMIT * BAND_SCALE)
            add_limit(&habitat, trait, wander, to + half, to - half - 1);
    }
    return habitat;
}

static void set_byte(struct masked_word *word, int index, int32_t value) {
    if (value == NO_NAME)
        return;
    word->bytes |= (uint32_t)value << 8 * index;
    word->mask |= (uint32_t)UINT8_MAX << 8 * index;
}

static struct biome_rule rule_of(const struct biome_recipe *biome, int32_t number,
                                 int32_t continent_metres) {
    struct biome_rule rule = {.habitat = habitat_of(&biome->where, continent_metres),
                              .hides_plants = !biome->overlay || biome->barren,
                              .plants = &biome->plants};
    set_byte(&rule.blocks, WORD_GROUND, biome->ground);
    set_byte(&rule.blocks, WORD_SOIL, biome->soil == NO_NAME ? biome->ground : biome->soil);
    set_byte(&rule.blocks, WORD_STONE, biome->stone);
    set_byte(&rule.blocks, WORD_BEDS, biome->beds == NO_NAME ? biome->stone : biome->beds);

    if (!biome->overlay)
        set_byte(&rule.traits, WORD_BIOME, number);
    if (rule.hides_plants || biome->props.count)
        set_byte(&rule.traits, WORD_PROPS, number);
    if (biome->ground != NO_NAME)
        set_byte(&rule.traits, WORD_TUFTS, biome->tufts);
    return rule;
}

// The first biome lies everywhere and sets every byte, so that no cell is left without blocks.
static void make_base(struct biome_rule *rule, const struct biome_recipe *biome, int32_t number) {
    struct biome_recipe whole = *biome;
    whole.where = (union habitat_recipe){0};
    whole.overlay = false;
    whole.ground = biome->ground == NO_NAME ? MATERIAL_ROCK : biome->ground;
    whole.stone = biome->stone == NO_NAME ? whole.ground : biome->stone;
    *rule = rule_of(&whole, number, 0);
    rule->plants = &biome->plants;
}

void cover_rules_compile(struct cover_rules *rules, const struct land_recipe *recipe,
                         int32_t continent_metres) {
    const struct biome_recipe *biomes = recipe->biomes.items;
    rules->biome_count = recipe->biomes.count;
    for (int32_t i = 0; i < rules->biome_count; i++) {
        int rank = 0; // by order, and then by name
        for (int32_t other = 0; other < rules->biome_count; other++)
            rank += biomes[other].order < biomes[i].order + (other < i);

        if (rank)
            rules->biomes[rank] = rule_of(&biomes[i], i, continent_metres);
        else
            make_base(&rules->biomes[0], &biomes[i], i);
    }

    for (int32_t i = 0; i < recipe->species.count; i++)
        rules->species[i] = habitat_of(&recipe->species.items[i].where, continent_metres);
}

// False if it has no share of the area. Then `narrowed` still has the limit that says so.
static bool narrow(const struct habitat *habitat, const struct trait_ranges *ranges,
                   struct habitat *narrowed) {
    narrowed->count = 0;
    for (const struct limit *limit = habitat->limits; limit < habitat->limits + habitat->count;
         limit++) {
        int64_t shifts[] = {(int64_t)ranges->least[TRAIT_VARIETY] * limit->wander >> FRACTION_BITS,
                            (int64_t)ranges->most[TRAIT_VARIETY] * limit->wander >> FRACTION_BITS};
        int64_t least = ranges->least[limit->trait] + MIN(shifts[0], shifts[1]);
        int64_t most = ranges->most[limit->trait] + MAX(shifts[0], shifts[1]);
        bool rises = limit->zero < limit->full;
        if (rises ? least >= limit->full : most <= limit->full)
            continue;

        narrowed->limits[narrowed->count++] = *limit;
        if (rises ? most <= limit->zero : least >= limit->zero)
            return false;
    }
    return true;
}

void cover_rules_narrow(const struct cover_rules *rules, int32_t species_count,
                        const struct trait_ranges *ranges, struct cover_rules *narrowed) {
    narrowed->biome_count = 0;
    for (int32_t i = 0; i < rules->biome_count; i++) {
        const struct biome_rule *rule = &rules->biomes[i];
        struct biome_rule *kept = &narrowed->biomes[narrowed->biome_count];
        kept->blocks = rule->blocks;
        kept->traits = rule->traits;
        kept->hides_plants = rule->hides_plants;
        kept->plants = rule->plants;
        narrowed->biome_count += narrow(&rule->habitat, ranges, &kept->habitat);
    }

    for (int32_t i = 0; i < species_count; i++)
        narrow(&rules->species[i], ranges, &narrowed->species[i]);
}
