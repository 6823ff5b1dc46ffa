// The folder that --assets names. A file anywhere in it replaces the built-in one of its name.
#pragma once

#include "common/assets.h"

struct asset_folder {
    struct asset_source source; // for the loaders
    struct buffer files;
};

// A NULL `path` gives a source that replaces nothing. The folder must not move while in use.
bool asset_folder_open(struct asset_folder *folder, const char *path, struct error *error);
void asset_folder_close(struct asset_folder *folder);

// Once all is loaded, says which files replaced nothing.
void asset_folder_report_unused(const struct asset_folder *folder);

// Of the names and contents of the files that replace something, wherever they lie. 0 for none.
uint64_t asset_folder_hash(const struct asset_folder *folder);
