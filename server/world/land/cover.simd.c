#include "server/world/land/cover.h"

#include "common/basics.h"
#include "server/world/land/noise.h"

// A vector of cells. Slopes are rises in GROUND_PER_METRE over one metre.
struct cells {
    lanes height, slope, inland, heat, woods, patches, variety, wild;
    lanes luck; // random bits, shared by the cells of a plot
    int32_t level;
};

struct paint {
    lanes material, other, blend;
};

// Lays a material over a share of each cell. A grid keeps the two with the largest shares, in
// steps coarse enough to compress.
INLINE void lay(struct paint *paint, const struct cells *cells, lanes material, lanes share) {
    if (!any(share > 0))
        return;
    lanes surplus = share - clamp(ONE / 2 + cells->patches, 0, ONE - 1);
    if (cells->level < FIRST_GRID_LEVEL) {
        paint->material = choose(surplus > 0, material, paint->material);
        return;
    }
    // The nearest grids can still show the patches.
    lanes sharpened = surplus * MAX(FIRST_GRID_LEVEL + 3 - cells->level, 1) + ONE / 2;
    share = choose((share > 0) & (share < ONE), sharpened, share);
    lanes sixteenths = clamp((share + ONE / 8) >> (FRACTION_BITS - 2) << 2, 0, GRID_FULL_BLEND);
    lanes most = sixteenths > GRID_FULL_BLEND / 2, second = sixteenths > paint->blend;
    paint->other = choose(most, paint->material, choose(second, material, paint->other));
    paint->blend = choose(most, GRID_FULL_BLEND - sixteenths, greater(sixteenths, paint->blend));
    paint->material = choose(most, material, paint->material);
}

INLINE lanes desert_share(const struct cells *cells) {
    return ramp(cells->heat + cells->variety / 16, HEAT_DESERT - PERCENT(3),
                HEAT_DESERT + PERCENT(3));
}

INLINE lanes beach_share(const struct cells *cells) {
    lanes reach = METRES(1) + (ramp(cells->inland, PER_MILLE(12), PER_MILLE(6)) >> 6);
    return ramp(cells->height - reach, METRES(1) / 2, -METRES(1) / 2);
}

// How much steeper than `limit` the ground is. Coarse lattices miss the steepest parts of it.
INLINE lanes excess_slope(const struct cells *cells, lanes limit) {
    return cells->slope - (limit * (32 - 3 * MAX(cells->level - SURVEY_LEVEL, 0)) >> 5);
}

// Soil holds less well in the cold, and sand hardly at all.
INLINE lanes rock_share(const struct cells *cells) {
    lanes steepest = 180 + (ramp(cells->heat, HEAT_SNOW, HEAT_TREE_LINE + ONE / 8) >> 8) -
                     (desert_share(cells) >> 9);
    return ramp(excess_slope(cells, steepest), -40, 40);
}

INLINE lanes snow_share(const struct cells *cells) {
    lanes cold = HEAT_SNOW - cells->heat + cells->variety / 6;
    lanes steepest = 230 + (clamp(cold, 0, ONE * 7 / 32) >> 5);

    return lesser(ramp(cold, PERCENT(-3), PERCENT(3)),
                  ramp(excess_slope(cells, steepest), 35, -35));
}

INLINE lanes dark_share(const struct cells *cells) {
    return ramp(cells->variety / 48 + excess_slope(cells, all(360)), -150, 150) &
           (cells->heat < HEAT_DESERT - PERCENT(6));
}

INLINE lanes stone_of(const struct cells *cells) {
    return choose(cells->heat > HEAT_DESERT - PERCENT(6), all(MATERIAL_SANDSTONE),
                  all(MATERIAL_ROCK));
}

// Woods are oak, but for these shares. Stands of one kind mingle at their edges.
INLINE lanes birch_share(const struct cells *cells) {
    return ramp(cells->variety, 0, PERCENT(42));
}

INLINE lanes maple_share(const struct cells *cells) {
    return times(ramp(cells->variety, PERCENT(-8), PERCENT(-60)),
                 ramp(cells->heat, PERCENT(4), PERCENT(-6)));
}

