#include "server/world/city/streets_recipe.h"

#include "server/world/city/grid.h"
#include "server/world/city/parcel.h"
#include "server/world/recipe.h"

#define IN_TICKS SCALED(TICKS_PER_METRE)

#define T struct street_type
static const struct recipe_key type_keys[] = {
    KEY_NUMBER(T, lanes, 1, MAX_LANES, "1", "Lanes each way."),
    KEY_NUMBER(T, lane_metres, 2.5, 3.75, "3.25", "The width of a lane.", IN_TICKS),
    KEY_NUMBER(T, median_metres, 0, 6, "0", "The width of a planted strip in the middle.",
               IN_TICKS),
    KEY_NUMBER(T, strip_metres, 0, 2.5, "2.25",
               "The width of the bays or the verge on each side. A bay needs 2.", IN_TICKS),
    KEY_NUMBER(T, footway_metres, 1.5, 4.5, "3", "The width of each pavement.", IN_TICKS),
    KEY_NUMBER(T, bays_from_density, 0, FULL_DENSITY + 1, "72",
               "The strip is parking from this density, which is 255 downtown and 0 at the edge of "
               "town, and grass below it."),
    KEY_NAME(T, surface, "materials", OPTIONAL, "An unmarked surface, in place of painted lanes."),
    KEY_NAME(T, footway, "materials", "\"paving\"", "What the pavements are made of."),
    KEY_BOOLEAN(T, crossings, "true", "Whether it has a crossing and a stop line at junctions."),
    KEY_NAME(T, lamp, "models", OPTIONAL, "Its street lamp."),
    KEY_NUMBER(T, lamp_metres, 12, 100, "32", "The distance between lamps on one side.", IN_TICKS),
    KEY_NUMBER(T, tree_metres, 0, 100, "0", "The distance between trees, or 0 for none.", IN_TICKS),
    KEY_NUMBER(T, parked_percent, 0, 100, "55", "The share of bays that hold a car."),
    KEY_WEIGHTS(T, furniture, "models", "What stands on the pavements, facing the kerb."),
    KEY_NUMBER(T, furniture_percent, 0, 100, "30", "The odds of that in each gap between trees."),
    {0},
};
#undef T

static bool finish_type(void *object, struct recipe_reader *reader, struct error *error) {
    enum { CLOSEST_TREES = TICKS(6), NARROWEST_STRIP = TICKS(0.75), NARROWEST_BAY = TICKS(2) };
    (void)reader, (void)error;
    struct street_type *type = object;
    type->tree_metres = type->tree_metres ? MAX(type->tree_metres, CLOSEST_TREES) : 0;
    type->median_metres = type->median_metres < NARROWEST_STRIP ? 0 : type->median_metres;
    type->strip_metres = type->strip_metres < NARROWEST_STRIP ? 0 : type->strip_metres;
    if (type->strip_metres < NARROWEST_BAY)
        type->bays_from_density = FULL_DENSITY + 1;
    return true;
}

static const struct recipe_table type_table = {sizeof(struct street_type), type_keys, finish_type};

#define T struct district
static const struct recipe_key district_keys[] = {
    KEY_NAME(T, layout, "layouts", REQUIRED, "What stands on its blocks."),
    KEY_NAME(T, tall_layout, "layouts", OPTIONAL,
             "What stands there instead where the skyline is high."),
    KEY_NUMBER(T, tall_storeys, 1, 150, "15", "From how many storeys that is."),
    KEY_NAME(T, street, "street_types", REQUIRED, "Its streets, between the avenues."),
    KEY_RANGE(T, ring_percent, 0, 100, "[0, 100]",
              "Where it may lie, from 0 downtown to 100 at the edge of town."),
    KEY_NUMBER(T, weight, 0, MAX_RECIPE_WEIGHT, "10",
               "How often a quarter is of this district, against others that may lie there."),
    KEY_NUMBER(T, harbour_weight, 0, MAX_RECIPE_WEIGHT, "0",
               "The same for a quarter on open water, whose shore it then turns into wharves."),
    KEY_BOOLEAN(T, in_every_city, "false", "Whether each city keeps a quarter for it."),
    KEY_RANGE(T, block_length, 1, MAX_QUARTER_CELLS, "1",
              "How many squares of the grid a block takes along its quarter's grain."),
    KEY_RANGE(T, block_breadth, 1, MAX_QUARTER_CELLS, "1", "And how many across it."),
    KEY_NUMBER(T, bend_percent, 0, 40, "0", "How far its streets turn aside, as a slope."),
    KEY_RANGE(T, bend_waves, 1, 4, "2", "How often they swing within a quarter."),
    KEY_BOOLEAN(T, crooked, "false", "Whether the streets across the grain bend too."),
    {0},
};
#undef T

static const struct recipe_table district_table = {sizeof(struct district), district_keys, NULL};

