#include "server/world/bridges/spans.h"
#include "server/world/recipe.h"

static const struct recipe_key bridge_keys[] = {
    KEY_NAME(struct bridge_keys, concrete, "materials", "\"concrete\"",
             "Decks, girders and piers."),
    KEY_NAME(struct bridge_keys, masonry, "materials", "\"bridge_stone\"", "Stone arches."),
    KEY_NAME(struct bridge_keys, dressing, "materials", "\"dressed_stone\"",
             "The rings, pilasters and copings of stone bridges."),
    KEY_NAME(struct bridge_keys, steel, "materials", "\"painted_steel\"",
             "Railings, bows, towers and cables. It takes the bridge's paint."),
    KEY_NAME(struct bridge_keys, surface, "materials", "\"road\"", "The road on a distant bridge."),
    KEY_NAME(struct bridge_keys, bulbs, "materials", "\"bridge_bulb\"",
             "The lights that are strung along bows and cables."),
    KEY_NAME(struct bridge_keys, lamp, "models", "\"lamp\"",
             "What lights a great span outside a town."),
    KEY_NUMBER(struct bridge_keys, paints, 0, PAINT_COLOURS - 1, "[0]",
               "The paints, by number, of which each bridge takes one.", LIST_OF(1, PAINT_COLOURS)),
    KEY_NUMBER(struct bridge_keys, masonry_percent, 0, 100, "45",
               "How many of the bridges up to 320 m long are stone arches."),
    KEY_NUMBER(struct bridge_keys, span_metres, 16, 64, "36", "The most from one pier to the next.",
               SCALED(TICKS_PER_METRE)),
    KEY_NUMBER(struct bridge_keys, suspension_metres, 120, 2000, "240",
               "Water as wide as this gets a suspension span.", SCALED(TICKS_PER_METRE)),
    {0},
};
static const struct recipe_table bridges_table = {sizeof(struct bridge_keys), .keys = bridge_keys};

static const struct recipe_key keys[] = {
    KEY_OBJECT(struct bridges_recipe, bridges, &bridges_table, "The bridges of streets and roads."),
    {0},
};

const struct recipe_table bridges_section = {sizeof(struct bridges_recipe), keys, NULL};
