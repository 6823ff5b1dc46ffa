// A ribbon's cross-section, as a recipe describes one.
#pragma once

#include "common/recipe/keys.h"
#include "common/ribbon.h"

// Lengths are in ticks.
struct recipe_corner {
    int32_t across, up, material;
    bool two_sided;
};

struct recipe_posts {
    int32_t across, bottom, top, width, spacing, material;
};

struct recipe_section {
    RECIPE_LIST(struct recipe_corner) corners;
    RECIPE_LIST(struct recipe_posts) posts;

    struct cross_section section;
};

enum { MAX_RECIPE_CORNERS = 10, MAX_RECIPE_POST_ROWS = 2 }; // so that two fit in a road's section

extern const struct recipe_table cross_section_table;