INLINE lanes pine_share(const struct cells *cells) {
    return ramp(cells->heat + cells->variety / 5, HEAT_CONIFERS + PERCENT(12),
                HEAT_CONIFERS - PERCENT(8));
}

INLINE lanes woodland_species(const struct cells *cells) {
    lanes whim = cells->luck >> 16 & (ONE - 1);
    lanes species = choose(whim < birch_share(cells), all(SPECIES_BIRCH), all(SPECIES_OAK));
    species = choose(whim < maple_share(cells), all(SPECIES_MAPLE), species);
    return choose(ONE - whim <= pine_share(cells), all(SPECIES_PINE), species);
}

INLINE lanes leaves_of(lanes species) {
    lanes leaves = all(MATERIAL_OAK_LEAVES);
    leaves = choose(species == SPECIES_MAPLE, all(MATERIAL_AUTUMN_LEAVES), leaves);
    leaves = choose(species == SPECIES_BIRCH, all(MATERIAL_BIRCH_LEAVES), leaves);
    return choose(species == SPECIES_PINE, all(MATERIAL_PINE_NEEDLES), leaves);
}

// The share of plots that hold a tree of the woods. Copses and lone trees stand in the open.
INLINE lanes tree_share(const struct cells *cells) {
    lanes strays = ramp(cells->variety, PERCENT(-10), PERCENT(40)) / 48 +
                   ramp(cells->height, METRES(100), METRES(400)) / 14 +
                   ramp(cells->patches + cells->variety / 2, PERCENT(42), PERCENT(70));
    strays &= (cells->heat > HEAT_TREE_LINE) & (cells->heat < HEAT_DESERT * 2 / 3);
    lanes share = greater(times(cells->woods, all(PERCENT(84))), strays);
    lanes soil = ONE - greater(rock_share(cells), beach_share(cells));
    return times(times(share, soil), cells->wild) & (cells->height >= METRES(2));
}

INLINE lanes has_tree(const struct cells *cells) {
    return (cells->luck & (ONE - 1)) < tree_share(cells);
}

// What else a plot may hold, by the ground that it is on.
INLINE lanes scattered_species(const struct cells *cells, lanes material) {
    lanes draw = ~cells->luck & (ONE - 1), none = all(SPECIES_NONE);
    if (!any(draw < PERCENT(12)))
        return none;
    lanes grass = (material == MATERIAL_GRASS) | (material == MATERIAL_MEADOW) |
                  (material == MATERIAL_FOREST_FLOOR);
    lanes warm = cells->heat > HEAT_DESERT / 2;
    lanes species = (draw < PERCENT(2) + cells->woods / 12) & grass & SPECIES_BUSH;
    species = choose((draw < PERCENT(3)) & grass & warm, all(SPECIES_ACACIA), species);
    species =
        choose((draw < PERCENT(3)) & ((material == MATERIAL_HEATH) | (material == MATERIAL_GRAVEL) |
                                      (grass & (cells->slope > 110))),
               all(SPECIES_BOULDER), species);
    species = choose((draw < lesser(cells->variety / 8 + PERCENT(1), all(PERCENT(12)))) &
                         (material == MATERIAL_DESERT_SAND),
                     all(SPECIES_CACTUS), species);
    species = choose((draw < PERCENT(9)) & warm & (cells->height < METRES(4)), all(SPECIES_PALM),
                     species);
    lanes fit = (cells->wild > ONE / 2) & (cells->height >= METRES(1)) & (cells->slope < 200);
    return choose(fit, species, none);
}

INLINE lanes species_of(const struct cells *cells, lanes material) {
    lanes tree = has_tree(cells), scattered = scattered_species(cells, material);
    return any(tree) ? choose(tree, woodland_species(cells), scattered) : scattered;
}

