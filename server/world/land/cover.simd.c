// First each biome's share of a cell, then the blocks or the paint that they come to.
#include "server/world/land/cover.h"

#include "server/world/land/flora.h"
#include "server/world/land/noise.h"

// Slopes are rises in GROUND_PER_METRE over one metre.
enum { CRAG_SLOPE = 230, STEEPEST = METRES(200) }; // `steepness` begins at the first

enum { LONE_CANOPY = 3, WOODS_CANOPY_GAIN = 4, CANOPY_ROUGHNESS = 4 }; // metres
enum { NEAR_CANOPY = 7, FAR_CANOPY = 9 };

// Coarse lattices miss the steepest parts of the ground, so what they see counts for more.
INLINE lanes true_slope(lanes seen, int32_t level) {
    enum { WHOLE = 32, LOST_PER_LEVEL = 3, BITS = 8 };
    int32_t kept =
        WHOLE - LOST_PER_LEVEL * CLAMP(level - SAMPLE_LEVEL, 0, MAX_LEVEL - SAMPLE_LEVEL);
    return lesser(seen, all(STEEPEST)) * ((WHOLE << BITS) / kept) >> BITS;
}

INLINE lanes wildness_at(const struct ground *ground, int row, int column) {
    return load_bytes(&ground->wild[row][column]) * (ONE + ONE / 256) >> 8; // UNTOUCHED is ONE
}

INLINE void measure_traits(const struct ground *ground, const struct biome_map *biomes, int row,
                           int column, lanes traits[TRAIT_COUNT]) {
    const int32_t *near = (const int32_t *)&ground->height + row * GROUND_SIDE + column;
    const int32_t *far = near + GROUND_SIDE;
    lanes rise_x = load(near + 1) - load(near) + load(far + 1) - load(far);
    lanes rise_z = load(far) - load(near) + load(far + 1) - load(near + 1);
    lanes highest = greater(greater(load(near), load(near + 1)), greater(load(far), load(far + 1)));

    traits[TRAIT_HEIGHT] = ground->level < FIRST_GRID_LEVEL ? load(near) : highest;
    traits[TRAIT_HEAT] = load(&biomes->heat[row][column]);
    traits[TRAIT_INLAND] = load(&biomes->inland[row][column]);
    traits[TRAIT_SLOPE] = true_slope(length(rise_x, rise_z) >> (ground->level + 1), ground->level);
    traits[TRAIT_WOODS] =
        times(load(&biomes->woods[row][column]), wildness_at(ground, row, column));
    traits[TRAIT_VARIETY] = load(&biomes->variety[row][column]);
    traits[TRAIT_PATCHES] = load(&biomes->patches[row][column]);
}

// Most chunks have only a few of the biomes, and all of their cells are spared the others.
static struct trait_ranges ranges_of(const struct ground *ground, const struct biome_map *biomes) {
    lanes least[TRAIT_COUNT], most[TRAIT_COUNT], traits[TRAIT_COUNT];
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        least[trait] = all(INT32_MAX);
        most[trait] = all(INT32_MIN);
    }

    // The last vector overlaps the one before it, to leave out what lies past the lattice.
    int last = MAX(ground->columns - 1 - LANES, 0);
    for (int row = 0; row < ground->rows - 1; row++)
        for (int column = 0; column < ground->columns - 1; column += LANES) {
            measure_traits(ground, biomes, row, MIN(column, last), traits);
#pragma GCC unroll TRAIT_COUNT
            for (int trait = 0; trait < TRAIT_COUNT; trait++) {
                least[trait] = lesser(least[trait], traits[trait]);
                most[trait] = greater(most[trait], traits[trait]);
            }
        }

    struct trait_ranges ranges;
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        ranges.least[trait] = least[trait][0];
        ranges.most[trait] = most[trait][0];
        for (int lane = 1; lane < MIN(LANES, ground->columns - 1); lane++) {
            ranges.least[trait] = MIN(ranges.least[trait], least[trait][lane]);
            ranges.most[trait] = MAX(ranges.most[trait], most[trait][lane]);
        }
    }
    return ranges;
}

INLINE lanes plot_hash(const struct land_params *params, const struct ground *ground, int row,
                       int column) {
    lanes plot_x = (ground->x + ((column + lane_numbers()) << ground->level)) >> PLOT_BITS;
    lanes plot_z = all((ground->z + (row << ground->level)) >> PLOT_BITS);
    lanes hash = scramble(scramble(plot_z * HASH_V + params->salts[NOISE_TREES]) ^ plot_x * HASH_U);
    return hash ^ (lanes)((unsigned_lanes)hash >> 16);
}

// What has more than this share of a cell takes it. The noise frays the edges between biomes.
INLINE lanes threshold_of(const struct cover_cells *cells) {
    return clamp(ONE / 2 + cells->traits[TRAIT_PATCHES], 0, ONE - 1);
}

INLINE lanes overwrite(lanes word, struct masked_word with, lanes where) {
    return choose(where & (int32_t)with.mask, all((int32_t)with.bytes), word);
}

