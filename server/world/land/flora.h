// The rules for what grows: whether a plot holds a tree, and of which kind.
#pragma once

#include "server/world/land/shares.h"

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
    lanes draw = ~cells->luck & (ONE - 1), taken = draw < PERCENT(12);
    if (!any(taken))
        return all(SPECIES_NONE);
    lanes grass = (material == MATERIAL_GRASS) | (material == MATERIAL_MEADOW) |
                  (material == MATERIAL_FOREST_FLOOR);
    lanes warm = cells->heat > HEAT_DESERT / 2;
    lanes stony = (material == MATERIAL_HEATH) | (material == MATERIAL_GRAVEL) |
                  (grass & (cells->slope > 110));
    lanes bush = grass & (draw < PERCENT(2) + cells->woods / 12);
    lanes cactus = (material == MATERIAL_DESERT_SAND) & (draw < PERCENT(1) + cells->variety / 8);
    lanes palm = warm & (cells->height < METRES(4)) & (draw < PERCENT(9));

    lanes species = bush & SPECIES_BUSH;
    species = choose(grass & warm & (draw < PERCENT(3)), all(SPECIES_ACACIA), species);
    species = choose(stony & (draw < PERCENT(3)), all(SPECIES_BOULDER), species);
    species = choose(cactus, all(SPECIES_CACTUS), species);
    species = choose(palm, all(SPECIES_PALM), species);
    lanes fit = (cells->wild > ONE / 2) & (cells->height >= METRES(1)) & (cells->slope < 200);
    return species & fit & taken;
}

INLINE lanes species_of(const struct cells *cells, lanes material) {
    lanes tree = has_tree(cells), scattered = scattered_species(cells, material);
    return any(tree) ? choose(tree, woodland_species(cells), scattered) : scattered;
}
