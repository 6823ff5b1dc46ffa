// The shapes of dry land: dunes, mesas, and plateaus that canyons cut through.
#include "server/world/land/landforms.h"
#include "server/world/land/stripes.h"

enum { SAND_DEPTH = METRES(3) };

// Lopsided crests, in rows that turn and die away with the wind.
static inline lanes dunes_at(const struct places *places) {
    enum { DOWNWIND = PERCENT(80), CALM_TO_GALE = PERCENT(34) };
    struct octave rows = octave_of(places, NOISE_DUNES);
    if (!octave_shows(rows, places->level))
        return all(SAND_DEPTH);

    const struct land_params *params = places->params;
    lanes wind = noise(octave_of(places, NOISE_WIND));
    lanes strength = ramp(wind, params->dune_wind, params->dune_wind + CALM_TO_GALE);
    struct wave wave = stripes(rows, all(DOWNWIND), clamp(wind * 2, -ONE, ONE));
    lanes crest = ONE - magnitude(wave.sine + times(wave.cosine, wave.cosine) / 3);

    // Troughs reach no deeper than the sand does.
    int32_t height = METRES(params->relief.dunes.height);
    return SAND_DEPTH +
           times(times(times(crest, crest), all(height)) - MIN(height / 4, SAND_DEPTH), strength);
}

// A part of a wall's profile: between two values of the noise it climbs a share of the height.
struct ledge {
    int32_t from, to, share;
};

// The first ledge is a slope of scree, which steepens towards the cliff above it.
INLINE lanes wall(lanes rock, const struct ledge *ledges, int count, int32_t metres) {
    lanes height = {0};
#pragma GCC unroll 8
    for (int i = 0; i < count; i++) {
        lanes climbed = ramp(rock, PER_MILLE(ledges[i].from), PER_MILLE(ledges[i].to));
        height += share_of(all(METRES(metres) * ledges[i].share / 110),
                           i ? climbed : times(climbed, climbed));
    }
    return height;
}

// Two tiers of cliff.
static inline lanes mesas_at(const struct places *places, lanes dryness) {
    static const struct ledge ledges[] = {
        {0, 120, 26}, {120, 132, 38}, {132, 220, 12}, {220, 231, 34}};
    enum { OCTAVES = 5, GAIN = PERCENT(46) };
    const struct land_params *params = places->params;
    lanes rock = fractal_of(places, NOISE_MESAS, OCTAVES, GAIN) - (ONE - dryness) / 2;
    return wall(rock - params->mesa_rock, ledges, COUNT_OF(ledges), params->relief.mesas.height);
}

// A plateau ends in the same three tiers at a dry canyon, a river, the coast and its own edge.
static inline lanes plateau_at(const struct places *places, lanes dryness, lanes inland,
                               lanes bank) {
    static const struct ledge ledges[] = {{0, 34, 16}, {34, 38, 24},  {38, 64, 9},  {64, 68, 28},
                                          {68, 98, 8}, {98, 101, 22}, {101, 300, 3}};
    enum { FLOOR = PER_MILLE(16), RIM_DIVISOR = 14, GAIN = PERCENT(45) };
    enum { RIVER_FLOOR_METRES = 70, WALL_METRES = 900, WALL_SPAN = PER_MILLE(300) };
    const struct land_params *params = places->params;
    if (!params->relief.canyons.height)
        return all(0);

    lanes within = fractal_of(places, NOISE_PLATEAUS, 2, GAIN) - params->plateau_extent;
    within = lesser(within, inland - params->coast.hills_to) * 3 - (ONE - dryness);
    lanes ashore = from_bank(bank, RIVER_FLOOR_METRES, RIVER_FLOOR_METRES + WALL_METRES);
    within = lesser(within, times(ashore, all(WALL_SPAN)));
    if (!any(within > 0))
        return all(0);

    within = lesser(within, magnitude(fractal_of(places, NOISE_CANYONS, 3, GAIN)) - FLOOR);
    lanes rim = lesser(within + fractal_of(places, NOISE_RIMS, 3, GAIN) / RIM_DIVISOR, 2 * within);
    return wall(rim, ledges, COUNT_OF(ledges), params->relief.canyons.height);
}

struct desert_heights desert_at(const struct places *places, lanes heat, lanes inland, lanes bank) {
    enum { FIRST_DRY = PERCENT(2), FULLY_DRY = PERCENT(9) }; // about the climate's desert_heat
    enum { HIGHEST_SAND = METRES(20) };                      // up the side of a rock
    int32_t desert = PERCENT(places->params->climate.desert_heat);
    lanes dryness = smooth(ramp(heat, desert - FIRST_DRY, desert + FULLY_DRY));
    if (!any(dryness > 0))
        return (struct desert_heights){0};

    lanes plateau = plateau_at(places, dryness, inland, bank);
    lanes mesas = mesas_at(places, dryness);
    lanes dunes = share_of(dunes_at(places), ramp(mesas + plateau, HIGHEST_SAND, 0));
    lanes low = share_of(mesas + dunes, dryness);
    return (struct desert_heights){low, plateau};
}
