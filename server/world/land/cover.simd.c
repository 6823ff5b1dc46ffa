// First each material's share of a cell, then what grows there, then the paint that they come to.
#include "server/world/land/cover.h"

#include "server/world/land/noise.h"

// Slopes are rises in GROUND_PER_METRE over one metre. A share fades in over a slope's BLUR.
enum { SOIL_SLOPE = 180, SOIL_BLUR = 40 };       // the steepest that holds soil in the cold
enum { SNOW_SLOPE = 230, SNOW_BLUR = 35 };       // and snow, at the snow line
enum { DARK_SLOPE = 360, DARK_BLUR = 150 };      // where rock turns dark
enum { CRAG_SLOPE = 230 };                       // where `steepness` begins
enum { STONY_SLOPE = 110, SCATTER_SLOPE = 200 }; // boulders lie on grass between these

// Fractions divided by these: how many plots hold a lone tree or a bush, and how dark rock wanders.
enum { LOWLAND_TREE_ODDS = 48, UPLAND_TREE_ODDS = 14, BUSH_ODDS = 12, DARK_VARIETY_DIVISOR = 48 };

enum { LONE_CANOPY = 3, WOODS_CANOPY_GAIN = 4, CANOPY_ROUGHNESS = 4 }; // metres
enum { NEAR_CANOPY = 7, FAR_CANOPY = 9 };

// A share, from 0 to ONE, of a power of two.
#define PART_OF(whole, share) ((share) >> (FRACTION_BITS - __builtin_ctz(whole)))

struct cover_cells {
    lanes height, slope, inland, heat, woods, patches, variety, wild;
    lanes hash; // random bits, shared by the cells of a plot
    int32_t level;
};

INLINE lanes desert_share(const struct cover_cells *cells) {
    return ramp(cells->heat + cells->variety / 16, HEAT_DESERT - PERCENT(3),
                HEAT_DESERT + PERCENT(3));
}

INLINE lanes beach_share(const struct cover_cells *cells) {
    lanes reach = METRES(1) + PART_OF(METRES(2), ramp(cells->inland, PER_MILLE(12), PER_MILLE(6)));
    return ramp(cells->height - reach, METRES(1) / 2, -METRES(1) / 2);
}

// How much steeper than `limit` the ground is. Coarse lattices miss the steepest parts of it.
INLINE lanes excess_slope(const struct cover_cells *cells, lanes limit) {
    enum { BITS = 5, LOST_PER_LEVEL = 3 };
    int32_t seen = (1 << BITS) - LOST_PER_LEVEL * MAX(cells->level - SAMPLE_LEVEL, 0);
    return cells->slope - (limit * seen >> BITS);
}

// Soil holds less well in the cold, and sand hardly at all.
INLINE lanes rock_share(const struct cover_cells *cells) {
    lanes warmth = ramp(cells->heat, HEAT_SNOW, HEAT_TREE_LINE + ONE / 8);
    lanes steepest =
        SOIL_SLOPE + PART_OF(METRES(1) / 2, warmth) - PART_OF(METRES(1) / 4, desert_share(cells));
    return ramp(excess_slope(cells, steepest), -SOIL_BLUR, SOIL_BLUR);
}

INLINE lanes snow_share(const struct cover_cells *cells) {
    lanes cold = HEAT_SNOW - cells->heat + cells->variety / 6;
    lanes steepest = SNOW_SLOPE + PART_OF(METRES(4), clamp(cold, 0, ONE * 7 / 32));
    return lesser(ramp(cold, PERCENT(-3), PERCENT(3)),
                  ramp(excess_slope(cells, steepest), SNOW_BLUR, -SNOW_BLUR));
}

INLINE lanes dark_share(const struct cover_cells *cells) {
    lanes excess = cells->variety / DARK_VARIETY_DIVISOR + excess_slope(cells, all(DARK_SLOPE));
    return ramp(excess, -DARK_BLUR, DARK_BLUR) & (cells->heat < HEAT_DESERT - PERCENT(6));
}

INLINE lanes stone_of(const struct cover_cells *cells) {
    return choose(cells->heat > HEAT_DESERT - PERCENT(6), all(MATERIAL_SANDSTONE),
                  all(MATERIAL_ROCK));
}

