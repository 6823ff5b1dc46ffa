// What places are called. A name is a stem and an ending, set in a form such as "Upper *".
//
// Regions are coloured like a chessboard of nine colours, and each colour has stems of its own.
// So no two places share a stem unless two whole regions lie between them, and yet no region needs
// to know of another.
#pragma once

#include "common/places.h"
#include "common/recipe/values.h"
#include "server/world/world.h"

typedef RECIPE_LIST(char const *) name_parts;

struct name_keys {
    name_parts stems, endings, city_forms, village_forms;
};

struct names_recipe {
    struct name_keys names;
};

// Of a region's city, which is its place 0, or of its villages, which follow.
void name_settlement(const struct world *world, int32_t column, int32_t row, int32_t number,
                     char name[PLACE_NAME_BYTES]);

// Of the landmark of a region's city, with a title such as "Cathedral".
void name_landmark(const struct world *world, int32_t column, int32_t row, const char *title,
                   char name[PLACE_NAME_BYTES]);
