// Passes the library's changes on to the renderer.
#pragma once

#include "client/app/stream/chunk_set.h"
#include "client/lib/sprawl.h"
#include "client/render/render.h"

// Starts zeroed. Until the first flush it needs no renderer, and no OpenGL.
struct uploads {
    struct renderer *renderer;
    struct chunk_set waiting, shown;

    sprawl_change change; // the one that uploads_pace is part way through
    uint32_t uploaded;    // of its added chunks
    double seconds_behind;
};

// Additions wait for a flush, so that a chunk which is replaced before then is never uploaded.
void uploads_take(struct uploads *uploads, const sprawl_change *change);
void uploads_flush(struct uploads *uploads);

// Polls the client and passes changes on for a share of a frame that takes `frame_seconds`. A
// change may take several frames, and then shows all at once. Nothing else may poll meanwhile.
void uploads_pace(struct uploads *uploads, sprawl_client *client, double frame_seconds,
                  double (*stopwatch)(void));

// Passes on all that has arrived, however long that takes.
void uploads_catch_up(struct uploads *uploads, sprawl_client *client);

// Hands the shown chunks to a new renderer.
void uploads_repeat(const struct uploads *uploads, struct renderer *renderer);

// Destroys the renderer too.
void uploads_close(struct uploads *uploads);
