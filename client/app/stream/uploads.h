// Passes the library's changes on to the renderer. Additions wait for a flush, so that a chunk
// which is replaced before then is never uploaded.
#pragma once

#include "client/app/stream/chunk_set.h"
#include "client/lib/sprawl.h"
#include "client/render/render.h"

// Starts zeroed. Until the first flush it needs no renderer, and no OpenGL.
struct uploads {
    struct renderer *renderer;
    struct chunk_set waiting;
};

void uploads_take(struct uploads *uploads, const sprawl_change *change);
void uploads_flush(struct uploads *uploads);

// Destroys the renderer too.
void uploads_close(struct uploads *uploads);
