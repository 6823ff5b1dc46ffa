// The textures of materials, as renderers sample them.
#pragma once

#include "client/render/pyramid.h"
#include "common/assets.h"

// Texels along a side, for all alike.
int material_size(const struct assets *assets);

// Fills a square of `size` texels a side with colour, and in alpha the share of glass. False if the
// material is unused.
bool material_texels(const struct assets *assets, enum material material, int size,
                     struct texel *texels);
