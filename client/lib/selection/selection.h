// Which chunks to fetch, keep and show. No I/O, no clock and no threads.
//
// A plan cuts a quadtree of keys where the view is fine enough. Chunks arrive in any order, and
// changes move the shown chunks towards the plan without ever uncovering ground in view.
#pragma once

#include "client/lib/sprawl.h"
#include "common/buffer.h"
#include "common/chunk.h"

// A view is complete with level L or finer within DETAIL_METRES * 2^L of the camera.
// That is the default rule; a lens brings the pixel rule in its place.
enum { DETAIL_METRES = 192 };

// No lens brings voxels from farther: a renderer may place them with 16 bits.
enum { MAX_VOXEL_METRES = 25000 };

// Quadtrees start far above any real chunk, where four keys tile the world.
enum { ROOT_LEVEL = 24 };

// How far beyond a chunk's heights finer ones may reach, with the peaks, trees and caves that it
// is too coarse for.
static inline int32_t unseen_metres(struct key key) {
    return 48 + 2 * key_cell_metres(key);
}

// The keys of one level from `first` to `last`, both included.
struct pin {
    struct key first, last;
};

struct selection_options {
    size_t memory_bytes;                  // chunks that no view needs are dropped beyond this
    bool repeatable;                      // no hysteresis: the plan follows from the view alone
    void (*release)(sprawl_chunk *chunk); // may be NULL
};

// NULL if memory ran out.
struct selection *selection_create(struct selection_options options);
void selection_destroy(struct selection *selection);

void selection_set_camera(struct selection *selection, const sprawl_camera *camera);
// NULL for none. False if that changes nothing.
bool selection_set_lens(struct selection *selection, const sprawl_lens *lens);
// The array is borrowed until the next call.
void selection_set_pins(struct selection *selection, const struct pin *pins, size_t count);

// Takes `chunk`, and never looks inside it.
void selection_put(struct selection *selection, struct key key, sprawl_chunk *chunk,
                   const struct bounds *bounds, size_t bytes);

// Drops every chunk, shown or not, without a change to say so.
void selection_clear(struct selection *selection);

// The top of the finest chunk that is held at a place. False if none is.
bool selection_top_at(struct selection *selection, int32_t x, int32_t z, double *top);

// The keys that the plan lacks, most urgent first. They last until the next call of any function.
size_t selection_missing(struct selection *selection, const struct key **keys);

// The lists last until the next change. The removed chunks may be released by any later call.
bool selection_next_change(struct selection *selection, sprawl_change *change);

struct selection_status {
    bool complete; // nothing is missing, and nothing is left to change
    bool in_view;  // nothing is missing that the camera sees
    bool failed;   // memory ran out
    uint32_t chunks_shown, chunks_loaded;
    size_t memory_bytes;
};

struct selection_status selection_status(struct selection *selection);
