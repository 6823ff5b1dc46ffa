#include "server/world/recipe.h"

static const struct recipe_key keys[] = {{0}};

const struct recipe_table land_section = {0, keys, NULL};
