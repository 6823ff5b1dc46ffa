#include "server/world/country/country_recipe.h"

#include "common/basics.h"
#include "server/world/recipe.h"

// The voxels lie up to a cell below a ribbon, so its sides hang down this far.
enum { FOOTING = TICKS(2.5) };
enum { PLANT_REPEAT = TICKS(1.5) }; // crops have smaller leaves than trees

static void add_corner(struct cross_section *section, int32_t across, int32_t up,
                       int32_t material) {
    section->corners[section->corner_count++] = (struct section_corner){
        .across = (int16_t)across, .up = (int16_t)up, .material = (uint16_t)material};
}

// Three sides of a trapezium, which is `foot` wide at the bottom and `crest` at the top.
static void add_ridge(struct cross_section *section, int32_t across, int32_t bottom, int32_t top,
                      int32_t foot, int32_t crest, int32_t material) {
    section->capped = true;
    add_corner(section, across - foot / 2, bottom, material);
    add_corner(section, across - crest / 2, top, material);
    add_corner(section, across + crest / 2, top, material);
    add_corner(section, across + foot / 2, bottom, MATERIAL_AIR);
}

static bool finish_crop(void *object, struct recipe_reader *reader, struct error *error) {
    (void)reader, (void)error;
    struct crop *crop = object;
    bool has_bed = crop->bed != NO_NAME;
    if (has_bed)
        add_ridge(&crop->strip, 0, -FOOTING, crop->bed_height, STRIP_WIDTH, STRIP_WIDTH, crop->bed);

    for (int row = 0; row < crop->rows && crop->plant != NO_NAME; row++) {
        int32_t pitch = STRIP_WIDTH / crop->rows, width = MIN(crop->width, pitch);
        int32_t bottom = has_bed ? crop->bed_height : -FOOTING;
        add_ridge(&crop->strip, pitch * row + (pitch - STRIP_WIDTH) / 2, bottom,
                  MAX(crop->height, bottom + 1), width, width * crop->crest_percent / 100,
                  crop->plant);
    }

    for (int i = 0; crop->plant != NO_NAME && i < crop->strip.corner_count; i++)
        crop->strip.corners[i].repeat = PLANT_REPEAT;
    return true;
}

#define T struct crop
#define METRES_KEY(member, low, high, json, help) \
    KEY_NUMBER(T, member, low, high, json, help, SCALED(TICKS_PER_METRE))
static const struct recipe_key crop_keys[] = {
    KEY_NAME(T, ground, "blocks", OPTIONAL, "The top block. Without one, it is the biome's."),
    KEY_NAME(T, far, "blocks", OPTIONAL, "What stands for its plants from afar."),
    KEY_NAME(T, bed, "materials", OPTIONAL, "A smooth layer over the blocks."),
    METRES_KEY(bed_height, 0, 2, "0", "Its top, in metres."),
    KEY_NAME(T, plant, "materials", OPTIONAL, "What its rows are made of."),
    KEY_NUMBER(T, rows, 1, MOST_ROWS_IN_STRIP, "5", "How many of them there are in 6 m."),
    METRES_KEY(height, 0.1, 4, "0.5", "Their top, in metres."),
    METRES_KEY(width, 0.1, 6, "0.7", "Their width, in metres."),
    KEY_NUMBER(T, crest_percent, 5, 100, "45", "Their width at the top, as a share of that."),
    KEY_NAME(T, prop, "models", OPTIONAL, "What stands about on it: a fruit tree, or a bale."),
    KEY_NUMBER(T, prop_metres, 6, 100, "9", "The distance between its places."),
    KEY_NUMBER(T, prop_percent, 0, 100, "100", "How many of them are taken."),
    {0},
};
static const struct recipe_table crop_table = {sizeof(T), crop_keys, finish_crop};
#undef T

static void make_fence(struct boundary *fence) {
    enum { RAIL = TICKS(0.12), POST_SPACING = TICKS(3) };
    struct cross_section *section = &fence->section;
    for (int rail = 0; rail < fence->rails; rail++) {
        int32_t top = fence->height - RAIL - rail * fence->height / fence->rails;
        add_corner(section, 0, top - RAIL, fence->material);
        section->corners[section->corner_count - 1].flags = STRIP_TWO_SIDED;
        add_corner(section, 0, top, MATERIAL_AIR);
    }
    section->rows[section->row_count++] = (struct post_row){
        .bottom = -FOOTING,
        .top = (int16_t)fence->height,
        .width = (uint16_t)fence->width,
        .length = (uint16_t)fence->width,
        .spacing = POST_SPACING,
        .material = (uint16_t)fence->material,
    };
}

static bool finish_boundary(void *object, struct recipe_reader *reader, struct error *error) {
    (void)reader, (void)error;
    struct boundary *boundary = object;
    if (boundary->rails) {
        make_fence(boundary);
        return true;
    }

    // A wall with rounded shoulders.
    int32_t half = boundary->width / 2,
            shoulder = boundary->height - MIN(half, boundary->height) / 2;
    boundary->section.capped = true;
    add_corner(&boundary->section, -half, -FOOTING, boundary->material);
    add_corner(&boundary->section, -half, shoulder, boundary->material);
    add_corner(&boundary->section, -half / 2, boundary->height, boundary->material);
    add_corner(&boundary->section, half / 2, boundary->height, boundary->material);
    add_corner(&boundary->section, half, shoulder, boundary->material);
    add_corner(&boundary->section, half, -FOOTING, MATERIAL_AIR);
    return true;
}

