// Continents, then hills, mountains and deserts upon them, then the valleys of rivers through all,
// and last the climate.
#include "server/world/land/landforms.h"

// A dome of land, whose coast the noise frays but never takes beyond the radius.
static lanes island_at(const struct places *places, lanes noise) {
    enum { MIDDLE = PERCENT(26), FALL = PERCENT(170), FRAYING = PERCENT(50) };
    enum { DEEPEST_BAY = PERCENT(-15) };
    lanes x = across_island(places, places->x), z = across_island(places, places->z);
    lanes square = lesser(times(x, x) + times(z, z), all(ONE)); // ONE / 4 at the radius
    lanes frayed = greater(times(noise, all(FRAYING)), all(DEEPEST_BAY));
    return lesser(MIDDLE - times(square, all(FALL)) + frayed, (ONE / 4 - square) * 3 - 1);
}

static lanes inland_at(const struct places *places, int octaves) {
    lanes noise = fractal_of(places, NOISE_CONTINENT, octaves, ONE / 2);
    return places->params->island_radius ? island_at(places, noise)
                                         : noise - places->params->sea_level;
}

// The share of the depth that reefs take: a broken crest along the lagoon's edge, and heads within.
static lanes reefs_at(const struct places *places, lanes inland) {
    enum { GAIN = PERCENT(60), LAGOON_HEADS = PERCENT(-28), CREST = PERCENT(46) };
    int32_t edge = places->params->coast.lagoon, width = -edge / 4 + 1;
    lanes near = ramp(inland, edge - 2 * width, edge - width);
    if (!any(near > 0))
        return near;

    lanes crest = ramp(magnitude(inland - edge), width, 0);
    lanes growth =
        fractal_of(places, NOISE_REEFS, 3, GAIN) + LAGOON_HEADS + times(crest, all(CREST));
    return times(times(ramp(growth, 0, ONE / 6), near),
                 all(PERCENT(places->params->relief.sea.reef_percent)));
}

static lanes sea_floor(const struct places *places, lanes inland) {
    const struct sea_recipe *sea = &places->params->relief.sea;
    const struct coast *coast = &places->params->coast;
    lanes shallows = ease_out(ramp(inland, 0, coast->shallows));
    lanes deep = smooth(ramp(inland, coast->lagoon, coast->shelf));
    lanes depth = share_of(all(METRES(sea->shallows_depth)), shallows) +
                  share_of(all(METRES(sea->depth - sea->shallows_depth)), deep);
    if (sea->reef_percent && any(inland < 0))
        depth -= share_of(depth, reefs_at(places, inland));
    return -1 - depth;
}

static inline lanes hills_at(const struct places *places) {
    enum { GAIN = PERCENT(44), HUMMOCK_GAIN = PERCENT(45), HUMMOCK_DEPTH = METRES(3) };
    enum { HUMMOCK_DIVISOR = 40 }; // of noise, to give a height
    struct recipe_range metres = places->params->relief.hills.height;
    lanes hilliness = smooth(ramp(fractal_of(places, NOISE_HILLINESS, 1, 0), 0, ONE / 3));
    lanes tallest = METRES(metres.low) + share_of(all(METRES(metres.high - metres.low)), hilliness);
    lanes swell = ramp(fractal_of(places, NOISE_HILLS, 4, GAIN), -ONE * 3 / 4, ONE * 3 / 4);
    lanes hummocks = fractal_of(places, NOISE_HUMMOCKS, 2, HUMMOCK_GAIN) / HUMMOCK_DIVISOR;
    return share_of(tallest, times(swell, swell)) + greater(HUMMOCK_DEPTH + hummocks, all(0));
}

