// What a renderer holds.
#pragma once

#include "client/render/cpu_share.h"
#include "client/render/light/bloom.h"
#include "client/render/light/ground_map.h"
#include "client/render/light/shadows.h"
#include "client/render/textures.h"

struct renderer {
    bool high, clip_control;
    struct assets *assets;
    struct shaders shaders;
    struct textures textures;
    struct scene scene;
    struct shadows shadows;
    struct ground_map ground_map;
    struct bloom bloom;
    struct cpu_share cpu_share;
    struct frame_uniforms uniforms; // as shaders have them
    struct target picture, samples, mirror, layers;
    GLuint frame_block, no_vertices;
};
