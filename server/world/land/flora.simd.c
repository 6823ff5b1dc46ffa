// What grows where: the plants of the biomes that show there, as far as their own habitats allow.
#include "server/world/land/flora.h"

#include "server/world/land/cover.h"

// Weights are sixteenths of a plant to a hectare. Some plots always stay free, or a wood would be a
// solid block.
enum { WEIGHT_BITS = 4, FULL_WEIGHT = (10000 << WEIGHT_BITS) / (PLOT_METRES * PLOT_METRES) };
enum { HEAVIEST = ONE - 1, CROWDED = PERCENT(84), ROLL_BITS = 10 };

#define FOR_EACH_SPECIES(number, set)                                                             \
    for (uint32_t rest = (set), number; rest && ((number) = (uint32_t)__builtin_ctz(rest), true); \
         rest &= rest - 1)

static void gather_plants(const struct cover_cells *cells, struct flora *flora) {
    flora->present = 0;
    lanes uncovered = all(ONE);
    for (int32_t i = cells->rules->biome_count - 1; i >= 0; i--) {
        const struct biome_rule *rule = &cells->rules->biomes[i];
        lanes visible = times(uncovered, cells->shares[i]);
        if (!any(visible > 0))
            continue;
        if (rule->hides_plants)
            uncovered -= visible;

        for (int32_t plant = 0; plant < rule->plants->count; plant++) {
            struct recipe_weight listed = rule->plants->items[plant];
            uint32_t bit = 1U << listed.number;
            lanes weight = times(visible, all(MIN(listed.weight << WEIGHT_BITS, HEAVIEST)));
            lanes *sum = &flora->weights[listed.number];
            *sum = flora->present & bit ? lesser(*sum + weight, all(HEAVIEST)) : weight;
            flora->present |= bit;
        }
    }
}

INLINE lanes density_of(const struct cover_cells *cells, lanes weight) {
    return times(lesser(ramp(weight, 0, FULL_WEIGHT), all(CROWDED)), cells->wild);
}

void weigh_flora(const struct cover_cells *cells, struct flora *flora) {
    gather_plants(cells, flora);

    flora->total = all(0);
    FOR_EACH_SPECIES(number, flora->present) {
        lanes share = habitat_share(&cells->rules->species[number], cells->traits);
        flora->weights[number] = times(flora->weights[number], share);
        flora->total += flora->weights[number];
    }
    flora->density = density_of(cells, flora->total);
}

lanes plant_of_plot(const struct cover_cells *cells, const struct flora *flora) {
    lanes planted = (cells->hash & (ONE - 1)) < flora->density, plant = {0};
    if (!any(planted))
        return plant;

    lanes roll = flora->total * (cells->hash >> 16 & ((1 << ROLL_BITS) - 1)) >> ROLL_BITS;
    FOR_EACH_SPECIES(number, flora->present) {
        plant = choose(roll >= 0, all((int32_t)number + 1), plant);
        roll -= flora->weights[number];
    }
    return (plant | ((flora->density > ONE / 2) & PLANT_IN_WOOD)) & planted;
}

INLINE int32_t cap_of(const struct species_recipe *species) {
    return species->cap == NO_NAME ? species->leaves : species->cap;
}

struct canopy canopy_of_plot(const struct cover_cells *cells, const struct flora *flora) {
    lanes plant = plant_of_plot(cells, flora) & (PLANT_IN_WOOD - 1);
    struct canopy canopy = {0};
    FOR_EACH_SPECIES(number, flora->present) {
        const struct species_recipe *species = &cells->species[number];
        if (!form_has_crown(species->form))
            continue;
        lanes stands = plant == (int32_t)number + 1;
        canopy.leaves |= stands & species->leaves;
        canopy.other |= stands & cap_of(species);
    }

    canopy.share = (canopy.leaves != 0) & ONE;
    canopy.other_share = (canopy.other != canopy.leaves) & ONE / 4;
    return canopy;
}

struct canopy canopy_of_plots(const struct cover_cells *cells, const struct flora *flora) {
    // On the nearest grids, chance lets the kinds mingle as single trees do.
    enum { LAST_MINGLED_LEVEL = PLOT_BITS + 2 };
    lanes luck =
        cells->level <= LAST_MINGLED_LEVEL ? pair_high(cells->hash) >> (cells->level - 3) : all(0);

    struct canopy canopy = {0};
    lanes total = {0}, first = {0}, second = {0}, cap = {0};
    FOR_EACH_SPECIES(number, flora->present) {
        const struct species_recipe *species = &cells->species[number];
        if (!form_has_crown(species->form))
            continue;
        total += flora->weights[number];
        lanes weight = times(flora->weights[number], ONE + (number & 1 ? luck : -luck));
        lanes leads = weight > first, follows = weight > second;
        canopy.other =
            choose(leads, canopy.leaves, choose(follows, all(species->leaves), canopy.other));
        canopy.leaves = choose(leads, all(species->leaves), canopy.leaves);
        cap = choose(leads, all(cap_of(species)), cap);
        second = choose(leads, first, greater(second, weight));
        first = greater(first, weight);
    }

    // Crowns are wider than their plots.
    canopy.share = lesser(density_of(cells, total) * 5 / 4, all(ONE)) & (first > 0);
    lanes capped = cap != canopy.leaves;
    lanes quarters = -(second * 7 > first) - (second * 5 > first * 3);
    canopy.other = choose(capped, cap, canopy.other);
    canopy.other_share = canopy.share * choose(capped, all(1), quarters) >> 2;
    return canopy;
}
