// A ray or a moving box, and what it may run into.
#pragma once

#include <math.h>

#include "common/shapes.h"

// At time t its centre is at from + t * motion. A ray has no size.
struct probe {
    double from[3], motion[3], half_size[3];
    double until;     // the end of the search; each contact brings it forward
    double normal[3]; // of the latest contact
};

// How far it gets along an axis. `until` may be infinity.
static inline double probe_way(const struct probe *probe, int axis) {
    return probe->motion[axis] == 0 ? 0 : probe->motion[axis] * probe->until;
}

// The same probe, measured from a chunk's origin: there floats are exact enough, even 10^9 m out.
static inline struct probe probe_in_chunk(struct probe probe, struct key key) {
    probe.from[0] -= key_origin_x(key);
    probe.from[2] -= key_origin_z(key);
    return probe;
}

// When the probe first overlaps the upright box from `min` up to but not including `max`: below
// zero if it starts there, and infinity if it does not before `until`. *axis is the one it crosses.
static inline double probe_enters(const struct probe *probe, const double min[3],
                                  const double max[3], int *axis) {
    double enter = -INFINITY, leave = INFINITY;
    for (int i = 0; i < 3; i++) {
        double low = min[i] - probe->half_size[i] - probe->from[i];
        double high = max[i] + probe->half_size[i] - probe->from[i];
        double speed = probe->motion[i];
        if (speed == 0) {
            if (low > 0 || high <= 0)
                return INFINITY;
            continue;
        }
        double first = (speed > 0 ? low : high) / speed, last = (speed > 0 ? high : low) / speed;
        if (first > enter) {
            enter = first;
            *axis = i;
        }
        leave = last < leave ? last : leave;
    }
    return enter <= leave && leave > 0 && enter < probe->until ? enter : INFINITY;
}

// If the probe meets the polygon's front before `until`, these note the contact and return true.
// A box that starts across a polygon may move out of it, but no further in.
bool probe_ray_meets(struct probe *probe, const struct polygon *polygon);
bool probe_box_meets(struct probe *probe, const struct polygon *polygon);
