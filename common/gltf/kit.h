// The textures as glTF wants them.
#pragma once

#include "common/gltf.h"

enum picture {
    PICTURE_COLOUR,
    PICTURE_ROUGHNESS, // of a texture that has glass in it
    PICTURES,
};

#define MATT_ROUGHNESS 0.9
#define GLOSSY_ROUGHNESS 0.15

struct gltf_kit {
    const struct assets *assets;
    // A vertex's colour cannot pass 1, as a climate's may. So tinted textures are brightened by
    // these factors, and the tints are divided by them.
    float tint_range[3];
    _Atomic(struct buffer *) pngs[MATERIAL_COUNT][PICTURES];
};

// Empty where the material needs no such picture.
const struct buffer *kit_png(struct gltf_kit *kit, enum material material, enum picture picture);
