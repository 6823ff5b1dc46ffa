// What a world's seed, settings and recipe come to: the tables that the kernels read.
#pragma once

#include "server/world/land/habitat.h"

// Each noise has a salt of its own, drawn in this order.
enum noise_name {
    NOISE_CONTINENT,
    NOISE_UPLIFT,
    NOISE_GULLIES,
    NOISE_CRAGS,
    NOISE_HILLINESS,
    NOISE_HILLS,
    NOISE_HUMMOCKS,
    NOISE_MEANDERS,
    NOISE_HEAT,
    NOISE_DUNES,
    NOISE_WIND,
    NOISE_MESAS,
    NOISE_WOODS,
    NOISE_PATCHES,
    NOISE_VARIETY,
    NOISE_TUNNELS,
    NOISE_TUNNEL_DEPTH,
    NOISE_LEDGES,
    NOISE_RIVERS,
    NOISE_TREES,
    NOISE_PLATEAUS,
    NOISE_CANYONS,
    NOISE_RIMS,
    NOISE_REEFS,
    NOISE_COUNT,
};

// Values of FIELD_INLAND. Those at sea are below 0.
struct coast {
    int32_t beach, hills_from, hills_to, mountains_from, mountains_to;
    int32_t shallows, lagoon, shelf;
};

struct land_params {
    int32_t salts[NOISE_COUNT];
    int32_t wavelengths[NOISE_COUNT]; // of each noise's coarsest octave, in metres

    // The recipe's, fitted to its island if it has one.
    struct relief_recipe relief;
    struct climate_recipe climate;

    int32_t island_radius; // metres, or 0
    int32_t sea_level;     // the continent noise at the coast
    int32_t mountain_metres;
    struct coast coast;
    int32_t dune_wind, mesa_rock, plateau_extent; // the noise above which there are such

    const struct land_recipe *recipe;
    struct cover_rules cover;
};

void land_params_compile(struct land_params *params, const struct world *world);