// Woods are oak, but for these shares. Stands of one kind mingle at their edges.
INLINE lanes birch_share(const struct cover_cells *cells) {
    return ramp(cells->variety, 0, PERCENT(42));
}

INLINE lanes maple_share(const struct cover_cells *cells) {
    return times(ramp(cells->variety, PERCENT(-8), PERCENT(-60)),
                 ramp(cells->heat, PERCENT(4), PERCENT(-6)));
}

INLINE lanes pine_share(const struct cover_cells *cells) {
    return ramp(cells->heat + cells->variety / 5, HEAT_CONIFERS + PERCENT(12),
                HEAT_CONIFERS - PERCENT(8));
}

INLINE lanes woodland_species(const struct cover_cells *cells) {
    lanes roll = cells->hash >> 16 & (ONE - 1);
    lanes species = choose(roll < birch_share(cells), all(SPECIES_BIRCH), all(SPECIES_OAK));
    species = choose(roll < maple_share(cells), all(SPECIES_MAPLE), species);
    return choose(ONE - roll <= pine_share(cells), all(SPECIES_PINE), species);
}

INLINE lanes leaves_of(lanes species) {
    lanes leaves = all(MATERIAL_OAK_LEAVES);
    leaves = choose(species == SPECIES_MAPLE, all(MATERIAL_AUTUMN_LEAVES), leaves);
    leaves = choose(species == SPECIES_BIRCH, all(MATERIAL_BIRCH_LEAVES), leaves);
    return choose(species == SPECIES_PINE, all(MATERIAL_PINE_NEEDLES), leaves);
}

// The share of plots that hold a tree of the woods. Copses and lone trees stand in the open.
INLINE lanes tree_share(const struct cover_cells *cells) {
    lanes lone_trees = ramp(cells->variety, PERCENT(-10), PERCENT(40)) / LOWLAND_TREE_ODDS +
                       ramp(cells->height, METRES(100), METRES(400)) / UPLAND_TREE_ODDS +
                       ramp(cells->patches + cells->variety / 2, PERCENT(42), PERCENT(70));
    lone_trees &= (cells->heat > HEAT_TREE_LINE) & (cells->heat < HEAT_DESERT * 2 / 3);

    lanes share = greater(times(cells->woods, all(PERCENT(84))), lone_trees);
    lanes soil = ONE - greater(rock_share(cells), beach_share(cells));
    return times(times(share, soil), cells->wild) & (cells->height >= METRES(2));
}

INLINE lanes has_tree(const struct cover_cells *cells) {
    return (cells->hash & (ONE - 1)) < tree_share(cells);
}

// What else a plot may hold, by the ground that it is on.
INLINE lanes scattered_species(const struct cover_cells *cells, lanes material) {
    lanes roll = ~cells->hash & (ONE - 1), taken = roll < PERCENT(12);
    if (!any(taken))
        return all(SPECIES_NONE);

    lanes grass = (material == MATERIAL_GRASS) | (material == MATERIAL_MEADOW) |
                  (material == MATERIAL_FOREST_FLOOR);
    lanes warm = cells->heat > HEAT_DESERT / 2;
    lanes stony = (material == MATERIAL_HEATH) | (material == MATERIAL_GRAVEL) |
                  (grass & (cells->slope > STONY_SLOPE));
    lanes bush = grass & (roll < PERCENT(2) + cells->woods / BUSH_ODDS);
    lanes cactus = (material == MATERIAL_DESERT_SAND) & (roll < PERCENT(1) + cells->variety / 8);
    lanes palm = warm & (cells->height < METRES(4)) & (roll < PERCENT(9));

    lanes species = bush & SPECIES_BUSH;
    species = choose(grass & warm & (roll < PERCENT(3)), all(SPECIES_ACACIA), species);
    species = choose(stony & (roll < PERCENT(3)), all(SPECIES_BOULDER), species);
    species = choose(cactus, all(SPECIES_CACTUS), species);
    species = choose(palm, all(SPECIES_PALM), species);
    lanes fit =
        (cells->wild > ONE / 2) & (cells->height >= METRES(1)) & (cells->slope < SCATTER_SLOPE);
    return species & fit & taken;
}

