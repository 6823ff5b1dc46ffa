// What --assets names: a pack, or a folder in which a file anywhere replaces the built-in one of
// its name.
#pragma once

#include "common/assets/import.h"

struct asset_folder {
    struct assets *assets;
    uint64_t hash; // a pack's, or of the names and contents of the files that replace; 0 for none
    struct asset_source source; // for the shaders, which are read when they are compiled
    bool has_shaders;
    struct buffer files;
};

// Loads the assets, and says which files replace nothing. A NULL `path` gives the built-in ones.
// The folder must not move while in use. Close it whether or not this succeeds.
bool asset_folder_open(struct asset_folder *folder, const char *path, struct error *error);
void asset_folder_close(struct asset_folder *folder);
