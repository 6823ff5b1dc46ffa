#include "common/material.h"

#define SOLID(name_, label_) \
    { .name = (name_), .label = (label_), .solid = true }
#define PLANT(name_, label_) \
    { .name = (name_), .label = (label_), .solid = true, .tinted = true }
#define BUILT(name_) SOLID(name_, LABEL_BUILDING)
#define FACADE(facade, name)                                                       \
    [MATERIAL_WINDOW + (facade)] = BUILT(name "_window"),                          \
                       [MATERIAL_WALL + (facade)] = BUILT(name "_wall"),           \
                       [MATERIAL_SHOPFRONT + (facade)] = BUILT(name "_shopfront"), \
                       [MATERIAL_DOOR + (facade)] = BUILT(name "_door")

const struct material_info material_info[MATERIAL_COUNT] = {
    [MATERIAL_WATER] = {.name = "water", .label = LABEL_WATER},
    [MATERIAL_GRASS] = PLANT("grass", LABEL_GRASS),
    [MATERIAL_MEADOW] = PLANT("meadow", LABEL_GRASS),
    [MATERIAL_HEATH] = SOLID("heath", LABEL_GRASS),
    [MATERIAL_FOREST_FLOOR] = PLANT("forest_floor", LABEL_TERRAIN),
    [MATERIAL_DIRT] = SOLID("dirt", LABEL_TERRAIN),
    [MATERIAL_SAND] = SOLID("sand", LABEL_TERRAIN),
    [MATERIAL_DESERT_SAND] = SOLID("desert_sand", LABEL_TERRAIN),
    [MATERIAL_SANDSTONE] = SOLID("sandstone", LABEL_TERRAIN),
    [MATERIAL_PALE_SANDSTONE] = SOLID("pale_sandstone", LABEL_TERRAIN),
    [MATERIAL_GRAVEL] = SOLID("gravel", LABEL_TERRAIN),
    [MATERIAL_ROCK] = SOLID("rock", LABEL_TERRAIN),
    [MATERIAL_DARK_ROCK] = SOLID("dark_rock", LABEL_TERRAIN),
    [MATERIAL_SNOW] = SOLID("snow", LABEL_TERRAIN),
    [MATERIAL_BARK] = SOLID("bark", LABEL_TREE),
    [MATERIAL_BIRCH_BARK] = SOLID("birch_bark", LABEL_TREE),
    [MATERIAL_OAK_LEAVES] = PLANT("oak_leaves", LABEL_TREE),
    [MATERIAL_BIRCH_LEAVES] = PLANT("birch_leaves", LABEL_TREE),
    [MATERIAL_PINE_NEEDLES] = PLANT("pine_needles", LABEL_TREE),
    [MATERIAL_AUTUMN_LEAVES] = SOLID("autumn_leaves", LABEL_TREE),
    [MATERIAL_CACTUS] = SOLID("cactus", LABEL_TREE),
    [MATERIAL_CONCRETE] = SOLID("concrete", LABEL_PAVEMENT),
    [MATERIAL_PAVING] = SOLID("paving", LABEL_PAVEMENT),
    [MATERIAL_PLAZA] = SOLID("plaza", LABEL_PAVEMENT),
    [MATERIAL_LAWN] = SOLID("lawn", LABEL_GRASS),
    [MATERIAL_PATH] = SOLID("path", LABEL_PAVEMENT),
    [MATERIAL_ROOFTOPS] = BUILT("rooftops"),
    [MATERIAL_TILED_ROOFTOPS] = BUILT("tiled_rooftops"),
    [MATERIAL_ROAD] = SOLID("road", LABEL_ROAD),
    [MATERIAL_ASPHALT] = SOLID("asphalt", LABEL_ROAD),
    [MATERIAL_JUNCTION] = SOLID("junction", LABEL_ROAD),
    [MATERIAL_LANE_ONLY] = SOLID("lane_only", LABEL_ROAD),
    [MATERIAL_LANE_INNER] = SOLID("lane_inner", LABEL_ROAD),
    [MATERIAL_LANE_OUTER] = SOLID("lane_outer", LABEL_ROAD),
    [MATERIAL_CROSSING] = SOLID("crossing", LABEL_ROAD),
    [MATERIAL_KERB] = SOLID("kerb", LABEL_PAVEMENT),
    [MATERIAL_VERGE] = SOLID("verge", LABEL_PAVEMENT),
    [MATERIAL_KERB_CORNER] = SOLID("kerb_corner", LABEL_PAVEMENT),
    [MATERIAL_PARKING] = SOLID("parking", LABEL_ROAD),
    [MATERIAL_WHEAT] = SOLID("wheat", LABEL_GRASS),
    [MATERIAL_CROP] = SOLID("crop", LABEL_GRASS),
    [MATERIAL_FURROWS] = SOLID("furrows", LABEL_TERRAIN),

    // clang-format off
    FACADE(FACADE_BLUE_GLASS, "blue_glass"),
    FACADE(FACADE_GREEN_GLASS, "green_glass"),
    FACADE(FACADE_BLACK_STEEL, "black_steel"),
    FACADE(FACADE_RIBBON, "ribbon"),
    FACADE(FACADE_LIMESTONE, "limestone"),
    FACADE(FACADE_CONCRETE, "concrete"),
    FACADE(FACADE_BALCONIES, "balconies"),
    FACADE(FACADE_BROWNSTONE, "brownstone"),
    FACADE(FACADE_RED_BRICK, "red_brick"),
    FACADE(FACADE_BUFF_BRICK, "buff_brick"),
    FACADE(FACADE_CREAM_STUCCO, "cream_stucco"),
    FACADE(FACADE_ROSE_STUCCO, "rose_stucco"),
    // clang-format on
    [MATERIAL_ROOF + ROOF_GRAVEL] = BUILT("gravel_roof"),
    [MATERIAL_ROOF + ROOF_MEMBRANE] = BUILT("membrane_roof"),
    [MATERIAL_ROOF + ROOF_GARDEN] = BUILT("garden_roof"),
    [MATERIAL_ROOF + ROOF_TILES] = BUILT("tiled_roof"),
    [MATERIAL_ROOF + ROOF_SLATE] = BUILT("slate_roof"),

    [MATERIAL_MODEL + MODEL_CAR_SEDAN] = SOLID("car_sedan", LABEL_CAR),
    [MATERIAL_MODEL + MODEL_CAR_HATCHBACK] = SOLID("car_hatchback", LABEL_CAR),
    [MATERIAL_MODEL + MODEL_CAR_VAN] = SOLID("car_van", LABEL_CAR),
    [MATERIAL_MODEL + MODEL_CAR_PICKUP] = SOLID("car_pickup", LABEL_CAR),
    [MATERIAL_MODEL + MODEL_TREE_ROUND] = SOLID("tree_round", LABEL_TREE),
    [MATERIAL_MODEL + MODEL_TREE_TALL] = SOLID("tree_tall", LABEL_TREE),
    [MATERIAL_MODEL + MODEL_TREE_BLOSSOM] = SOLID("tree_blossom", LABEL_TREE),
    [MATERIAL_MODEL + MODEL_SIGNAL] = SOLID("signal", LABEL_SIGNAL),
    [MATERIAL_MODEL + MODEL_LAMP] = SOLID("lamp", LABEL_LAMP),
    [MATERIAL_MODEL + MODEL_GRASS] = {.name = "grass_tuft", .label = LABEL_GRASS},
    [MATERIAL_MODEL + MODEL_BUSH] = SOLID("bush", LABEL_TREE),
    [MATERIAL_MODEL + MODEL_BENCH] = SOLID("bench", LABEL_FURNITURE),
    [MATERIAL_MODEL + MODEL_FOUNTAIN] = SOLID("fountain", LABEL_FURNITURE),
    [MATERIAL_MODEL + MODEL_ROOF_VENT] = SOLID("roof_vent", LABEL_ROOF_FITTING),
    [MATERIAL_MODEL + MODEL_ROOF_TANK] = SOLID("roof_tank", LABEL_ROOF_FITTING),
    [MATERIAL_MODEL + MODEL_ROOF_MAST] = SOLID("roof_mast", LABEL_ROOF_FITTING),
    [MATERIAL_MODEL + MODEL_SHIP] = {.name = "ship", .label = LABEL_FURNITURE},
};

const char *const label_names[LABEL_COUNT] = {
    [LABEL_SKY] = "sky",
    [LABEL_TERRAIN] = "terrain",
    [LABEL_GRASS] = "grass",
    [LABEL_WATER] = "water",
    [LABEL_TREE] = "tree",
    [LABEL_ROAD] = "road",
    [LABEL_PAVEMENT] = "pavement",
    [LABEL_BUILDING] = "building",
    [LABEL_CAR] = "car",
    [LABEL_SIGNAL] = "signal",
    [LABEL_LAMP] = "lamp",
    [LABEL_FURNITURE] = "furniture",
    [LABEL_ROOF_FITTING] = "roof_fitting",
};
