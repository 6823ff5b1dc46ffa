#include "server/world/land/cover.h"

#include "server/world/land/flora.h"
#include "server/world/land/noise.h"

struct paint {
    lanes material, other, blend;
};

// Lays a material over a share of each cell. A grid keeps the two with the largest shares, in
// steps coarse enough to compress.
INLINE void lay(struct paint *paint, const struct cells *cells, lanes material, lanes share) {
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

// One bit of roughness: a canopy looks like a lawn without it, and each bit costs 512 bytes.
INLINE lanes uneven_metres(const struct cells *cells) {
    return ((cells->luck & ONE) != 0) & 4;
}

// Where a cell is a plot, it shows that plot's tree or none. Returns the height in metres.
INLINE lanes paint_trees(struct paint *paint, const struct cells *cells) {
    lanes tree = has_tree(cells), stray = scattered_species(cells, paint->material);
    lay(paint, cells, all(MATERIAL_OAK_LEAVES),
        ((stray == SPECIES_ACACIA) | (stray == SPECIES_PALM)) & ONE);
    lay(paint, cells, all(MATERIAL_FOREST_FLOOR), (tree_share(cells) > ONE / 2) & ONE);
    lay(paint, cells, leaves_of(woodland_species(cells)), tree & ONE);
    return tree & (3 + times(cells->woods, all(4)) + uneven_metres(cells));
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
    return times(share, cells->level == PLOT_BITS + 1 ? 7 + uneven_metres(cells) : all(9));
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

INLINE void cover_voxels(const struct cells *cells, struct cover *cover, int row, int column) {
    lanes material = paint_ground(cells).material;
    lanes stone = choose(material == MATERIAL_DARK_ROCK, material, stone_of(cells));
    store_bytes(&cover->material[row][column], material);
    store_bytes(&cover->stone[row][column], stone);
    store_bytes(&cover->steepness[row][column], clamp(cells->slope - 230, 0, 255));
    if (any(load_bytes(&cover->needs[row][column]) == NEEDS_SPECIES_TOO))
        store_bytes(&cover->species[row][column], species_of(cells, material));
}

INLINE void cover_grid(const struct cells *cells, struct cover *cover, int row, int column) {
    struct paint paint = paint_ground(cells);
    lanes canopy =
        cells->level == PLOT_BITS ? paint_trees(&paint, cells) : paint_canopy(&paint, cells);
    store_bytes(&cover->material[row][column], paint.material);
    store_bytes(&cover->other[row][column], paint.other);
    store_bytes(&cover->blend[row][column], paint.blend);
    store_bytes(&cover->canopy[row][column], canopy);
}

void VECTOR_KERNEL(cover_ground)(const struct geology *geology, const struct ground *ground,
                                 const struct survey *survey, struct cover *cover) {
    for (int row = 0; row < ground->rows - 1; row++)
        for (int column = 0; column < ground->columns - 1; column += LANES) {
            if (ground->level < FIRST_GRID_LEVEL && !any(load_bytes(&cover->needs[row][column])))
                continue;
            struct cells cells = cells_at(geology, ground, survey, row, column);
            if (ground->level < FIRST_GRID_LEVEL)
                cover_voxels(&cells, cover, row, column);
            else
                cover_grid(&cells, cover, row, column);
        }
}