struct cell_words {
    lanes blocks, traits;
};

INLINE struct cell_words lay_biomes(struct cover_cells *cells) {
    struct cell_words words = {0};
    lanes threshold = threshold_of(cells);
    for (int32_t i = 0; i < cells->rules->biome_count; i++) {
        const struct biome_rule *rule = &cells->rules->biomes[i];
        lanes share = cells->shares[i] = habitat_share(&rule->habitat, cells->traits);
        words.blocks = overwrite(words.blocks, rule->blocks, share > threshold);
        words.traits = overwrite(words.traits, rule->traits, share > threshold);
    }
    return words;
}

struct paint {
    lanes material, other, blend;
};

// Lays a material over a share of each cell. A grid keeps the two with the largest shares, in
// steps coarse enough to compress.
INLINE void lay(struct paint *paint, const struct cover_cells *cells, lanes material, lanes share) {
    if (!any(share > 0))
        return;

    // The nearest grids can still show the patches.
    lanes surplus = share - threshold_of(cells);
    lanes sharpened = surplus * MAX(FIRST_GRID_LEVEL + 3 - cells->level, 1) + ONE / 2;
    share = choose((share > 0) & (share < ONE), sharpened, share);

    lanes sixteenths = clamp((share + ONE / 8) >> (FRACTION_BITS - 2) << 2, 0, GRID_FULL_BLEND);
    lanes most = sixteenths > GRID_FULL_BLEND / 2, second = sixteenths > paint->blend;
    paint->other = choose(most, paint->material, choose(second, material, paint->other));
    paint->blend = choose(most, GRID_FULL_BLEND - sixteenths, greater(sixteenths, paint->blend));
    paint->material = choose(most, material, paint->material);
}

// In metres. One bit of roughness: a canopy looks like a lawn without it, and each costs 512 bytes.
INLINE lanes canopy_height(const struct cover_cells *cells) {
    lanes uneven = ((cells->hash & ONE) != 0) & CANOPY_ROUGHNESS;
    if (cells->level == PLOT_BITS)
        return LONE_CANOPY + times(cells->traits[TRAIT_WOODS], all(WOODS_CANOPY_GAIN)) + uneven;
    return cells->level == PLOT_BITS + 1 ? NEAR_CANOPY + uneven : all(FAR_CANOPY);
}

INLINE void cover_grid(const struct cover_cells *cells, struct cover *cover, int row, int column) {
    struct paint paint = {0};
    for (int32_t i = 0; i < cells->rules->biome_count; i++) {
        uint8_t ground = word_byte(cells->rules->biomes[i].blocks.bytes, WORD_GROUND);
        if (ground)
            lay(&paint, cells, all(ground), cells->shares[i]);
    }

    struct flora flora;
    weigh_flora(cells, &flora);
    struct canopy canopy =
        cells->level == PLOT_BITS ? canopy_of_plot(cells, &flora) : canopy_of_plots(cells, &flora);
    lay(&paint, cells, canopy.leaves, canopy.share);
    lay(&paint, cells, canopy.other, canopy.other_share);

    store_bytes(&cover->material[row][column], paint.material);
    store_bytes(&cover->other[row][column], paint.other);
    store_bytes(&cover->blend[row][column], paint.blend);
    store_bytes(&cover->canopy[row][column], times(canopy.share, canopy_height(cells)));
}

void VECTOR_KERNEL(cover_ground)(const struct land_params *params, const struct ground *ground,
                                 const struct biome_map *biomes, struct cover *cover) {
    struct trait_ranges ranges = ranges_of(ground, biomes);
    cover_rules_narrow(&params->cover, params->recipe->species.count, &ranges, &cover->rules);

    struct cover_cells cells;
    cells.rules = &cover->rules;
    cells.species = params->recipe->species.items;
    cells.level = ground->level;
    bool is_grid = ground->level >= FIRST_GRID_LEVEL;
    for (int row = 0; row < ground->rows - 1; row++)
        for (int column = 0; column < ground->columns - 1; column += LANES) {
            lanes needs = is_grid ? all(NEEDS_PLANT_TOO) : load_bytes(&cover->needs[row][column]);
            if (!any(needs))
                continue;

            measure_traits(ground, biomes, row, column, cells.traits);
            struct cell_words words = lay_biomes(&cells);
            store(&cover->traits[row][column], words.traits);
            store(&cover->blocks[row][column], words.blocks);
            store_bytes(&cover->steepness[row][column],
                        clamp(cells.traits[TRAIT_SLOPE] - CRAG_SLOPE, 0, UINT8_MAX));
            if (!any(needs == NEEDS_PLANT_TOO))
                continue;

            cells.wild = wildness_at(ground, row, column);
            cells.hash = plot_hash(params, ground, row, column);
            if (is_grid) {
                cover_grid(&cells, cover, row, column);
                continue;
            }
            struct flora flora;
            weigh_flora(&cells, &flora);
            store_bytes(&cover->plant[row][column], plant_of_plot(&cells, &flora));
        }
}
