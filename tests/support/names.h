// Built-in materials and models that only tests know by name.
#pragma once

#include "common/catalogue.h"

static const struct material_info *const material_info = built_in_catalogue.materials;

#define MATERIAL_NAMED(name) ((uint16_t)catalogue_find_material(&built_in_catalogue, name))
#define BLOCK_NAMED(name) ((uint8_t)MATERIAL_NAMED(name))
#define MODEL_NAMED(name) ((uint16_t)catalogue_find_model(&built_in_catalogue, name))
#define BUILT_IN_MODELS ((int)built_in_catalogue.model_count)

#define MATERIAL_FOREST_FLOOR BLOCK_NAMED("forest_floor")
#define MATERIAL_DIRT BLOCK_NAMED("dirt")
#define MATERIAL_SAND BLOCK_NAMED("sand")
#define MATERIAL_DARK_ROCK BLOCK_NAMED("dark_rock")
#define MATERIAL_SNOW BLOCK_NAMED("snow")
#define MATERIAL_BARK BLOCK_NAMED("bark")
#define MATERIAL_OAK_LEAVES BLOCK_NAMED("oak_leaves")
#define MATERIAL_CACTUS BLOCK_NAMED("cactus")
#define MATERIAL_CONCRETE BLOCK_NAMED("concrete")
#define MATERIAL_PAVING BLOCK_NAMED("paving")
#define MATERIAL_LAWN BLOCK_NAMED("lawn")
#define MATERIAL_ASPHALT BLOCK_NAMED("asphalt")
#define MATERIAL_PATH BLOCK_NAMED("path")
#define MODEL_CAR_SEDAN MODEL_NAMED("car_sedan")
#define MODEL_CAR_VAN MODEL_NAMED("car_van")
#define MODEL_TREE_ROUND MODEL_NAMED("tree_round")
#define MODEL_TREE_BLOSSOM MODEL_NAMED("tree_blossom")
#define MODEL_SIGNAL MODEL_NAMED("signal")
#define MODEL_LAMP MODEL_NAMED("lamp")
#define MODEL_BENCH MODEL_NAMED("bench")
#define MODEL_ROOF_VENT MODEL_NAMED("roof_vent")
#define MODEL_ROOF_MAST MODEL_NAMED("roof_mast")

// By their places in buildings.png.
enum facade { FACADE_BLACK_STEEL = 2, FACADE_RIBBON, FACADE_CONCRETE = 5 };
