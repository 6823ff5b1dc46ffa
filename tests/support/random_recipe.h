// Recipes drawn from the tables' own ranges, so that they cover every key that there is.
#pragma once

#include <stdint.h>

// Draws a recipe over some preset, with extremes above all. Checks that its chunks, in cities and
// out of them, pass the decoder whole and repeat. Returns how many of its values were drawn.
int check_random_recipe(uint64_t seed);
