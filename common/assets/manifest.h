// A catalogue in the making: its materials and models, and the files that they are made from.
#pragma once

#include "common/assets/model/fit.h"
#include "common/catalogue.h"
#include "common/recipe/reader.h"

struct asset_path {
    char text[MAX_RECIPE_PATH]; // empty to keep what the assets that are added to have
    int tile;                   // of an atlas, or NO_TILE
    bool is_built_in;           // so that no file of a user's is meant
};

struct asset_manifest {
    struct catalogue catalogue; // but for its textures, and the sizes of its models
    struct asset_path pictures[MAX_MATERIALS], meshes[MAX_MODELS];
    struct model_fit fits[MAX_MODELS];
    const char *recipes[MAX_MATERIALS]; // the file that lists each, borrowed from the document
};

// The keys "materials" and "models".
extern const struct recipe_table catalogue_section;

// Whether a user's file has written any of them.
bool manifest_is_changed(const struct recipe_document *document);

// Adds a recipe's materials and models to a catalogue, or else to the names that code knows. Those
// that have the same names are changed, and keep their numbers. The caller frees the manifest.
struct asset_manifest *manifest_read(const struct recipe_document *document,
                                     const struct catalogue *base, struct error *error);
