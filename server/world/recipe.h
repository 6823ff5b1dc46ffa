// A world's character, compiled from JSON into tables that never change and that all threads share.
// docs/recipes.md is the manual.
#pragma once

#include "common/recipe/document.h"
#include "common/recipe/keys.h"
#include "server/world/world.h"

struct world_pack;

// Each section's struct is known only to the part of the generator that it describes.
struct recipe {
    char name[MAX_RECIPE_NAME], preset[MAX_RECIPE_NAME]; // the second may be empty
    uint64_t hash; // of its meaning, which those are no part of
    struct world_settings settings;
    struct world_pack *pack; // NULL for the built-in one
    const struct catalogue *catalogue;
    const struct land_recipe *land;
    const struct streets_recipe *streets;
    const struct buildings_recipe *buildings;
    const struct lots_recipe *lots;
    const struct highways_recipe *highways;
    const struct country_recipe *country;
    const struct bridges_recipe *bridges;
    const struct names_recipe *names;
    const struct parks_recipe *parks;

    struct recipe_memory *memory;
};

extern const struct recipe_table settings_section, land_section, streets_section, buildings_section,
    lots_section, highways_section, bridges_section, parks_section, country_section, names_section;
extern const struct recipe_table *const recipe_sections[]; // ends with NULL

// The recipe outlives the document. Its materials and models are those of the pack, which it holds
// on to, whatever the document says of them: see recipe_load. The first takes the built-in pack.
struct recipe *recipe_compile(const struct recipe_document *document, struct error *error);
struct recipe *recipe_compile_with(const struct recipe_document *document, struct world_pack *pack,
                                   struct error *error);
struct recipe *recipe_of_preset(const char *name, struct error *error);
void recipe_free(struct recipe *recipe);
