// One simulated client: libsprawl's own selection and link, with a camera that skims the ground.
// It decodes every chunk, and keeps nothing of it but its heights.
#pragma once

#include "client/lib/shell/tcp.h"

// What the flyers of one run share.
struct fleet {
    struct address address;
    int size;
    double speed, spread, view_distance;

    struct world_pack *pack; // so that they need not each hold their own
    int lost;                // flyers that have failed for good
    uint64_t reconnects;
    struct error error;                   // of the first that failed
    struct buffer latencies, first_views; // doubles, in milliseconds
};

struct flyer {
    struct fleet *fleet;
    int number;
    uv_timer_t timer;
    struct link link;
    struct tcp_transport tcp;
    sprawl_state state; // as last counted
    struct selection *selection;
    sprawl_camera camera;
    double joined_at, moved_at; // seconds, or 0 before it joins
    bool has_view;              // its first view has been complete, and it is on its way
    struct buffer pending;      // from then on: the keys that it lacks, and since when
};

// The flyer starts zeroed, and connects after `delay` seconds.
void flyer_start(struct flyer *flyer, struct fleet *fleet, int number, double delay,
                 uv_loop_t *loop);

// What it still lacks counts with the time waited so far. It must last until the loop has run.
void flyer_stop(struct flyer *flyer);