INLINE lanes species_of(const struct cover_cells *cells, lanes material) {
    lanes tree = has_tree(cells), scattered = scattered_species(cells, material);
    return any(tree) ? choose(tree, woodland_species(cells), scattered) : scattered;
}

struct paint {
    lanes material, other, blend;
};

// Lays a material over a share of each cell. A grid keeps the two with the largest shares, in
// steps coarse enough to compress.
INLINE void lay(struct paint *paint, const struct cover_cells *cells, lanes material, lanes share) {
    lanes surplus = share - clamp(ONE / 2 + cells->patches, 0, ONE - 1);
    if (cells->level < FIRST_GRID_LEVEL) {
        paint->material = choose(surplus > 0, material, paint->material);
        return;
    }
    if (!any(share > 0))
        return;

    // The nearest grids can still show the patches.
    lanes sharpened = surplus * MAX(FIRST_GRID_LEVEL + 3 - cells->level, 1) + ONE / 2;
    share = choose((share > 0) & (share < ONE), sharpened, share);

    lanes sixteenths = clamp((share + ONE / 8) >> (FRACTION_BITS - 2) << 2, 0, GRID_FULL_BLEND);
    lanes most = sixteenths > GRID_FULL_BLEND / 2, second = sixteenths > paint->blend;
    paint->other = choose(most, paint->material, choose(second, material, paint->other));
    paint->blend = choose(most, GRID_FULL_BLEND - sixteenths, greater(sixteenths, paint->blend));
    paint->material = choose(most, material, paint->material);
}

INLINE struct paint paint_ground(const struct cover_cells *cells) {
    struct paint paint = {.material = all(MATERIAL_GRASS)};
    lanes heat = cells->heat + cells->variety / 4;
    lanes shore = choose(cells->heat < HEAT_CONIFERS * 2, all(MATERIAL_GRAVEL), all(MATERIAL_SAND));

    lay(&paint, cells, all(MATERIAL_MEADOW), ramp(cells->variety, PERCENT(4), PERCENT(-26)));
    lay(&paint, cells, all(MATERIAL_HEATH),
        ramp(heat, HEAT_TREE_LINE + PERCENT(42), HEAT_TREE_LINE));
    if (cells->level < FIRST_GRID_LEVEL)
        lay(&paint, cells, all(MATERIAL_FOREST_FLOOR), times(cells->woods, cells->wild));
    lay(&paint, cells, all(MATERIAL_GRAVEL), ramp(heat, HEAT_TREE_LINE - PERCENT(4), HEAT_SNOW));
    lay(&paint, cells, all(MATERIAL_DESERT_SAND), desert_share(cells));
    lay(&paint, cells, shore, beach_share(cells));

    lanes rock = rock_share(cells);
    lay(&paint, cells, stone_of(cells), rock);
    lay(&paint, cells, all(MATERIAL_DARK_ROCK), lesser(rock, dark_share(cells)));
    lay(&paint, cells, all(MATERIAL_SNOW), snow_share(cells));
    return paint;
}

// One bit of roughness: a canopy looks like a lawn without it, and each bit costs 512 bytes.
INLINE lanes uneven_metres(const struct cover_cells *cells) {
    return ((cells->hash & ONE) != 0) & CANOPY_ROUGHNESS;
}

// Where a cell is a plot, it shows that plot's tree or none. Returns the height in metres.
INLINE lanes paint_trees(struct paint *paint, const struct cover_cells *cells) {
    lanes tree = has_tree(cells), scattered = scattered_species(cells, paint->material);
    lay(paint, cells, all(MATERIAL_OAK_LEAVES),
        ((scattered == SPECIES_ACACIA) | (scattered == SPECIES_PALM)) & ONE);
    lay(paint, cells, all(MATERIAL_FOREST_FLOOR), (tree_share(cells) > ONE / 2) & ONE);
    lay(paint, cells, leaves_of(woodland_species(cells)), tree & ONE);
    return tree &
           (LONE_CANOPY + times(cells->woods, all(WOODS_CANOPY_GAIN)) + uneven_metres(cells));
}

