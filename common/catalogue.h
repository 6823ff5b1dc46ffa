// The materials and models of one world, which its chunks name by number. A recipe adds to the
// built-in ones, whose numbers never move.
#pragma once

#include "common/material.h"

enum {
    MAX_MATERIALS = 1024,
    MAX_TEXTURES = MAX_MATERIALS,
    MAX_MODELS = 512,
    MAX_MODEL_METRES = 200, // from its origin
    CATALOGUE_NAME_BYTES = 32,
    FULL_GLOW = 100,
    NO_TILE = -1,
};

struct material_info {
    char name[CATALOGUE_NAME_BYTES]; // empty where a number is unused
    enum label label;
    uint16_t texture; // below BLOCK_NUMBERS, a material's own number
    bool solid;       // stops a body
    bool tinted;      // takes the colour of the climate
    bool lamplit;     // lies where street lamps stand
    bool lagoon;      // shows through water however deep
    bool block;       // may be a voxel, or a cell of a grid
    bool of_model;
};

enum model_light { LIGHT_NONE, LIGHT_LAMP, LIGHT_SIGNAL, LIGHT_KINDS };

// A model faces -Z and stands on y = 0. Lengths are in fine units.
struct model_info {
    uint16_t material; // its own, which has its name and label
    enum model_light light;
    int16_t light_at[3];
    int16_t min[3], max[3], reach; // around its mesh; the reach is from the Y axis
    uint8_t glow;                  // how much of its colour it gives off at night, up to FULL_GLOW
    bool painted;                  // all that has no other finish takes the prop's paint
    bool aloft;                    // it flies, so that no ground shades it and no lamp lights it
};

// Where a texture was cut from, and so which file of a user's replaces it.
struct texture_info {
    char name[CATALOGUE_NAME_BYTES]; // without ".png"; empty where a number is unused
    int8_t tile;                     // of an atlas, or NO_TILE
};

struct catalogue {
    uint32_t material_count, model_count, texture_count;
    struct material_info materials[MAX_MATERIALS];
    struct model_info models[MAX_MODELS];
    struct texture_info textures[MAX_TEXTURES];
};

// The build makes this of assets/recipes/parts.
extern const struct catalogue built_in_catalogue;

// A number, or -1 if there is none of that name.
int catalogue_find_material(const struct catalogue *catalogue, const char *name);
int catalogue_find_model(const struct catalogue *catalogue, const char *name);

// Lower-case letters, digits and underscores, that fit with their zero.
bool is_catalogue_name(const char *name);

static inline bool catalogue_has_material(const struct catalogue *catalogue, uint32_t material) {
    return material < catalogue->material_count && catalogue->materials[material].name[0];
}

static inline const struct material_info *model_material(const struct catalogue *catalogue,
                                                         int model) {
    return &catalogue->materials[catalogue->models[model].material];
}
