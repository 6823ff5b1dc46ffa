#include "server/supply/artwork.h"

bool artwork_load(struct artwork *artwork, struct error *error) {
    pthread_mutex_lock(&artwork->lock);
    if (!artwork->assets && (artwork->assets = assets_load(NULL, error)))
        artwork->kit = gltf_kit_create(artwork->assets);
    bool loaded = artwork->assets;
    pthread_mutex_unlock(&artwork->lock);
    return loaded;
}

void artwork_free(struct artwork *artwork) {
    if (!artwork->assets)
        return;
    gltf_kit_destroy(artwork->kit);
    assets_free(artwork->assets);
}
