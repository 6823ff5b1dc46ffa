#include "server/world/land/land_params.h"

#include "common/basics.h"
#include "server/world/recipe.h"

// The value below which this much of a noise of many octaves lies.
static int32_t noise_percentile(int32_t percent) {
    // In thousandths, measured at every 5%. At 0% it lies below all the noise.
    static const int32_t levels[] = {-1500, -331, -256, -205, -164, -129, -99, -71, -46, -22, 0};
    static const int32_t first_percents[] = {-1500, -462, -410, -377, -352};
    assert(percent >= 0 && percent <= 100);

    int32_t tail = MIN(percent, 100 - percent), sign = percent > 50 ? -1 : 1;
    if (tail < 5)
        return sign * PER_MILLE(first_percents[tail]);
    int32_t step = percent / 5, below = step <= 10 ? levels[step] : -levels[20 - step];
    int32_t above = step < 10 ? levels[step + 1] : -levels[19 - step];
    return PER_MILLE(below + (above - below) * (percent % 5) / 5);
}

// The middle of a band, or a little way into one that is open at an end. `usual` if both are.
static int32_t well_within(const struct band *band, int32_t usual) {
    enum { MARGIN = 14, WIDEST = 200 };
    if (!band)
        return usual;

    int32_t from = MAX(band->from / BAND_SCALE, -WIDEST), to = MIN(band->to / BAND_SCALE, WIDEST);
    int32_t margin = MAX(MIN(MARGIN, (to - from) / 2), 0);
    return CLAMP(CLAMP(usual, from + margin, to - margin), -100, 80);
}

// An island is too small to have every climate, so it is given that of the spawn's biome.
static void take_on_climate(struct climate_recipe *climate, const struct biome_recipe *biome) {
    enum { WOODED = 25 };
    climate->heat = well_within(biome->where.heat, climate->heat);
    climate->hottest = MAX(climate->hottest, climate->heat);
    climate->spread_percent = 0;
    if (biome->where.woods && biome->where.woods->from > 0)
        climate->woods = MAX(climate->woods, WOODED);
}

// Whatever would swamp the island shrinks with it. Its widths and heights are shares of its radius.
static void fit_to_island(struct land_params *params, int32_t radius) {
    enum { COAST_PERCENT = 85, PEAK_PERCENT = 22, GULLY_PERCENT = 45, HILL_PERCENT = 2 };
    enum { LEAST_FOR_RIVERS = 6000, CLIMATE_METRES = 15000 };
    struct relief_recipe *relief = &params->relief;
    params->island_radius = radius;
    relief->sea.continent_metres = radius * COAST_PERCENT / 100;
    relief->mountains.range_metres = radius;
    relief->mountains.gully_metres =
        MIN(relief->mountains.gully_metres, radius * GULLY_PERCENT / 100);
    params->mountain_metres = MIN(params->mountain_metres, radius * PEAK_PERCENT / 100);
    params->climate.woods_metres = MIN(params->climate.woods_metres, radius / 2);
    params->climate.spread_percent =
        params->climate.spread_percent * MIN(radius, CLIMATE_METRES) / CLIMATE_METRES;

    int32_t *heights[] = {&relief->hills.height.low, &relief->hills.height.high,
                          &relief->dunes.height, &relief->mesas.height, &relief->canyons.height};
    for (size_t i = 0; i < COUNT_OF(heights); i++)
        *heights[i] = MIN(*heights[i], radius * HILL_PERCENT / 100);
    if (radius < LEAST_FOR_RIVERS)
        relief->rivers.width_percent = 0;

    const struct land_recipe *recipe = params->recipe;
    if (recipe->spawn.biome != NO_NAME)
        take_on_climate(&params->climate, &recipe->biomes.items[recipe->spawn.biome]);
}