// Farther out, each kind of tree is a share of the cell.
INLINE lanes paint_canopy(struct paint *paint, const struct cover_cells *cells) {
    lanes share = lesser(tree_share(cells) * 5 / 4, all(ONE));
    lanes jitter =
        cells->level <= PLOT_BITS + 2 ? pair_high(cells->hash) >> (cells->level - 2) : all(0);
    lanes pines = pine_share(cells);
    lay(paint, cells,
        choose(pines + jitter > ONE / 2, all(MATERIAL_PINE_NEEDLES), all(MATERIAL_OAK_LEAVES)),
        share);
    lay(paint, cells, all(MATERIAL_BIRCH_LEAVES),
        times(share, lesser(birch_share(cells) + jitter, ONE - pines)));
    lay(paint, cells, all(MATERIAL_AUTUMN_LEAVES),
        times(share, lesser(maple_share(cells), ONE - pines)));
    return times(share, cells->level == PLOT_BITS + 1 ? NEAR_CANOPY + uneven_metres(cells)
                                                      : all(FAR_CANOPY));
}

INLINE struct cover_cells cells_at(const struct land_params *params, const struct ground *ground,
                                   const struct biome_map *biomes, int row, int column) {
    const int32_t *near = (const int32_t *)&ground->height + row * GROUND_SIDE + column;
    const int32_t *far = near + GROUND_SIDE;
    lanes rise_x = load(near + 1) - load(near) + load(far + 1) - load(far);
    lanes rise_z = load(far) - load(near) + load(far + 1) - load(near + 1);
    lanes highest = greater(greater(load(near), load(near + 1)), greater(load(far), load(far + 1)));

    lanes plot_x = (ground->x + ((column + lane_numbers()) << ground->level)) >> PLOT_BITS;
    lanes plot_z = all((ground->z + (row << ground->level)) >> PLOT_BITS);
    lanes hash = scramble(scramble(plot_z * HASH_V + params->salts[NOISE_TREES]) ^ plot_x * HASH_U);

    return (struct cover_cells){
        .height = ground->level < FIRST_GRID_LEVEL ? load(near) : highest,
        .slope = length(rise_x, rise_z) >> (ground->level + 1),
        .inland = load(&biomes->inland[row][column]),
        .heat = load(&biomes->heat[row][column]),
        .woods = load(&biomes->woods[row][column]),
        .patches = load(&biomes->patches[row][column]),
        .variety = load(&biomes->variety[row][column]),
        .wild = load_bytes(&ground->wild[row][column]) * (ONE + ONE / 256) >> 8, // UNTOUCHED is ONE
        .hash = hash ^ (lanes)((unsigned_lanes)hash >> 16),
        .level = ground->level,
    };
}

INLINE void cover_voxels(const struct cover_cells *cells, struct cover *cover, int row,
                         int column) {
    lanes material = paint_ground(cells).material;
    lanes stone = choose(material == MATERIAL_DARK_ROCK, material, stone_of(cells));
    store_bytes(&cover->material[row][column], material);
    store_bytes(&cover->stone[row][column], stone);
    store_bytes(&cover->steepness[row][column], clamp(cells->slope - CRAG_SLOPE, 0, UINT8_MAX));
    if (any(load_bytes(&cover->needs[row][column]) == NEEDS_SPECIES_TOO))
        store_bytes(&cover->species[row][column], species_of(cells, material));
}

INLINE void cover_grid(const struct cover_cells *cells, struct cover *cover, int row, int column) {
    struct paint paint = paint_ground(cells);
    lanes canopy =
        cells->level == PLOT_BITS ? paint_trees(&paint, cells) : paint_canopy(&paint, cells);
    store_bytes(&cover->material[row][column], paint.material);
    store_bytes(&cover->other[row][column], paint.other);
    store_bytes(&cover->blend[row][column], paint.blend);
    store_bytes(&cover->canopy[row][column], canopy);
}

void VECTOR_KERNEL(cover_ground)(const struct land_params *params, const struct ground *ground,
                                 const struct biome_map *biomes, struct cover *cover) {
    for (int row = 0; row < ground->rows - 1; row++)
        for (int column = 0; column < ground->columns - 1; column += LANES) {
            if (ground->level < FIRST_GRID_LEVEL && !any(load_bytes(&cover->needs[row][column])))
                continue;
            struct cover_cells cells = cells_at(params, ground, biomes, row, column);
            if (ground->level < FIRST_GRID_LEVEL)
                cover_voxels(&cells, cover, row, column);
            else
                cover_grid(&cells, cover, row, column);
        }
}
