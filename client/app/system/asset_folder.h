// A world's assets, in the look of what --assets names: a pack, or a folder in which a file
// anywhere replaces the world's of its name.
#pragma once

#include "common/assets/import.h"
#include "common/assets/world_pack.h"

struct asset_folder {
    struct assets *assets;
    uint64_t hash; // a pack's, or of the names and contents of the files that replace; 0 for none
    struct asset_source source; // for the shaders, which are read when they are compiled
    bool has_shaders;
    struct buffer files;
    struct assets *look; // of a pack
    uint64_t world_hash; // of the pack that `assets` were made for
    bool has_warned, has_reported;
};

// Loads the assets of a preset. `path` may be NULL. The folder must not move while in use. Close it
// whether or not this succeeds.
bool asset_folder_open(struct asset_folder *folder, const char *path, struct error *error);

// Loads them again if the world has others, and says once which files replace nothing. No renderer
// may be using the old ones.
bool asset_folder_follow(struct asset_folder *folder, const struct world_pack *world,
                         struct error *error);
void asset_folder_close(struct asset_folder *folder);
