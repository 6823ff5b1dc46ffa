#include "server/world/buildings/styles.h"

enum { MOST_COLOURS = 16, MOST_ENTRIES = 256, MOST_MASSINGS = 16 };

#define IN_FINE SCALED(FINE_PER_METRE)

// In the order of their enums.
static const char *const trims[] = {"none",    "casings", "lintels", "shutters",
                                    "timbers", "rafters", NULL};
static const char *const ground_floors[] = {"home", "shops", "lobby", "loading", "closed", NULL};
static const char *const roof_forms[] = {"flat",        "dome",     "spire",   "gable",
                                         "front_gable", "hip",      "mansard", "gambrel",
                                         "vault",       "sawtooth", NULL};
static const char *const features[] = {"chimney",   "dormers",    "porch",     "veranda",
                                       "colonnade", "stilts",     "balconies", "cornice",
                                       "crown",     "spotlights", NULL};
static const char *const outlines[] = {"rectangle", "triangle", "quadrilateral", "pentagon",
                                       "hexagon",   "octagon",  "round",         NULL};

static const struct recipe_key facade_keys[] = {
#define T struct facade_recipe
    KEY_NAME(T, window, "materials", OPTIONAL,
             "A picture of one bay of one storey, with its window. Without it walls are blank."),
    KEY_NAME(T, shopfront, "materials", OPTIONAL, "The like of a bay of shops, seen from afar."),
    KEY_NAME(T, door, "materials", OPTIONAL, "The like of the bay with the door, seen from afar."),
    KEY_NAME(T, wall, "materials", REQUIRED, "The wall where it has no windows."),
    KEY_NUMBER(T, wall_metres, 0.5, 15, "1.5", "How far that texture reaches.", IN_FINE),
    KEY_NAME(T, masonry, "materials", OPTIONAL,
             "The wall from close by, if not the same. Its texture reaches 1.5 m."),
    KEY_COLOUR(T, colours, "[\"#ffffff\"]", "Paints for the walls, which multiply their textures.",
               LIST_OF(1, MOST_COLOURS)),
    KEY_COLOUR(T, masonry_colour, OPTIONAL, "The masonry's paint, if not that of the walls."),
    KEY_COLOUR(T, trim_colour, "\"#e6e2d8\"", "The paint of frames, sills, eaves and porches."),
    KEY_CHOICE(T, trim, trims, "\"none\"", "What surrounds a modelled window."),
    KEY_NUMBER(T, modelled_storeys, 1, MAX_MODELLED_STOREYS, "1",
               "How many storeys have real windows from close by, in place of the picture."),
    KEY_NUMBER(T, window_width_percent, 10, 90, "40", "A modelled window's share of its bay."),
    KEY_RANGE(T, window_height_percent, 5, 90, "[30, 80]",
              "Where in its storey a modelled window begins and ends."),
    KEY_NUMBERS(T, panes, 1, MAX_PANES, "[2, 2]", "A modelled window's panes, across and up."),
#undef T
    {0},
};

static const struct recipe_key roofing_keys[] = {
#define T struct roofing_recipe
    KEY_NAME(T, material, "materials", REQUIRED,
             "What covers a roof. Its texture reaches 8 m on a flat one, and 4 m on others."),
    KEY_COLOUR(T, colours, "[\"#ffffff\"]", "Paints for it.", LIST_OF(1, MOST_COLOURS)),
    KEY_NAME(T, under_snow, "materials", "\"snow\"", "What covers it where snow lies."),
#undef T
    {0},
};

static const struct recipe_key massing_keys[] = {
    KEY_NUMBERS(struct massing_recipe, top_percent, 1, 100, REQUIRED,
                "Where in the height each of four tiers ends. The last ends at the top."),
    KEY_NUMBERS(struct massing_recipe, kept_percent, 30, 100, REQUIRED,
                "How much of the width below it each tier keeps."),
    {0},
};

static const struct recipe_table facade_table = {sizeof(struct facade_recipe), facade_keys, NULL},
                                 roofing_table = {sizeof(struct roofing_recipe), roofing_keys,
                                                  NULL},
                                 massing_table = {sizeof(struct massing_recipe), massing_keys,
                                                  NULL};

static const struct recipe_key style_keys[] = {
#define T struct style_recipe
    KEY_WEIGHTS(T, facades, "facades", "What its walls look like.", NOT_EMPTY),
    KEY_RANGE(T, storeys, 1, UINT8_MAX, "[1, 2]", "How many it has, unless its district says."),
    KEY_NUMBER(T, storey_metres, 2.5, 15, "3", "The height of a storey.", IN_FINE),
    KEY_NUMBER(T, bay_metres, 2, 15, "3", "About how far apart its windows are.", IN_FINE),
    KEY_CHOICE(T, ground_floor, ground_floors, "\"home\"", "What its ground floor holds."),
    KEY_NUMBER(T, stoop_metres, 0, 2, "0", "How far that lies above the ground.", IN_FINE),
    KEY_WEIGHTED_CHOICE(T, roofs, roof_forms, "The forms of its roof. With none it is flat."),
    KEY_RANGE(T, pitch_percent, 10, 1000, "70", "The slopes that its roof may have: these two."),
    KEY_NUMBER(T, eaves_metres, 0, 1.5, "0.5", "How far a sloping roof overhangs.", IN_FINE),
    KEY_WEIGHTS(T, roofings, "roofings", "What covers a sloping roof or a dome."),
    KEY_WEIGHTS(T, flat_roofings, "roofings", "What covers a flat roof."),
    KEY_WEIGHTED_CHOICE(T, features, features, "The percentage of buildings that have each."),
    KEY_WEIGHTED_CHOICE(T, outlines, outlines, "Shapes to fit in its plot. With none it fills it."),
    KEY_OBJECTS(T, massings, &massing_table, 0, MOST_MASSINGS, "Ways to stack it in tiers."),
#undef T
    {0},
};

static const struct recipe_table style_table = {sizeof(struct style_recipe), style_keys, NULL};

static const struct recipe_key keys[] = {
    KEY_COLLECTION(struct buildings_recipe, facades, &facade_table, 0, MOST_ENTRIES,
                   "Walls, with their windows and paints."),
    KEY_COLLECTION(struct buildings_recipe, roofings, &roofing_table, 0, MOST_ENTRIES,
                   "What roofs are covered with."),
    KEY_COLLECTION(struct buildings_recipe, building_styles, &style_table, 0, MOST_ENTRIES,
                   "Kinds of building."),
    {0},
};

const struct recipe_table buildings_section = {sizeof(struct buildings_recipe), keys, NULL};
