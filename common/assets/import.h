// Makes assets of PNG and OBJ files. Only tools on the owner's machine do this; all else reads
// packs. An error names the file and the cause.
#pragma once

#include "common/assets.h"
#include "common/assets/manifest.h"

// The assets of a world. A file that the source lacks is taken from `base`, which may be NULL.
struct assets *assets_import(const struct asset_manifest *manifest, const struct assets *base,
                             const struct asset_source *source, struct error *error);

// The same materials and models as `base`, in the look of whichever files the source has.
struct assets *assets_restyle(const struct assets *base, const struct asset_source *source,
                              struct error *error);
