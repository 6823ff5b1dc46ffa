// The textures and models that map tiles and glTF need. All workers share them. They are loaded on
// first use, which a server that only streams never makes.
#pragma once

#include <pthread.h>

#include "common/gltf.h"

// Starts with only its lock set up.
struct artwork {
    pthread_mutex_t lock;
    struct assets *assets;
    struct gltf_kit *kit;
};

// Once it has returned true, the caller may use `assets` and `kit`.
bool artwork_load(struct artwork *artwork, struct error *error);
void artwork_free(struct artwork *artwork);