INLINE struct paint paint_ground(const struct cells *cells) {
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

// Where a cell is a plot, it shows that plot's tree or none. Returns the height in metres.
INLINE lanes paint_trees(struct paint *paint, const struct cells *cells) {
    lanes tree = has_tree(cells), stray = scattered_species(cells, paint->material);
    lay(paint, cells, all(MATERIAL_OAK_LEAVES),
        ((stray == SPECIES_ACACIA) | (stray == SPECIES_PALM)) & ONE);
    lay(paint, cells, all(MATERIAL_FOREST_FLOOR), (tree_share(cells) > ONE / 2) & ONE);
    lay(paint, cells, leaves_of(woodland_species(cells)), tree & ONE);
    return tree & (3 + (cells->woods >> 13) + (cells->luck >> 13 & 4));
}

// Farther out, each kind of tree is a share of the cell.
INLINE lanes paint_canopy(struct paint *paint, const struct cells *cells) {
    lanes share = lesser(tree_share(cells) * 5 / 4, all(ONE));
    lanes whim =
        cells->level <= PLOT_BITS + 2 ? pair_high(cells->luck) >> (cells->level - 2) : all(0);
    lanes pines = pine_share(cells);
    lay(paint, cells,
        choose(pines + whim > ONE / 2, all(MATERIAL_PINE_NEEDLES), all(MATERIAL_OAK_LEAVES)),
        share);
    lay(paint, cells, all(MATERIAL_BIRCH_LEAVES),
        times(share, lesser(birch_share(cells) + whim, ONE - pines)));
    lay(paint, cells, all(MATERIAL_AUTUMN_LEAVES),
        times(share, lesser(maple_share(cells), ONE - pines)));
    return times(share, 9 + (cells->level == PLOT_BITS + 1 ? (cells->luck >> 13 & 4) - 2 : all(0)));
}

INLINE struct cells cells_at(const struct geology *geology, const struct ground *ground,
                             const struct survey *survey, int row, int column) {
    const int32_t *near = (const int32_t *)&ground->height + row * GROUND_SIDE + column;
    const int32_t *far = near + GROUND_SIDE;
    lanes rise_x = load(near + 1) - load(near) + load(far + 1) - load(far);
    lanes rise_z = load(far) - load(near) + load(far + 1) - load(near + 1);
    lanes highest = greater(greater(load(near), load(near + 1)), greater(load(far), load(far + 1)));
    lanes plot_x = (ground->x + ((column + lane_numbers()) << ground->level)) >> PLOT_BITS;
    lanes plot_z = all((ground->z + (row << ground->level)) >> PLOT_BITS);
    lanes luck =
        scramble(scramble(plot_z * 0x165667b1 + geology->salts[NOISE_TREES]) ^ plot_x * 0x27d4eb2d);
    return (struct cells){
        .height = ground->level < FIRST_GRID_LEVEL ? load(near) : highest,
        .slope = length(rise_x, rise_z) >> (ground->level + 1),
        .inland = load(&survey->inland[row][column]),
        .heat = load(&survey->heat[row][column]),
        .woods = load(&survey->woods[row][column]),
        .patches = load(&survey->patches[row][column]),
        .variety = load(&survey->variety[row][column]),
        .wild = load_bytes(&ground->wild[row][column]) * (ONE + 128) >> 8,
        .luck = luck ^ (lanes)((unsigned_lanes)luck >> 16),
        .level = ground->level,
    };
}

void VECTOR_KERNEL(cover_ground)(const struct geology *geology, const struct ground *ground,
                                 const struct survey *survey, struct cover *cover) {
    for (int row = 0; row < ground->rows - 1; row++)
        for (int column = 0; column < ground->columns - 1; column += LANES) {
            struct cells cells = cells_at(geology, ground, survey, row, column);
            struct paint paint = paint_ground(&cells);
            if (ground->level < FIRST_GRID_LEVEL) {
                store_bytes(&cover->stone[row][column], choose(paint.material == MATERIAL_DARK_ROCK,
                                                               paint.material, stone_of(&cells)));
                store_bytes(&cover->steepness[row][column], clamp(cells.slope - 230, 0, 255));
                store_bytes(&cover->species[row][column], species_of(&cells, paint.material));
            } else {
                store_bytes(&cover->canopy[row][column], ground->level == PLOT_BITS
                                                             ? paint_trees(&paint, &cells)
                                                             : paint_canopy(&paint, &cells));
                store_bytes(&cover->other[row][column], paint.other);
                store_bytes(&cover->blend[row][column], paint.blend);
            }
            store_bytes(&cover->material[row][column], paint.material);
        }
}