static void choose_wavelengths(struct land_params *params) {
    enum { HILLINESS = 7000, HUMMOCKS = 75, CRAGS = 26, PATCHES = 52, VARIETY = 620, REEFS = 130 };
    enum { WIND_PER_110_DUNES = 900, CANYONS_PER_PLATEAU = 4, RIMS_PER_CANYON = 9 };
    const struct relief_recipe *relief = &params->relief;
    int32_t *metres = params->wavelengths;

    metres[NOISE_CONTINENT] = relief->sea.continent_metres;
    metres[NOISE_REEFS] = REEFS;
    metres[NOISE_UPLIFT] = relief->mountains.range_metres;
    metres[NOISE_GULLIES] = relief->mountains.gully_metres;
    metres[NOISE_CRAGS] = CRAGS;
    metres[NOISE_HILLINESS] = HILLINESS;
    metres[NOISE_HILLS] = relief->hills.width;
    metres[NOISE_HUMMOCKS] = HUMMOCKS;

    metres[NOISE_DUNES] = relief->dunes.width;
    metres[NOISE_WIND] = relief->dunes.width * WIND_PER_110_DUNES / 110;
    metres[NOISE_MESAS] = relief->mesas.width;
    metres[NOISE_PLATEAUS] = relief->canyons.width * CANYONS_PER_PLATEAU;
    metres[NOISE_CANYONS] = relief->canyons.width;
    metres[NOISE_RIMS] = relief->canyons.width / RIMS_PER_CANYON;

    metres[NOISE_HEAT] = params->climate.zone_metres;
    metres[NOISE_WOODS] = params->climate.woods_metres;
    metres[NOISE_PATCHES] = PATCHES;
    metres[NOISE_VARIETY] = VARIETY;
}

// However small the landmasses are, everything must reach its height within them.
static struct coast coast_of(const struct relief_recipe *relief) {
    enum { WIDEST_BEACH = PERCENT(4), WIDEST_HILLS = PERCENT(12), WIDEST_MOUNTAINS = PERCENT(24) };
    enum { WIDEST_LAGOON = PERCENT(20), WIDEST_SHELF = PERCENT(40), NARROWEST = 8 };
    const struct sea_recipe *sea = &relief->sea;
#define INLAND(metres, widest) CLAMP(inland_of(metres, sea->continent_metres), NARROWEST, widest)

    struct coast coast = {.beach = INLAND(sea->beach_metres, WIDEST_BEACH)};
    coast.hills_from = coast.beach / 3;
    coast.hills_to = MAX(INLAND(relief->hills.inland_metres, WIDEST_HILLS), coast.beach);
    coast.mountains_from = coast.beach / 2;
    coast.mountains_to =
        MAX(INLAND(relief->mountains.inland_metres, WIDEST_MOUNTAINS), coast.beach);
    coast.shallows = -INLAND(sea->shallows_metres, WIDEST_LAGOON);
    coast.lagoon = sea->lagoon_metres ? -INLAND(sea->lagoon_metres, WIDEST_LAGOON) : 0;
    coast.shelf = coast.lagoon - INLAND(sea->shelf_metres, WIDEST_SHELF);
    return coast;
}

void land_params_compile(struct land_params *params, const struct world *world) {
    const struct land_recipe *recipe = world->recipe->land;
    *params = (struct land_params){
        .recipe = recipe, .relief = recipe->relief, .climate = recipe->climate};
    struct relief_recipe *relief = &params->relief;

    struct rng rng = {world->seed};
    for (int name = 0; name < NOISE_COUNT; name++)
        params->salts[name] = rng_between(&rng, -INT32_MAX, INT32_MAX);

    int32_t sea_percent = (world->settings.sea_percent * relief->sea.scale_percent + 99) / 100;
    int32_t summits = world->settings.mountain_metres * relief->mountains.scale_percent / 100;
    params->sea_level = noise_percentile(sea_percent);
    params->mountain_metres = MIN(summits, relief->mountains.range_metres / 3);
    if (recipe->island)
        fit_to_island(params, recipe->island->metres / 2);

    params->dune_wind = noise_percentile(100 - relief->dunes.percent);
    params->mesa_rock = noise_percentile(100 - relief->mesas.percent);
    params->plateau_extent = noise_percentile(100 - relief->canyons.percent);
    params->coast = coast_of(relief);
    choose_wavelengths(params);
    cover_rules_compile(&params->cover, recipe, relief->sea.continent_metres);
}
