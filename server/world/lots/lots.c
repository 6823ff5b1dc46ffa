#include <assert.h>

#include "server/world/lots/layouts.h"
#include "server/world/recipe.h"

static const struct layout *layout_in(const struct lots_recipe *recipe, int32_t number,
                                      enum climate_zone zone) {
    assert(number >= 0 && number < recipe->layouts.count);
    int32_t stand_in = recipe->layouts.items[number].stand_ins[zone];
    return &recipe->layouts.items[stand_in == NO_NAME ? number : stand_in];
}

struct far_look layout_far_look(const struct world *world, int32_t number, enum climate_zone zone) {
    const struct layout *layout = layout_in(world->recipe->lots, number, zone);
    const struct planting *planting = &world->recipe->lots->lots.plantings[zone];
    return (struct far_look){
        .ground = layout->far_ground == NO_NAME ? planting->far_ground : layout->far_ground,
        .roof = layout->far_roof,
        .trees = planting->far_trees,
        .roof_percent = layout->far_roof_percent,
        .tree_percent = MIN(layout->far_tree_percent, 100 - layout->far_roof_percent),
        .last_level = layout->last_level,
    };
}

int32_t choose_storeys(struct plot *plot) {
    struct recipe_range range = plot->layout->storeys;
    int32_t skyline = CLAMP(plot->estate->parcel->storeys, range.low, range.high);
    int32_t spread = 1 + skyline / 5;
    return rng_between(&plot->rng, MAX(skyline - spread, range.low),
                       MIN(skyline + spread, range.high));
}

void lay_out_parcel(const struct parcel *parcel) {
    static void (*const lay_out[LAYOUT_KINDS])(const struct estate *) = {
        [LAYOUT_HOUSES] = lay_out_houses,         [LAYOUT_TERRACES] = lay_out_terraces,
        [LAYOUT_COURTYARDS] = lay_out_courtyards, [LAYOUT_PERIMETER] = lay_out_perimeter,
        [LAYOUT_TOWER] = lay_out_tower,           [LAYOUT_INDUSTRY] = lay_out_industry,
        [LAYOUT_HARBOUR] = lay_out_harbour,       [LAYOUT_GREEN] = lay_out_green,
    };
    const struct lots_recipe *recipe = parcel->world->recipe->lots;
    enum climate_zone zone = parcel->climate.zone;
    const struct layout *layout = layout_in(recipe, parcel->layout, zone);
    if (layout->inland != NO_NAME && parcel_quay_side(parcel) == NO_QUAY)
        layout = layout_in(recipe, layout->inland, zone);
    struct estate estate = {parcel, layout, &recipe->lots.plantings[zone], .parts = &recipe->lots};

    lay_ground(&estate, parcel->rect,
               layout->ground == NO_NAME ? estate.planting->lawn : layout->ground);
    bool may_be_tall = layout->kind == LAYOUT_TOWER || layout->kind == LAYOUT_INDUSTRY ||
                       layout->kind == LAYOUT_HARBOUR;
    if (may_be_tall || parcel->site.level <= layout->last_level)
        lay_out[layout->kind](&estate);
}
