// What a renderer holds.
#pragma once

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
    struct target picture, samples, mirror, layers;
    GLuint frame_block, no_vertices;
};