#define T struct boundary
static const struct recipe_key boundary_keys[] = {
    KEY_NAME(T, material, "materials", REQUIRED, "What it is made of."),
    METRES_KEY(height, 0.4, 4, "1.2", "In metres."),
    METRES_KEY(width, 0.05, 2.5, "0.6", "In metres; of a fence, that of its posts."),
    KEY_NUMBER(T, rails, 0, 4, "0", "How many a fence has. At 0 it is a wall or a hedge."),
    KEY_NAME(T, far, "blocks", OPTIONAL, "What stands for it from afar."),
    KEY_NAME(T, tree, "models", OPTIONAL, "What grows in it here and there."),
    KEY_NAME(T, gate, "models", OPTIONAL, "What stands in its gaps, which are 4 m wide."),
    {0},
};
static const struct recipe_table boundary_table = {sizeof(T), boundary_keys, finish_boundary};
#undef T

static bool finish_farming(void *object, struct recipe_reader *reader, struct error *error) {
    enum { TRACK_WIDTH = TICKS(3.2), BANK_WIDTH = TICKS(2.5) };
    (void)reader, (void)error;
    struct farming *farming = object;
    add_ridge(&farming->track_section, 0, -FOOTING, 0, TRACK_WIDTH + 2 * BANK_WIDTH, TRACK_WIDTH,
              farming->track);
    farming->track_section.corners[1].mapping = MAPPING_FITTED;
    farming->track_section.corners[0].material = (uint16_t)farming->verge;
    farming->track_section.corners[2].material = (uint16_t)farming->verge;
    return true;
}

#define T struct farming
static const struct recipe_key farming_keys[] = {
    KEY_NUMBER(T, lowland_percent, 0, 100, REQUIRED,
               "About how much of the fit land is farmed, far from any town."),
    KEY_NUMBER(T, town_metres, 0, 3000, REQUIRED, "How far from a town's edge fields gather."),
    KEY_NUMBER(T, village_metres, 0, FARTHEST_VILLAGE, REQUIRED, "How far from a village they do."),
    KEY_NUMBER(T, farm_percent, 0, 100, REQUIRED, "How many plots, 190 m wide, have a farm."),
    KEY_WEIGHTS(T, crops, "crops", "What is grown. With none, nothing is farmed."),
    KEY_WEIGHTS(T, boundaries, "boundaries", "What stands between plots."),
    KEY_NAME(T, house, "building_styles", OPTIONAL, "The style of a farm's house."),
    KEY_NAME(T, barn, "building_styles", OPTIONAL, "That of its barns."),
    KEY_NAME(T, silo, "building_styles", OPTIONAL, "That of its silos."),
    KEY_NAME(T, yard, "blocks", REQUIRED, "The ground between them."),
    KEY_NAME(T, tree, "models", OPTIONAL, "What shelters the house."),
    KEY_WEIGHTS(T, clutter, "models", "What stands in the yard."),
    KEY_NAME(T, track, "materials", REQUIRED, "The top of a track, once across."),
    KEY_NAME(T, verge, "materials", REQUIRED, "Its sides."),
    {0},
};
static const struct recipe_table farming_table = {sizeof(T), farming_keys, finish_farming};
#undef T

#define T struct farmland_recipe
static const struct recipe_key farmland_keys[] = {
    KEY_NUMBER(T, highest, 0, 3500, REQUIRED, "No field lies above so many metres."),
    KEY_NUMBER(T, steepest_percent, 0, 30, REQUIRED, "Nor on a steeper slope."),
    KEY_OBJECT(T, snowy, &farming_table, "Farming under snow."),
    KEY_OBJECT(T, cold, &farming_table, "Farming where it is cold."),
    KEY_OBJECT(T, temperate, &farming_table, "Farming where it is temperate."),
    KEY_OBJECT(T, tropical, &farming_table, "Farming in the tropics."),
    KEY_OBJECT(T, arid, &farming_table, "Farming in deserts."),
    {0},
};
static const struct recipe_table farmland_table = {sizeof(T), farmland_keys, NULL};
#undef T

enum { MOST_CROPS = 64, MOST_BOUNDARIES = 16 };

#define T struct country_recipe
static const struct recipe_key country_keys[] = {
    KEY_OBJECT(T, farmland, &farmland_table, "Fields and farms, in worlds with scattered cities."),
    KEY_COLLECTION(T, crops, &crop_table, 0, MOST_CROPS, "What fields may hold."),
    KEY_COLLECTION(T, boundaries, &boundary_table, 0, MOST_BOUNDARIES,
                   "Hedges, walls and fences between fields."),
    {0},
};
const struct recipe_table country_section = {sizeof(T), country_keys, NULL};
