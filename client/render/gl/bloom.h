// The glow around bright lights at night.
#pragma once

#include "client/render/gl/shaders.h"
#include "client/render/gl/target.h"

enum { BLOOM_SIZES = 5 };

struct bloom {
    struct render_target sizes[BLOOM_SIZES]; // each half as wide as the one before
};

// Needs a vertex array to be bound. Returns the draw calls.
uint32_t bloom_apply(struct bloom *bloom, struct shaders *shaders,
                     const struct render_target *picture, float strength);
void bloom_free(struct bloom *bloom);
