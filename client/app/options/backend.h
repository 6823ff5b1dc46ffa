// Which back end --renderer comes to.
#pragma once

#include "client/app/options/view_options.h"
#include "client/app/system/asset_folder.h"

// False if the one that is asked for cannot draw with these assets.
bool backend_check(const struct view_options *view, const struct asset_folder *assets,
                   struct error *error);

// What is wrong with these options for a command that opens no window, or NULL.
const char *backend_offscreen_mistake(const struct view_options *view);

// Whether the CPU draws this quality where there is no GPU, or with --renderer cpu anywhere.
bool backend_may_be_cpu(const struct view_options *view, const struct asset_folder *assets,
                        enum quality quality);

// On all the CPUs that this process may use.
struct renderer *backend_create_cpu(const struct asset_folder *assets);
