// The textures of materials, as renderers sample them.
#pragma once

#include "client/render/pyramid.h"
#include "common/assets.h"

// Fills a square of `size` texels a side with colour, and in alpha the share of glass. False if the
// number is unused.
bool material_texels(const struct assets *assets, int texture, int size, struct texel *texels);

// The side to bring all textures to: the largest one's, unless they would then pass `most_texels`.
int material_size(const struct assets *assets, size_t most_texels);
