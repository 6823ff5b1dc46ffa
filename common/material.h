// The materials and models that code knows by number, and the labels. common/catalogue.h has all.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum model {
    MODEL_CAR_SEDAN,
    MODEL_CAR_HATCHBACK,
    MODEL_CAR_VAN,
    MODEL_CAR_PICKUP,
    MODEL_TREE_ROUND,
    MODEL_TREE_TALL,
    MODEL_TREE_BLOSSOM,
    MODEL_SIGNAL, // shows its lights to -Z, from an arm that reaches 4 m along +X
    MODEL_LAMP,   // its head is 7 m up and 2 m towards -Z
    MODEL_GRASS,
    MODEL_BUSH,
    MODEL_BENCH,
    MODEL_FOUNTAIN,
    MODEL_ROOF_VENT,
    MODEL_ROOF_TANK,
    MODEL_ROOF_MAST,
    MODEL_SHIP,
    KNOWN_MODELS,
};

enum {
    ATLAS_COLUMNS = 8,
    ATLAS_TILES = ATLAS_COLUMNS * ATLAS_COLUMNS,
    BLOCK_TILE_METRES = 4, // at every level a block's texture repeats this often, from the origin
};

// The order of the tiles of each kind in assets/buildings.png.
enum facade {
    FACADE_BLUE_GLASS,
    FACADE_GREEN_GLASS,
    FACADE_BLACK_STEEL,
    FACADE_RIBBON,
    FACADE_LIMESTONE,
    FACADE_CONCRETE,
    FACADE_BALCONIES,
    FACADE_BROWNSTONE,
    FACADE_RED_BRICK,
    FACADE_BUFF_BRICK,
    FACADE_CREAM_STUCCO,
    FACADE_ROSE_STUCCO,
    FACADE_COUNT,
};

enum roof { ROOF_GRAVEL, ROOF_MEMBRANE, ROOF_GARDEN, ROOF_TILES, ROOF_SLATE, ROOF_COUNT };

enum material {
    // The tiles of assets/blocks.png, row by row.
    MATERIAL_AIR,
    MATERIAL_WATER,
    MATERIAL_GRASS,
    MATERIAL_MEADOW,
    MATERIAL_HEATH,
    MATERIAL_FOREST_FLOOR,
    MATERIAL_DIRT,
    MATERIAL_SAND,
    MATERIAL_DESERT_SAND,
    MATERIAL_SANDSTONE,
    MATERIAL_PALE_SANDSTONE,
    MATERIAL_GRAVEL,
    MATERIAL_ROCK,
    MATERIAL_DARK_ROCK,
    MATERIAL_SNOW,
    MATERIAL_BARK,
    MATERIAL_BIRCH_BARK,
    MATERIAL_OAK_LEAVES,
    MATERIAL_BIRCH_LEAVES,
    MATERIAL_PINE_NEEDLES,
    MATERIAL_AUTUMN_LEAVES,
    MATERIAL_CACTUS,
    MATERIAL_CONCRETE,
    MATERIAL_PAVING,
    MATERIAL_PLAZA,
    MATERIAL_LAWN,
    MATERIAL_PATH,
    MATERIAL_ROOFTOPS,       // from afar, buildings too small to be listed
    MATERIAL_TILED_ROOFTOPS, // likewise, homes
    MATERIAL_ROAD,           // asphalt between cities
    MATERIAL_ASPHALT,        // asphalt in a city, which street lamps light
    MATERIAL_JUNCTION,
    // Unturned, these belong to the +X half of a street along Z, where traffic heads for -Z.
    MATERIAL_LANE_ONLY,   // the centre line on its -X edge, the gutter on its +X edge
    MATERIAL_LANE_INNER,  // the centre line on -X, dashes on +X
    MATERIAL_LANE_OUTER,  // dashes on -X, the gutter on +X
    MATERIAL_CROSSING,    // stripes along Z
    MATERIAL_KERB,        // pavement, with the kerb on its -X edge
    MATERIAL_VERGE,       // the kerb on -X, then grass, then a footpath on +X
    MATERIAL_KERB_CORNER, // pavement, with kerbs on -X and -Z
    MATERIAL_PARKING,     // a bay along Z, with a line on its -X edge
    // Fields, in rows along Z.
    MATERIAL_WHEAT,
    MATERIAL_CROP,
    MATERIAL_FURROWS,

    // The tiles of assets/buildings.png. Add a facade or roof to the first of a kind.
    MATERIAL_WINDOW = ATLAS_TILES,                     // one bay wide and one storey high
    MATERIAL_WALL = MATERIAL_WINDOW + FACADE_COUNT,    // plain, for margins and parapets
    MATERIAL_SHOPFRONT = MATERIAL_WALL + FACADE_COUNT, // one bay of the ground floor
    MATERIAL_DOOR = MATERIAL_SHOPFRONT + FACADE_COUNT, // the bay that holds the entrance
    MATERIAL_ROOF = MATERIAL_DOOR + FACADE_COUNT,

    // What common/shapes/building/ makes the details of any building from.
    MATERIAL_PAINT = MATERIAL_ROOF + ROOF_COUNT,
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

static inline enum material block_material(uint8_t block) {
    return (enum material)block;
}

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