// Near the coast and the rivers there is less and less headroom for anything to rise.
static lanes dry_land(const struct places *places, lanes inland, lanes bank, lanes heat) {
    enum { SHORE = METRES(4), UPLAND = METRES(14), FAR_INLAND = PERCENT(25) };
    enum { BANK_METRES = 22, HILL_VALLEY_METRES = 420, VALLEY_FLOOR_METRES = 30 };
    const struct coast *coast = &places->params->coast;
    lanes shore = share_of(all(SHORE), lesser(ease_out(ramp(inland, 0, coast->beach)),
                                              ease_out(from_bank(bank, 0, BANK_METRES))));
    lanes headroom = times(smooth(ramp(inland, coast->hills_from, coast->hills_to)),
                           smooth(from_bank(bank, 0, HILL_VALLEY_METRES)));

    lanes mountains = mountains_at(
        places, times(ease_out(ramp(inland, coast->mountains_from, coast->mountains_to)),
                      ease_out(from_bank(bank, VALLEY_FLOOR_METRES, VALLEY_METRES))));
    struct desert_heights desert =
        desert_at(places, heat - lesser(mountains, all(ONE)) / 4, inland, bank);

    lanes upland =
        share_of(all(UPLAND), ramp(inland, 0, FAR_INLAND)) + hills_at(places) + desert.low;
    return lesser(shore + share_of(upland, headroom) + mountains + desert.plateau,
                  all(METRES(HIGHEST_LAND)));
}

// Deeper at far levels, where a river must still show after the heights are rounded.
static lanes river_bed(lanes bank, int32_t level) {
    enum { CHANNEL_DEPTH = 4, CHANNEL_METRES = 14, LAKE_DEPTH = 14, LAKE_METRES = 300 };
    int32_t channel = MAX(CHANNEL_DEPTH, 1 << MIN(level, LAST_ROUNDED_LEVEL) >> 3);
    return -1 - share_of(all(METRES(channel)), ease_out(from_bank(bank, 0, -CHANNEL_METRES))) -
           share_of(all(METRES(LAKE_DEPTH)), from_bank(bank, -CHANNEL_METRES, -LAKE_METRES));
}

static void shape_land(const struct places *places, lanes bank, lanes fields[FIELD_COUNT]) {
    enum { COAST_OCTAVES = 7, HEAT_OCTAVES = 5, HEAT_GAIN = PERCENT(40) };
    const struct climate_recipe *climate = &places->params->climate;
    lanes inland = inland_at(places, COAST_OCTAVES);
    lanes heat = times(fractal_of(places, NOISE_HEAT, HEAT_OCTAVES, HEAT_GAIN),
                       all(PERCENT(climate->spread_percent)));
    heat = clamp(heat + PERCENT(climate->heat), -ONE, PERCENT(climate->hottest));

    lanes height = sea_floor(places, inland);
    if (any(inland >= 0))
        height = choose(inland >= 0, dry_land(places, inland, bank, heat), height);

    fields[FIELD_HEIGHT] = choose(bank < 0, lesser(height, river_bed(bank, places->level)), height);
    fields[FIELD_INLAND] = inland;
    fields[FIELD_HEAT] = heat;
}

// Where a heightmap has all of the say, its water is sea and no river is near.
static void lay_heightmap(lanes laid, lanes share, lanes *bank, lanes fields[FIELD_COUNT]) {
    enum { HEIGHT_PER_INLAND = 4 };
    share = smooth(share);
    lanes inland = clamp(laid / HEIGHT_PER_INLAND + (laid >> 31), -ONE, ONE);
    fields[FIELD_HEIGHT] += share_of(laid - fields[FIELD_HEIGHT], share);
    fields[FIELD_INLAND] += share_of(inland - fields[FIELD_INLAND], share);
    *bank += share_of(VALLEY_METRES * REACH_PER_METRE - *bank, share);
}

