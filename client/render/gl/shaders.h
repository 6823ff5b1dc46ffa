// The renderer's programs. Each comes in variants, so that a frame pays only for what it shows.
#pragma once

#include "client/render/gl/program.h"

enum shader {
    SHADER_VOXEL,
    SHADER_STREET,
    SHADER_WATER,
    SHADER_DRY_GRID,
    SHADER_WET_GRID,
    SHADER_WORKS,
    SHADER_BUILDING,
    SHADER_PROP,
    SHADER_FLARE,
    SHADER_SKY,
    SHADER_CLOUDS,
    SHADER_SPLAT,
    SHADER_BLUR,
    SHADERS,
};

// Bits, which shaders see as macros without the prefix.
enum {
    VARIANT_HIGH = 1 << 0,
    VARIANT_LAMPS = 1 << 1,
    VARIANT_HEADLIGHT = 1 << 2,
    VARIANT_MIRRORED = 1 << 3,
    VARIANT_MARKED = 1 << 4,
    VARIANT_WIREFRAME = 1 << 5, // only with MARKED, which makes for fewer programs
    VARIANT_LAYERS = 1 << 6,
    VARIANT_DEPTH = 1 << 7,
    VARIANTS = 1 << 8,
    STREET_VARIANTS = VARIANT_LAMPS | VARIANT_HEADLIGHT | VARIANT_MARKED | VARIANT_WIREFRAME,
};

struct shaders {
    GLuint programs[SHADERS][VARIANTS];
};

// Built-in programs are compiled when first used. If `source` replaces any file, all are compiled
// here, so that a mistake in it shows at once.
bool shaders_load(struct shaders *shaders, const struct asset_source *source, bool high,
                  struct error *error);
void shaders_free(struct shaders *shaders);

GLuint shaders_use(struct shaders *shaders, enum shader shader, unsigned variant);
