#include "common/material.h"

const char *const known_materials[KNOWN_MATERIALS] = {
    [MATERIAL_WATER] = "water",
    [MATERIAL_GRASS] = "grass",
    [MATERIAL_MEADOW] = "meadow",
    [MATERIAL_ROCK] = "rock",
    [MATERIAL_ROAD] = "road",
    [MATERIAL_WHEAT] = "wheat",
    [MATERIAL_CROP] = "crop",
    [MATERIAL_FURROWS] = "furrows",
    [MATERIAL_PAINT] = "paint",
    [MATERIAL_ASHLAR] = "ashlar",
    [MATERIAL_BRICKS] = "bricks",
    [MATERIAL_BOARDS] = "boards",
    [MATERIAL_CLAPBOARD] = "clapboard",
    [MATERIAL_DOOR_LEAF] = "door_leaf",
    [MATERIAL_NORTH_LIGHT] = "north_light",
    [MATERIAL_HOME_ROOM] = "home_room",
    [MATERIAL_LOBBY_ROOM] = "lobby_room",
    [MATERIAL_GROCERY_ROOM] = "grocery_room",
    [MATERIAL_BOOKSHOP_ROOM] = "bookshop_room",
    [MATERIAL_CAFE_ROOM] = "cafe_room",
    [MATERIAL_BOUTIQUE_ROOM] = "boutique_room",
    [MATERIAL_BAKERY_ROOM] = "bakery_room",
    [MATERIAL_FLORIST_ROOM] = "florist_room",
};

const char *const known_models[KNOWN_MODELS] = {
    [MODEL_GRASS] = "grass_tuft", [MODEL_SHIP] = "ship"};

const char *const label_names[LABEL_COUNT + 1] = {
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