#define T struct street_materials
static const struct recipe_key material_keys[] = {
    KEY_NAME(T, asphalt, "blocks", REQUIRED, "Plain carriageways, and all streets from afar."),
    KEY_NAME(T, junction, "materials", REQUIRED, "The carriageway of a junction."),
    KEY_NAME(T, lane, "materials", REQUIRED, "A street's only lane each way."),
    KEY_NAME(T, inner_lane, "materials", REQUIRED, "Of two lanes, the one by the middle."),
    KEY_NAME(T, outer_lane, "materials", REQUIRED, "Of two lanes, the one by the kerb."),
    KEY_NAME(T, crossing, "materials", REQUIRED, "One lane of a crossing."),
    KEY_NAME(T, stop_line, "materials", REQUIRED, "The line at which traffic waits."),
    KEY_NAME(T, bay, "materials", REQUIRED, "One parking bay."),
    KEY_NAME(T, kerb, "materials", REQUIRED, "Kerbstones."),
    KEY_NAME(T, bed, "blocks", REQUIRED, "The ground under a town."),
    KEY_NAME(T, far_paving, "blocks", REQUIRED, "Pavements and promenades from afar."),
    KEY_NAME(T, promenade, "materials", REQUIRED, "The walk along a quay, and squares."),
    KEY_NAME(T, quay_wall, "materials", REQUIRED, "A quay's wall and steps."),
    KEY_NAME(T, rail, "materials", REQUIRED, "The rail along a quay."),
    {0},
};
#undef T

static const struct recipe_table material_table = {sizeof(struct street_materials), material_keys,
                                                   NULL};

#define T struct street_rules
static const struct recipe_key rule_keys[] = {
    KEY_WEIGHTS(T, main_avenues, "street_types", "The two avenues through downtown.", NOT_EMPTY),
    KEY_WEIGHTS(T, avenues, "street_types", "The other avenues.", NOT_EMPTY),
    KEY_RANGE(T, quarter_metres, LEAST_QUARTER_METRES, 480, "[260, 380]",
              "About how far apart a city's avenues lie."),
    KEY_RANGE(T, stretch_percent, 100, 150, "[100, 135]",
              "How much longer than broad the squares of a city's grid are."),
    KEY_NUMBER(T, steepest_percent, 0, 8, "5", "How steeply a city may climb, along X or Z."),
    KEY_WEIGHTS(T, parked, "models", "What parks in the bays. A long vehicle takes several."),
    KEY_NUMBER(T, quays_from_density, 0, FULL_DENSITY + 1, "80",
               "The shore is a quay from this density, and a natural bank below it."),
    KEY_NUMBER(T, signals_from_density, 0, FULL_DENSITY + 1, "90",
               "From this density, all crossroads on avenues have signals."),
    KEY_NAME(T, signal, "models", OPTIONAL, "A traffic light."),
    KEY_NAME(T, bench, "models", OPTIONAL, "The seat of promenades."),
    KEY_NAME(T, quay_lamp, "models", OPTIONAL, "Their lamp."),
    KEY_OBJECT(T, materials, &material_table, "What streets and quays are made of."),
    {0},
};
#undef T

static const struct recipe_table rule_table = {sizeof(struct street_rules), rule_keys, NULL};

#define T struct town_greenery
static const struct recipe_key greenery_keys[] = {
    KEY_NAME(T, lawn, "blocks", REQUIRED, "Verges and banks."),
    KEY_NAME(T, waterside, "blocks", REQUIRED, "The gardens behind a quay's promenade."),
    KEY_WEIGHTS(T, street_trees, "models",
                "The trees of streets, whose crowns must clear the traffic."),
    KEY_WEIGHTS(T, trees, "models", "The trees of parks and quays."),
    KEY_NAME(T, leaves, "blocks", REQUIRED, "Those trees from afar."),
    {0},
};
#undef T

static const struct recipe_table greenery_table = {sizeof(struct town_greenery), greenery_keys,
                                                   NULL};

#define T struct greenery_by_climate
static const struct recipe_key climate_keys[] = {
    KEY_OBJECT(T, snowy, &greenery_table, "Where snow lies."),
    KEY_OBJECT(T, cold, &greenery_table, "Among conifers."),
    KEY_OBJECT(T, temperate, &greenery_table, "In mild lands."),
    KEY_OBJECT(T, tropical, &greenery_table, "In hot, wet lands."),
    KEY_OBJECT(T, arid, &greenery_table, "In deserts."),
    {0},
};
#undef T

static const struct recipe_table climate_table = {sizeof(struct greenery_by_climate), climate_keys,
                                                  NULL};

#define T struct streets_recipe
static const struct recipe_key keys[] = {
    KEY_COLLECTION(T, districts, &district_table, 1, 32, "Kinds of quarter in a city."),
    KEY_COLLECTION(T, street_types, &type_table, 1, 16, "Kinds of street."),
    KEY_OBJECT(T, streets, &rule_table, "What holds for the streets of all cities."),
    KEY_OBJECT(T, town_greenery, &climate_table, "What grows in a city, by its climate."),
    {0},
};
#undef T

const struct recipe_table streets_section = {sizeof(struct streets_recipe), keys, NULL};
