// Between the kernels of the cover: a vector of cells, and what would grow on them.
#pragma once

#include "server/world/land/fixed_point.h"
#include "server/world/land/land_params.h"

struct cover_cells {
    lanes traits[TRAIT_COUNT];
    lanes wild;
    lanes hash;               // random bits, shared by the cells of a plot
    lanes shares[MAX_BIOMES]; // of each of the rules' biomes, before later ones cover it
    const struct cover_rules *rules;
    const struct species_recipe *species;
    int32_t level;
};

INLINE lanes habitat_share(const struct habitat *habitat, const lanes traits[TRAIT_COUNT]) {
    lanes share = all(ONE);
    for (const struct limit *limit = habitat->limits; limit < habitat->limits + habitat->count;
         limit++) {
        lanes value = traits[limit->trait];
        if (limit->wander)
            value += times(traits[TRAIT_VARIETY], all(limit->wander));
        share = lesser(share, ramp_by(value, limit->zero, limit->full, limit->gain));
    }
    return share;
}

// Each species that may be there, and how much of it.
struct flora {
    lanes weights[MAX_SPECIES], total;
    uint32_t present; // a bit for each species whose weight is set
    lanes density;    // the share of the plots that hold a plant
};

// Of the trees that show from afar.
struct canopy {
    lanes share, leaves;      // the commonest kind stands for them all,
    lanes other_share, other; // but for the next
};

#define weigh_flora VECTOR_KERNEL(weigh_flora)
#define plant_of_plot VECTOR_KERNEL(plant_of_plot)
#define canopy_of_plot VECTOR_KERNEL(canopy_of_plot)
#define canopy_of_plots VECTOR_KERNEL(canopy_of_plots)

void weigh_flora(const struct cover_cells *cells, struct flora *flora);

// See PLANT_IN_WOOD.
lanes plant_of_plot(const struct cover_cells *cells, const struct flora *flora);

// For a cell that is one plot, and for one that is many.
struct canopy canopy_of_plot(const struct cover_cells *cells, const struct flora *flora);
struct canopy canopy_of_plots(const struct cover_cells *cells, const struct flora *flora);
