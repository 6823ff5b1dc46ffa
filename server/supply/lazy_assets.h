// The textures and models that map tiles and glTF need. All workers share them. They are loaded on
// first use, which a server that only streams never makes.
#pragma once

#include <uv.h>

#include "common/assets/pack.h"
#include "common/gltf.h"

struct lazy_assets {
    const struct pack *pack;
    uv_mutex_t lock;
    struct assets *assets;
    struct gltf_asset_cache *gltf_cache;
};

void lazy_assets_init(struct lazy_assets *shared, const struct pack *pack);

// Once it has returned true, the caller may use `assets` and `gltf_cache`.
bool lazy_assets_load(struct lazy_assets *shared, struct error *error);
void lazy_assets_free(struct lazy_assets *shared);
