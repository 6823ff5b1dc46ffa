#include "server/world/land/strata.h"

#include "server/world/land/noise.h"

// In GROUND_PER_METRE. There is none where the ceiling is no higher than the floor.
struct hollow {
    lanes floor, ceiling;
};

struct cells {
    lanes x, z, height;
    const int32_t *salts;
};

// A tunnel follows the line where one noise is zero. Another sets its depth, and where that comes
// to nothing the tunnel opens. `strength` narrows it to a dead end.
INLINE struct hollow tunnel_at(const struct cells *cells, lanes strength, int32_t deepest) {
    struct octave course = octave_at(cells->x, cells->z, cells->salts[NOISE_TUNNELS], 120);
    lanes off_line = ramp(magnitude(noise(course)), 0, PER_MILLE(17));
    lanes bore = strength - times(off_line, off_line);
    if (!any(bore > 0))
        return (struct hollow){0};
    struct octave dip = octave_at(cells->x, cells->z, cells->salts[NOISE_TUNNEL_DEPTH], 56);
    lanes depth = METRES(11) + times(noise(dip), all(METRES(44)));
    lanes radius = times(ease_out(greater(bore, all(0))), all(METRES(3))) & (depth < deepest);
    lanes middle = cells->height - depth;
    return (struct hollow){greater(middle - radius * 3 / 4, all(METRES(1))), middle + radius};
}

// Cliffs have soft beds of rock at intervals, worn back under the hard ones above. A column that
// ends within a bed is cut down to a shelf, and a taller one keeps a roof over it.
INLINE struct hollow ledge_at(const struct cells *cells, lanes steepness) {
    struct octave beds = octave_at(cells->x, cells->z, cells->salts[NOISE_LEDGES], 90);
    lanes wear = times(ramp(noise(beds), 0, PERCENT(16)), steepness);
    lanes roof = (cells->height + METRES(7)) & -METRES(32);
    lanes gap = times(wear, all(METRES(7))) & (roof > 0);
    lanes closing = greater(cells->height - roof - gap, all(0));
    return (struct hollow){roof - gap, roof - closing};
}

// Bare rock breaks into steps, which look more like crags than an even stair does and take half
// the quads. Noise sets where they fall, so that they do not run on as contour lines.
INLINE lanes stepped(lanes height, lanes patches) {
    lanes shift = (patches >> 13) * METRES(1);
    return ((height + shift + METRES(2)) & -METRES(4)) - shift;
}

// To the nearest cell, taking the metres that level 0 would.
INLINE lanes in_cells(lanes height, int32_t level) {
    return ((height >> 8) + ((1 << level) >> 1)) >> level;
}

INLINE struct hollow hollow_at(const struct cells *cells, lanes variety, lanes steepness,
                               lanes wild, int32_t level) {
    struct hollow hollow = {0};
    if (level > 1)
        return hollow;
    steepness = steepness * wild >> 1;
    if (any(steepness > 0))
        hollow = ledge_at(cells, steepness);
    lanes karst = lesser(ramp(variety, PERCENT(-6), PERCENT(-14)),
                         lesser(ramp(cells->height, METRES(14), METRES(24)), (wild - 127) << 8));
    if (any(karst > 0)) {
        // From as far as level 1, only a cave's mouth can be seen.
        struct hollow tunnel = tunnel_at(cells, karst, level ? METRES(7) : METRES(48));
        lanes found = in_cells(tunnel.ceiling, level) > in_cells(tunnel.floor, level);
        hollow.floor = choose(found, tunnel.floor, hollow.floor);
        hollow.ceiling = choose(found, tunnel.ceiling, hollow.ceiling);
    }
    return hollow;
}

INLINE lanes soil_under(lanes surface, lanes stone) {
    lanes material = surface & (ATLAS_TILES - 1);
    lanes paved = (material >= MATERIAL_CONCRETE) & (material <= MATERIAL_KERB_CORNER) &
                  (material != MATERIAL_LAWN) & (material != MATERIAL_PATH);
    lanes loose = (material == MATERIAL_SAND) | (material == MATERIAL_DESERT_SAND) |
                  (material == MATERIAL_SNOW) | (material == MATERIAL_GRAVEL) | (material == stone);
    return choose(paved, all(MATERIAL_CONCRETE), choose(loose, material, all(MATERIAL_DIRT)));
}

void VECTOR_KERNEL(stack_strata)(const struct geology *geology, const struct ground *ground,
                                 const struct survey *survey, const struct cover *cover,
                                 struct strata *strata) {
    int32_t level = ground->level;
    for (int row = 0; row < ground->rows - 1; row++)
        for (int column = 0; column < ground->columns - 1; column += LANES) {
            struct cells cells = {ground->x + ((column + lane_numbers()) << level),
                                  all(ground->z + (row << level)),
                                  load(&ground->height[row][column]), geology->salts};
            lanes block = load_bytes(&ground->block[row][column]);
            lanes stone = load_bytes(&cover->stone[row][column]);
            lanes natural = load_bytes(&cover->material[row][column]);
            lanes steepness = load_bytes(&cover->steepness[row][column]);
            lanes wild = load_bytes(&ground->wild[row][column]) & (block == MATERIAL_AIR);
            struct hollow hollow = hollow_at(&cells, load(&survey->variety[row][column]),
                                             steepness & (natural == stone), wild, level);

            lanes bare = (natural == stone) & (steepness > 90) & (wild == UNTOUCHED) &
                         (cells.height > METRES(8));
            lanes top =
                in_cells(choose(bare, stepped(cells.height, load(&survey->patches[row][column])),
                                cells.height),
                         level);
            top = choose(cells.height < 0, lesser(top, all(-1)), top);
            lanes floor = in_cells(hollow.floor, level), ceiling = in_cells(hollow.ceiling, level);
            lanes hollowed = (floor < ceiling) & (floor < top);
            lanes open = hollowed & (ceiling >= top);
            top = choose(open, floor, top);
            store(&strata->top[row][column], top);
            store(&strata->floor[row][column], choose(hollowed, floor, top));
            store(&strata->ceiling[row][column], choose(hollowed & ~open, ceiling, top));

            lanes paved = (block != MATERIAL_AIR) & (load(&ground->deck[row][column]) == NO_DECK);
            lanes surface = choose(open, stone, natural);
            surface = choose(paved, block, surface);
            store_bytes(&strata->surface[row][column], surface);
            store_bytes(&strata->soil[row][column], choose((wild == UNTOUCHED) & -(level > 0),
                                                           surface, soil_under(surface, stone)));
            store_bytes(&strata->stone[row][column], stone);
            store_bytes(&strata->species[row][column],
                        load_bytes(&cover->species[row][column]) & (wild > 0) & ~open);
        }
}
