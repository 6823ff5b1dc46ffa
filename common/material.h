// The materials and models that code knows by number, and the labels. common/catalogue.h has all.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum model { MODEL_GRASS, MODEL_SHIP, KNOWN_MODELS };

enum {
    BLOCK_NUMBERS = 256, // those that fit in a voxel's byte; other materials come after them
    ATLAS_COLUMNS = 8,
    ATLAS_TILES = ATLAS_COLUMNS * ATLAS_COLUMNS,
    BLOCK_TILE_METRES = 4, // at every level a block's texture repeats this often, from the origin
};

enum material {
    MATERIAL_AIR,
    MATERIAL_WATER,
    MATERIAL_GRASS,
    MATERIAL_MEADOW,
    MATERIAL_ROCK,
    MATERIAL_ROAD,
    MATERIAL_WHEAT,
    MATERIAL_CROP,
    MATERIAL_FURROWS,

    // What common/shapes/building/ makes the details of any building from.
    MATERIAL_PAINT = BLOCK_NUMBERS,
    MATERIAL_ASHLAR,
    MATERIAL_BRICKS,
    MATERIAL_BOARDS,
    MATERIAL_CLAPBOARD,
    MATERIAL_DOOR_LEAF,
    MATERIAL_NORTH_LIGHT,
    MATERIAL_HOME_ROOM,
    MATERIAL_LOBBY_ROOM,
    MATERIAL_GROCERY_ROOM,
    MATERIAL_BOOKSHOP_ROOM,
    MATERIAL_CAFE_ROOM,
    MATERIAL_BOUTIQUE_ROOM,
    MATERIAL_BAKERY_ROOM,
    MATERIAL_FLORIST_ROOM,
    KNOWN_MATERIALS,
};

// What a pixel of a labelled capture shows. Users store these numbers, so they never change.
enum label {
    LABEL_SKY,
    LABEL_TERRAIN,
    LABEL_GRASS,
    LABEL_WATER,
    LABEL_TREE,
    LABEL_ROAD,
    LABEL_PAVEMENT,
    LABEL_BUILDING,
    LABEL_CAR,
    LABEL_SIGNAL,
    LABEL_LAMP,
    LABEL_FURNITURE,
    LABEL_ROOF_FITTING,
    LABEL_COUNT,
};

// Their names in the catalogue; NULL where a number is free.
extern const char *const known_materials[KNOWN_MATERIALS], *const known_models[KNOWN_MODELS];
extern const char *const label_names[LABEL_COUNT + 1]; // ends with NULL
