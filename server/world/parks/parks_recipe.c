#include "server/world/parks/parks_recipe.h"

#include "common/units.h"
#include "server/world/land/climate.h"
#include "server/world/recipe.h"

enum { MOST_LANDMARKS = 64, MOST_PARTS = 24, MOST_TITLE_BYTES = 20 };

#define IN_TICKS SCALED(TICKS_PER_METRE)

static const struct recipe_key park_keys[] = {
#define T struct park_rules
    KEY_NAME(T, path, "materials", REQUIRED, "Its paths."),
    KEY_NAME(T, square, "materials", REQUIRED, "The ground round its fountain."),
    KEY_NAME(T, water, "materials", REQUIRED, "What fills its pond."),
    KEY_NAME(T, rim, "materials", REQUIRED, "The edge of its pond, and of its flower beds."),
    KEY_NAME(T, hedge, "lots.fences", OPTIONAL, "What may run round it."),
    KEY_NAME(T, bench, "models", OPTIONAL, "The seat beside its paths."),
    KEY_NAME(T, lamp, "models", OPTIONAL, "The lamp beside them."),
    KEY_NAME(T, fountain, "models", OPTIONAL, "What stands in the middle, where no pond is."),
    KEY_NAME(T, reeds, "models", OPTIONAL, "What grows at the edge of a pond."),
    KEY_WEIGHTS(T, playthings, "models", "What stands on its lawns, here and there."),
    KEY_NUMBER(T, pond_percent, 0, 100, "60", "How many parks have a pond, where there is room."),
    KEY_NUMBER(T, hedge_percent, 0, 100, "60", "How many have a hedge."),
    KEY_NUMBER(T, grove_percent, 0, 100, "55", "How much of a park is wooded."),
#undef T
    {0},
};

static const struct recipe_key part_keys[] = {
#define T struct landmark_part
    KEY_NAME(T, style, "building_styles", REQUIRED, "What kind of building it is."),
    KEY_NUMBERS(T, at_metres, -40, 40, "[0, 0]",
                "Where its middle lies: to the right, and back from the street.", IN_TICKS),
    KEY_NUMBERS(T, size_metres, 2, 80, REQUIRED, "Its width and its depth.", IN_TICKS),
    KEY_NUMBER(T, storeys, 0, 60, "0", "How many it has; 0 leaves that to its style."),
    KEY_NUMBER(T, quarter_turns, 0, 3, "0", "How far it is turned clockwise from the street."),
    KEY_BOOLEAN(T, mirrored, "false", "Whether its twin stands as far to the left."),
#undef T
    {0},
};

static const struct recipe_table park_table = {sizeof(struct park_rules), park_keys, NULL},
                                 part_table = {sizeof(struct landmark_part), part_keys, NULL};

static const struct recipe_key landmark_keys[] = {
#define T struct landmark_design
    KEY_TEXT(T, title, MOST_TITLE_BYTES, REQUIRED, "What follows its city's name on a map."),
    KEY_WEIGHTED_CHOICE(T, climates, climate_zone_names, "Its weight in each climate."),
    KEY_NAME(T, paving, "materials", "\"plaza\"", "The square that it stands on."),
    KEY_OBJECTS(T, parts, &part_table, 0, MOST_PARTS,
                "Buildings, which may overlap if their middles lie 5 m apart. They shrink together "
                "to fit their block."),
#undef T
    {0},
};

static const struct recipe_table landmark_table = {sizeof(struct landmark_design), landmark_keys,
                                                   NULL};

static const struct recipe_key keys[] = {
    KEY_OBJECT(struct parks_recipe, parks, &park_table, "What a park is made of."),
    KEY_COLLECTION(struct parks_recipe, landmarks, &landmark_table, 0, MOST_LANDMARKS,
                   "Great buildings, of which each city has one."),
    {0},
};

const struct recipe_table parks_section = {sizeof(struct parks_recipe), keys, NULL};
