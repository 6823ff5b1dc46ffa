#include "server/world/land/strata.h"

#include "server/world/land/noise.h"

enum { TUNNEL_WAVELENGTH = 120, DEPTH_WAVELENGTH = 56, LEDGE_WAVELENGTH = 90 }; // metres
enum { LEDGE_SPACING = METRES(32), LEDGE_GAP = METRES(7), FULL_WEAR = PERCENT(16) };
enum { CRAG_STEP = METRES(4), CRAG_STEEPNESS = 90, LOWEST_CRAG = METRES(8) };

// In GROUND_PER_METRE. There is none where the ceiling is no higher than the floor.
struct hollow {
    lanes floor, ceiling;
};

struct strata_cells {
    lanes x, z, height, patches, variety;
    lanes block;             // from the plan
    lanes blocks, steepness; // from the cover; only bare rock is steep
    lanes worn;              // the plan's `wild`, where crags, ledges and caves may be
    struct hollow bore;
    const int32_t *salts;
    int32_t level;
};

// A tunnel follows the line where one noise is zero. Another sets its depth, and where that comes
// to nothing the tunnel opens. `strength` narrows it to a dead end.
INLINE struct hollow tunnel_at(const struct strata_cells *cells, lanes strength, int32_t deepest) {
    enum { HALF_WIDTH = PER_MILLE(17), MEAN_DEPTH = METRES(13), DEPTH_SWING = METRES(50) };
    enum { RADIUS = METRES(4) };
    struct octave course =
        octave_at(cells->x, cells->z, cells->salts[NOISE_TUNNELS], TUNNEL_WAVELENGTH);
    lanes off_line = ramp(magnitude(noise(course)), 0, HALF_WIDTH);
    lanes bore = strength - times(off_line, off_line);
    if (!any(bore > 0))
        return (struct hollow){0};

    struct octave dip =
        octave_at(cells->x, cells->z, cells->salts[NOISE_TUNNEL_DEPTH], DEPTH_WAVELENGTH);
    lanes depth = MEAN_DEPTH + times(noise(dip), all(DEPTH_SWING));
    lanes radius = times(ease_out(greater(bore, all(0))), all(RADIUS)) & (depth < deepest);
    lanes middle = cells->height - depth;
    return (struct hollow){greater(middle - radius * 5 / 8, all(METRES(1))), middle + radius};
}

// Cliffs have soft beds of rock at intervals, worn back under the hard ones above. A column that
// ends within a bed is cut down to a shelf, and a taller one keeps a roof over it.
INLINE struct hollow ledge_at(const struct strata_cells *cells, lanes steepness) {
    struct octave beds =
        octave_at(cells->x, cells->z, cells->salts[NOISE_LEDGES], LEDGE_WAVELENGTH);
    lanes wear = times(ramp(noise(beds), 0, FULL_WEAR), steepness);
    lanes roof = (cells->height + LEDGE_GAP) & -LEDGE_SPACING;
    lanes gap = times(wear, all(LEDGE_GAP)) & (roof > 0);
    lanes closing = greater(cells->height - roof - gap, all(0));
    return (struct hollow){roof - gap, roof - closing};
}

// Bare rock breaks into steps, which look more like crags than an even stair does and take half
// the quads. Noise sets where they fall, so that they do not run on as contour lines.
INLINE lanes stepped_height(const struct strata_cells *cells) {
    lanes craggy = (cells->steepness > CRAG_STEEPNESS) & (cells->worn == UNTOUCHED) &
                   (cells->height > LOWEST_CRAG);
    lanes shift = (cells->patches >> (FRACTION_BITS - 2)) * METRES(1);
    return choose(craggy, ((cells->height + shift + CRAG_STEP / 2) & -CRAG_STEP) - shift,
                  cells->height);
}

// To the nearest cell, taking the metres that level 0 would.
INLINE lanes in_cells(lanes height, int32_t level) {
    return ((height >> GROUND_METRE_BITS) + ((1 << level) >> 1)) >> level;
}

INLINE struct hollow hollow_at(const struct strata_cells *cells) {
    enum { LOWEST_CAVES = METRES(14), FULL_CAVES = METRES(24) };
    enum { KARST_EDGE = PERCENT(-6), KARST = PERCENT(-14) }; // of the variety
    enum { DEEPEST_MOUTH = METRES(7), DEEPEST_CAVE = METRES(48) };
    struct hollow hollow = {0};
    int32_t level = cells->level;
    if (level > 1)
        return hollow;

    lanes steepness = cells->steepness * cells->worn >> 1;
    if (any(steepness > 0))
        hollow = ledge_at(cells, steepness);

    lanes room =
        lesser(ramp(cells->height, LOWEST_CAVES, FULL_CAVES), (cells->worn - UNTOUCHED / 2) << 8);
    lanes karst = lesser(ramp(cells->variety, KARST_EDGE, KARST), room);
    if (any(karst > 0)) {
        // From as far as level 1, only a cave's mouth can be seen.
        struct hollow tunnel = tunnel_at(cells, karst, level ? DEEPEST_MOUTH : DEEPEST_CAVE);
        lanes found = in_cells(tunnel.ceiling, level) > in_cells(tunnel.floor, level);
        hollow.floor = choose(found, tunnel.floor, hollow.floor);
        hollow.ceiling = choose(found, tunnel.ceiling, hollow.ceiling);
    }
    return hollow;
}