// Woods favour the cold, the flanks of mountains and the banks of rivers.
static lanes woods_at(const struct places *places, lanes heat, lanes altitude, lanes bank) {
    enum { OCTAVES = 5, GAIN = PERCENT(58), FLANKS = PERCENT(7), BANK_METRES = 200, WET = 20 };
    enum { EDGE = PERCENT(5), DEEP = PERCENT(16), DRY_FADE = PERCENT(8), COLD_FADE = PERCENT(16) };
    const struct climate_recipe *climate = &places->params->climate;
    int32_t desert = PERCENT(climate->desert_heat), tree_line = PERCENT(climate->tree_line_heat);
    lanes woods = fractal_of(places, NOISE_WOODS, OCTAVES, GAIN) + PERCENT(climate->woods) -
                  (clamp(heat, -ONE / 2, ONE) >> 2) + lesser(altitude / 2, all(FLANKS)) +
                  (from_bank(bank, BANK_METRES, WET) >> 3);
    lanes habitable =
        times(ramp(heat, desert, desert - DRY_FADE), ramp(heat, tree_line, tree_line + COLD_FADE));
    return times(ramp(woods, EDGE, DEEP), habitable);
}

// The heights are cold in any climate.
INLINE lanes cooled(lanes heat, lanes altitude) {
    return times(heat, ONE - altitude * 3 / 4) - altitude * 9 / 8;
}

static void add_climate(const struct places *places, lanes bank, lanes fields[FIELD_COUNT]) {
    enum { LUSH_METRES = 40, PATCH_GAIN = PERCENT(75), VARIETY_GAIN = PERCENT(60) };
    const struct climate_recipe *climate = &places->params->climate;
    lanes altitude =
        ramp(fields[FIELD_HEIGHT], METRES(climate->cooling_heights.low),
             MAX(METRES(climate->cooling_heights.high), METRES(climate->cooling_heights.low + 1)));

    // Rivers keep their banks green in a desert.
    lanes air = fields[FIELD_HEAT];
    lanes excess = greater(air - PERCENT(climate->desert_heat) / 2, all(0));
    lanes heat = air - share_of(excess, from_bank(bank, climate->oasis_metres, LUSH_METRES));

    fields[FIELD_AIR] = cooled(air, altitude);
    fields[FIELD_HEAT] = cooled(heat, altitude);
    fields[FIELD_WOODS] = woods_at(places, fields[FIELD_HEAT], altitude, bank);
    fields[FIELD_PATCHES] = fractal_of(places, NOISE_PATCHES, 3, PATCH_GAIN);
    fields[FIELD_VARIETY] = fractal_of(places, NOISE_VARIETY, 2, VARIETY_GAIN);
}

void VECTOR_KERNEL(relief_at)(const struct land_params *params, int32_t level, int field_count,
                              struct points *points) {
    for (int32_t i = 0; i < points->count; i += LANES) {
        struct places places = {load(points->x + i), load(points->z + i), params, level};
        lanes bank = load(points->bank + i), fields[FIELD_COUNT];
        shape_land(&places, bank, fields);
        if (points->is_laid)
            lay_heightmap(load(points->laid + i), load(points->laid_share + i), &bank, fields);
        if (field_count > FIELD_HEAT)
            add_climate(&places, bank, fields);
        for (int field = 0; field < field_count; field++)
            store(points->fields[field] + i, fields[field]);
    }
}

// Far inland the ground rises less, so that ranges rather than continents steer the rivers.
void VECTOR_KERNEL(drainage_at)(const struct land_params *params, struct points *points) {
    enum { SMOOTH_OCTAVES = 2, COAST_OCTAVES = 5, COASTAL = ONE / 10, INTERIOR = PERCENT(8) };
    for (int32_t i = 0; i < points->count; i += LANES) {
        struct places places = {load(points->x + i), load(points->z + i), params, 0};
        lanes inland = inland_at(&places, SMOOTH_OCTAVES);
        lanes uplift = times(greater(uplift_height(&places), all(0)), ramp(inland, 0, COASTAL));
        lanes elevation = lesser(inland, inland / 4 + INTERIOR);
        store(points->fields[DRAINAGE_ELEVATION] + i, elevation + uplift / 2);
        store(points->fields[DRAINAGE_UPLIFT] + i, uplift);
        store(points->fields[DRAINAGE_INLAND] + i, inland_at(&places, COAST_OCTAVES));
    }
}
