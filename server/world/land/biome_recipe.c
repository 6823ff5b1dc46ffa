// The keys of biomes and species, and of the habitats that both have.
#include "server/world/land/land_recipe.h"
#include "server/world/recipe.h"

static bool finish_band(void *object, struct recipe_reader *reader, struct error *error) {
    (void)reader;
    const struct band *band = object;
    return band->from < band->to || FAIL(error, "\"from\" must be less than \"to\"");
}

#define T struct band
static const struct recipe_key band_keys[] = {
    KEY_NUMBER(T, from, -BAND_LIMIT, BAND_LIMIT, "-100000", "The least.", SCALED(BAND_SCALE)),
    KEY_NUMBER(T, to, -BAND_LIMIT, BAND_LIMIT, "100000", "The first that is too much.",
               SCALED(BAND_SCALE)),
    KEY_NUMBER(T, fade, 0, 1000, "0", "The width of the frayed edge about either.",
               SCALED(BAND_SCALE)),
    KEY_NUMBER(T, wander, -300, 300, "0",
               "How much is added where the variety is 100, so that edges follow no contour.",
               SCALED(BAND_SCALE)),
    {0},
};
static const struct recipe_table band_table = {sizeof(T), band_keys, finish_band};
#undef T

#define T union habitat_recipe
static const struct recipe_key habitat_keys[] = {
    KEY_MAYBE(T, height, &band_table, "Metres above the sea; below 0 is under water."),
    KEY_MAYBE(T, heat, &band_table, "About -100 to 100. 0 is temperate, and heights are colder."),
    KEY_MAYBE(T, inland, &band_table, "Roughly, metres from the coast; below 0 at sea."),
    KEY_MAYBE(T, slope, &band_table, "Percent: 100 is 45 degrees."),
    KEY_MAYBE(T, woods, &band_table, "From 0 in the open to 100 deep in a wood."),
    KEY_MAYBE(T, variety, &band_table, "Noise that changes over 300 m, mostly within 40 of 0."),
    KEY_MAYBE(T, patches, &band_table, "Noise that changes over 25 m, mostly within 50 of 0."),
    {0},
};
static const struct recipe_table habitat_table = {sizeof(T), habitat_keys, NULL};
#undef T

#define T struct biome_recipe
static const struct recipe_key biome_keys[] = {
    KEY_NUMBER(T, order, 0, 1000, "450", "It covers those of a lower order."),
    KEY_OBJECT(T, where, &habitat_table, "Where it lies: wherever all of these hold."),
    KEY_BOOLEAN(T, overlay, "false",
                "Whether the biome beneath keeps its name and its plants, to which this adds."),
    KEY_BOOLEAN(T, barren, "false", "Whether an overlay hides the plants beneath after all."),
    KEY_NAME(T, ground, "blocks", OPTIONAL, "The top block. Without one, that beneath shows."),
    KEY_NAME(T, soil, "blocks", OPTIONAL, "The three metres below it; by default the same."),
    KEY_NAME(T, stone, "blocks", OPTIONAL, "All below that; by default as in the biome beneath."),
    KEY_NAME(T, beds, "blocks", OPTIONAL, "A second stone, which lies in level beds in the first."),
    KEY_BOOLEAN(T, tufts, "false", "Whether clumps of long grass stand on its ground."),
    KEY_WEIGHTS(T, plants, "species",
                "Plants to a hectare, where each can grow. Past 131 in all, they share the room."),
    KEY_WEIGHTS(T, props, "models", "Small things to a hectare, up to 1,250 in all."),
    {0},
};
const struct recipe_table biome_table = {sizeof(T), biome_keys, NULL};
#undef T

static const char *const forms[] = {"broadleaf", "birch", "conifer", "umbrella", "palm",
                                    "cactus",    "mound", "coral",   NULL};

#define T struct species_recipe
static const struct recipe_key species_keys[] = {
    KEY_CHOICE(T, form, forms, "\"broadleaf\"", "Its shape."),
    KEY_RANGE(T, size, 0, LARGEST_TREE, "[0, 7]", "A tree of size 0 is about 8 m tall, of 9 20 m."),
    KEY_NAME(T, bark, "blocks", "\"bark\"", "The block of its trunk."),
    KEY_NAME(T, leaves, "blocks", REQUIRED, "The block of its crown, or of all of it."),
    KEY_NAME(T, cap, "blocks", OPTIONAL, "What its leaves become under the open sky, as in snow."),
    KEY_OBJECT(T, where, &habitat_table, "Where it can grow, in the biomes that have it."),
    {0},
};
const struct recipe_table species_table = {sizeof(T), species_keys, NULL};