INLINE lanes byte_of(lanes word, int index) {
    return word >> 8 * index & UINT8_MAX;
}

// Returns where a hollow has taken the top off its column.
INLINE lanes stack_heights(const struct strata_cells *cells, struct strata *strata, int row,
                           int column) {
    lanes top = in_cells(stepped_height(cells), cells->level);
    top = choose(cells->height < 0, lesser(top, all(-1)), top); // the shallows stay wet

    struct hollow hollow = hollow_at(cells);
    lanes bored = cells->bore.ceiling > cells->bore.floor;
    hollow.floor = choose(bored, cells->bore.floor, hollow.floor);
    hollow.ceiling = choose(bored, cells->bore.ceiling, hollow.ceiling);

    lanes floor = in_cells(hollow.floor, cells->level);
    lanes ceiling = in_cells(hollow.ceiling, cells->level);
    lanes hollowed = (floor < ceiling) & (floor < top);
    lanes open = hollowed & (ceiling + (cells->level == 0) >= top); // a roof of one metre falls in
    top = choose(open, floor, top);

    store(&strata->top[row][column], top);
    store(&strata->floor[row][column], choose(hollowed, floor, top));
    store(&strata->ceiling[row][column], choose(hollowed & ~open, ceiling, top));
    return open;
}

// From afar, soil in a step would only streak the slope and cost quads.
INLINE void stack_blocks(const struct strata_cells *cells, lanes open, struct strata *strata,
                         int row, int column) {
    lanes built = cells->block != MATERIAL_AIR;
    lanes stone = byte_of(cells->blocks, WORD_STONE);
    lanes natural = choose(open, stone, byte_of(cells->blocks, WORD_GROUND));
    lanes surface = choose(built, cells->block, natural);
    lanes soil = cells->level > 0
                     ? surface
                     : choose(built | open, surface, byte_of(cells->blocks, WORD_SOIL));

    store_bytes(&strata->surface[row][column], surface);
    store_bytes(&strata->soil[row][column], soil);
    store_bytes(&strata->stone[row][column], stone);
    store_bytes(&strata->beds[row][column], byte_of(cells->blocks, WORD_BEDS));
}

// Nothing wears away what a heightmap gives.
INLINE lanes is_laid(const struct heightmap *map, lanes x, lanes z) {
    if (!map)
        return all(0);
    return (x >= map->area[0]) & (z >= map->area[1]) & (x < map->area[2]) & (z < map->area[3]);
}

void VECTOR_KERNEL(stack_strata)(const struct land_params *params, const struct ground *ground,
                                 const struct biome_map *biomes, const struct cover *cover,
                                 struct strata *strata) {
    for (int row = 0; row < ground->rows - 1; row++)
        for (int column = 0; column < ground->columns - 1; column += LANES) {
            if (!any(load_bytes(&cover->needs[row][column])))
                continue;
            struct strata_cells cells = {
                .x = ground->x + ((column + lane_numbers()) << ground->level),
                .z = all(ground->z + (row << ground->level)),
                .height = load(&ground->height[row][column]),
                .patches = load(&biomes->patches[row][column]),
                .variety = load(&biomes->variety[row][column]),
                .block = load_bytes(&ground->block[row][column]),
                .blocks = load(&cover->blocks[row][column]),
                .salts = params->salts,
                .level = ground->level,
            };
            if (ground->bored)
                cells.bore = (struct hollow){load(&ground->bore_floor[row][column]),
                                             load(&ground->bore_ceiling[row][column])};
            lanes wild = load_bytes(&ground->wild[row][column]) & (cells.block == MATERIAL_AIR);
            lanes bare = byte_of(cells.blocks, WORD_GROUND) == byte_of(cells.blocks, WORD_STONE);
            cells.worn = wild & ~is_laid(params->recipe->heightmap, cells.x, cells.z);
            cells.steepness = load_bytes(&cover->steepness[row][column]) & bare;

            lanes open = stack_heights(&cells, strata, row, column);
            stack_blocks(&cells, open, strata, row, column);
            store_bytes(&strata->plant[row][column],
                        load_bytes(&cover->plant[row][column]) & (wild > 0) & ~open);
        }
}
