// The textures as glTF wants them.
#pragma once

#include "common/gltf.h"

enum texture_slot {
    SLOT_COLOUR,
    SLOT_ROUGHNESS, // of a texture that has glass in it
    TEXTURE_SLOTS,
};

#define MATT_ROUGHNESS 0.9
#define GLOSSY_ROUGHNESS 0.15

struct gltf_asset_cache {
    const struct assets *assets;
    // A vertex's colour cannot pass 1, as a climate's may. So tinted textures are brightened by
    // these factors, and the tints are divided by them.
    float tint_range[3];
    _Atomic(struct buffer *) pngs[MAX_MATERIALS][TEXTURE_SLOTS];
};

// Empty where the material needs no such texture.
const struct buffer *gltf_cached_png(struct gltf_asset_cache *cache, enum material material,
                                     enum texture_slot slot);
