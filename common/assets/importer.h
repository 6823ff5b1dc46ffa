// What the parts of an import share.
#pragma once

#include "common/assets/import.h"

struct importer {
    const struct asset_manifest *manifest;
    const struct assets *base; // or NULL
    const struct asset_source *source;
    struct assets *assets;
    struct error *error;
    struct image *skins; // by material: what models' own materials made, or empty
};

// Leaves `contents` without bytes where the source has no such file. The caller frees it.
bool import_file(const struct importer *importer, const char *path, struct buffer *contents);

// Where there is a base, it has what the built-in files do.
static inline const char *path_in_source(const struct importer *importer,
                                         const struct asset_path *path) {
    return path->is_built_in && importer->base ? "" : path->text;
}

// A file's name without its folder and its ending, made fit for the catalogue.
void name_of_file(const char *path, char name[CATALOGUE_NAME_BYTES]);

// The models come first, for their skins.
bool import_models(const struct importer *importer);
bool import_textures(const struct importer *importer);
bool import_effects(const struct importer *importer, bool from_source);
