#include "server/supply/lazy_assets.h"

#include "common/basics.h"

void lazy_assets_init(struct lazy_assets *shared, const struct pack *pack) {
    *shared = (struct lazy_assets){.pack = pack};
    if (uv_mutex_init(&shared->lock))
        fatal(OUT_OF_MEMORY);
}

bool lazy_assets_load(struct lazy_assets *shared, struct error *error) {
    uv_mutex_lock(&shared->lock);
    if (!shared->assets && (shared->assets = pack_read(shared->pack, error)))
        shared->gltf_cache = gltf_asset_cache_create(shared->assets);
    bool loaded = shared->assets;
    uv_mutex_unlock(&shared->lock);
    return loaded;
}

void lazy_assets_free(struct lazy_assets *shared) {
    uv_mutex_destroy(&shared->lock);
    if (!shared->assets)
        return;
    gltf_asset_cache_destroy(shared->gltf_cache);
    assets_free(shared->assets);
}
