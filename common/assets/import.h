// Makes assets of PNG and OBJ files, the user's before the built-in ones. Only tools on the owner's
// machine do this; all else reads packs.
#pragma once

#include "common/assets.h"
#include "common/buffer.h"

// With no `source`, all is built in. An error names the file and the cause.
struct assets *assets_import(const struct asset_source *source, struct error *error);

// The caller frees image->rgba.
bool image_decode(const char *name, const uint8_t *png, size_t size, struct image *image,
                  struct error *error);
