// Which chunks to fetch, keep and show. No I/O, no clock and no threads.
//
// A plan cuts a quadtree of keys where the view is fine enough. Chunks arrive in any order, and
// changes move the shown chunks towards the plan without ever uncovering ground in view.
#pragma once

#include "client/lib/sprawl.h"
#include "common/buffer.h"
#include "common/detail.h"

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
// What that camera sees through the selection's lens.
struct viewpoint selection_viewpoint(const struct selection *selection,
                                     const sprawl_camera *camera);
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
