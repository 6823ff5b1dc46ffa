#include "server/world/buildings/styles.h"

#include <assert.h>

#include "server/world/city/random.h"

enum {
    FAVOURITE_PERCENT = 45, // how often a city takes its own favourite, rather than any
    PLINTH_STEP = FINE_PER_METRE / 2,
    GAUDY_SPOTLIGHTS = 3, // the last colours, which are kept for a few towers
    GAUDY_PERCENT = 30,
    WHITE = 0xffffff,
};

enum design_choice {
    CHOICE_FACADE,
    CHOICE_ROOF,
    CHOICE_ROOFING,
    CHOICE_WALL_PAINT,
    CHOICE_ROOF_PAINT
};

struct designer {
    const struct buildings_recipe *recipe;
    const struct style_recipe *style;
    const struct building_order *order;
    struct rng *rng;
};

// Draws the same for every building of a city.
static struct rng city_taste(const struct designer *designer, enum design_choice choice) {
    return (struct rng){hash_point(designer->order->palette, (int32_t)choice, 0)};
}

static int32_t choose(const struct designer *designer, enum design_choice choice,
                      const struct recipe_weights *weights) {
    struct rng taste = city_taste(designer, choice);
    return rng_weighted(rng_percent(designer->rng, FAVOURITE_PERCENT) ? &taste : designer->rng,
                        weights);
}

// A city keeps to a run of a little over half of the list, so put kindred colours side by side.
static uint32_t choose_paint(const struct designer *designer, enum design_choice choice,
                             const colour_list *colours) {
    struct rng taste = city_taste(designer, choice);
    int32_t first = rng_between(&taste, 0, colours->count - 1);
    int32_t index = first + rng_between(designer->rng, 0, colours->count / 2);
    uint32_t colour = colours->items[index % colours->count];
    return colour == WHITE ? 0 : MAX(colour, 1);
}

static uint16_t material_or_air(int32_t material) {
    return material == NO_NAME ? 0 : (uint16_t)material;
}

static struct building_type type_of(const struct style_recipe *style,
                                    const struct facade_recipe *facade, int32_t pitch_percent) {
    return (struct building_type){
        .trim_paint = MAX(facade->trim_colour, 1),
        .masonry_paint = facade->masonry_colour,
        .window = material_or_air(facade->window),
        .shopfront = material_or_air(facade->shopfront),
        .door = material_or_air(facade->door),
        .wall = (uint16_t)facade->wall,
        .masonry = (uint16_t)(facade->masonry == NO_NAME ? facade->wall : facade->masonry),
        .wall_repeat = (uint8_t)facade->wall_metres,
        .modelled_storeys = (uint8_t)facade->modelled_storeys,
        .window_width = (uint8_t)facade->window_width_percent,
        .window_sill = (uint8_t)facade->window_height_percent.low,
        .window_head = (uint8_t)facade->window_height_percent.high,
        .panes_across = (uint8_t)facade->panes[0],
        .panes_up = (uint8_t)facade->panes[1],
        .trim = (uint8_t)facade->trim,
        .storey = (uint8_t)style->storey_metres,
        .bay = (uint8_t)style->bay_metres,
        .ground_floor = (uint8_t)style->ground_floor,
        .stoop = (uint8_t)style->stoop_metres,
        .pitch = (uint8_t)(pitch_percent * PITCH_RUN / 100),
        .eaves = (uint8_t)style->eaves_metres,
    };
}

static void choose_walls(const struct designer *designer, struct building *building) {
    const struct style_recipe *style = designer->style;
    const struct facade_recipe *facade =
        &designer->recipe->facades.items[choose(designer, CHOICE_FACADE, &style->facades)];
    struct rng taste = city_taste(designer, CHOICE_ROOF);
    bool steep = rng_percent(&taste, 50);
    building->type =
        type_of(style, facade, steep ? style->pitch_percent.high : style->pitch_percent.low);
    building->wall_paint = choose_paint(designer, CHOICE_WALL_PAINT, &facade->colours);
}

// Only rectangles and Ls have ridges, and only what is convex comes to a point.
static enum roof_form choose_roof_form(const struct designer *designer,
                                       const struct building *building) {
    int32_t form = choose(designer, CHOICE_ROOF, &designer->style->roofs);
    if (form == NO_NAME)
        return ROOF_FLAT;

    struct footprint footprint = building_footprint(building);
    bool ridged = form > ROOF_SPIRE && !building->corner_count;
    return ridged || footprint_is_convex(&footprint) ? (enum roof_form)form : ROOF_FLAT;
}

static void choose_roof(const struct designer *designer, struct building *building) {
    const struct style_recipe *style = designer->style;
    building->roof = (uint8_t)choose_roof_form(designer, building);
    int32_t chosen =
        choose(designer, CHOICE_ROOFING,
               building_has_flat_roof(building) ? &style->flat_roofings : &style->roofings);
    if (chosen == NO_NAME) {
        building->roofing = building->type.wall;
        building->roof_paint = building->wall_paint;
        return;
    }

    const struct roofing_recipe *roofing = &designer->recipe->roofings.items[chosen];
    uint32_t paint = choose_paint(designer, CHOICE_ROOF_PAINT, &roofing->colours);
    building->roofing = (uint16_t)(designer->order->snow ? roofing->under_snow : roofing->material);
    building->roof_paint = designer->order->snow ? 0 : paint;
}

static void choose_features(const struct designer *designer, struct building *building) {
    const struct recipe_weights *odds = &designer->style->features;
    for (int32_t i = 0; i < odds->count; i++)
        if (rng_percent(designer->rng, odds->items[i].weight))
            building->features |= (uint16_t)(1U << odds->items[i].number);
    if (!building_has(building, FEATURE_SPOTLIGHTS))
        return;

    int32_t colours =
        SPOTLIGHT_COLOURS - (rng_percent(designer->rng, GAUDY_PERCENT) ? 0 : GAUDY_SPOTLIGHTS);
    building->spotlight_colour = (uint8_t)rng_between(designer->rng, 0, colours - 1);
    building->spotlight_yaw =
        (uint8_t)rng_between(designer->rng, 0, FULL_TURN / BUILDING_SPOTLIGHTS - 1);
}

// The look is drawn before the shape, so that one rng gives a row of any sizes one look.
struct building building_design(const struct world *world, const struct building_order *order,
                                struct rng *rng) {
    const struct buildings_recipe *recipe = world->recipe->buildings;
    assert(order->style >= 0 && order->style < recipe->building_styles.count);
    const struct style_recipe *style = &recipe->building_styles.items[order->style];
    struct designer designer = {recipe, style, order, rng};

    int32_t plinth = CLAMP(order->plinth, 0, MAX_PLINTH - LEAST_PLINTH);
    struct building building = {
        .plinth = (uint16_t)(LEAST_PLINTH + (plinth + PLINTH_STEP - 1) / PLINTH_STEP * PLINTH_STEP),
        .street_walls = order->street_walls & ALL_WALLS,
        .party_walls = order->party_walls & ALL_WALLS & ~WALL_FRONT,
    };
    choose_walls(&designer, &building);
    choose_features(&designer, &building);
    choose_footprint(&building, style, order, rng);
    choose_roof(&designer, &building);

    int32_t storeys = order->storeys > 0 ? order->storeys : rng_in_range(rng, style->storeys);
    stack_tiers(&building, style, MIN(storeys, UINT8_MAX), rng);
    return building;
}
