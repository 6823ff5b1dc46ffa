// Which chunks a camera needs, and in what order. A client plans by this rule, and a server follows
// it to send a first view unasked. Both walk down a quadtree of keys and judge each by these steps.
#pragma once

#include "common/chunk.h"

enum {
    // By default, a view has level L or finer within DETAIL_METRES * 2^L of the camera.
    DETAIL_METRES = 192,
    MAX_VIEW_METRES = 256000,
    MAX_VOXEL_METRES = 25000, // no lens brings them from farther: a renderer may use 16 bits
    STAND_IN_EVERY = 3,       // levels; fetching every level would cost a third more
    MAX_KEYS_BELOW_STAND_IN = 1 << 2 * STAND_IN_EVERY, // down to the next ones
    ROOT_LEVEL = 24, // far above any real chunk, where four keys tile the world
};

// Metres and degrees, as in sprawl.h.
struct viewpoint {
    double at[3];
    double yaw, pitch, roll;
    double distance;
    double detail_metres; // in the place of DETAIL_METRES
    double half_width;    // of the lens's frame, one metre ahead; 0 for no lens
    double half_height;
};

static inline bool viewpoint_has_lens(const struct viewpoint *view) {
    return view->half_width > 0;
}

enum { LENS_PLANES = 5 };

// A viewpoint, made ready for many keys.
struct detail_rule {
    struct viewpoint view;
    double ahead[3];
    double inwards[LENS_PLANES][3]; // the normals of planes through the eye
    double reach;                   // chunks within this, along the ground, are in the view
};

// What a key knows from the nearest stand-in above it.
struct ground_estimate {
    double bottom, top; // all of its ground lies between these
    bool guessed;       // some stand-in above has not arrived
    bool behind;        // that stand-in lies out of sight, and so does the change that replaces it
};

#define UNKNOWN_GROUND ((struct ground_estimate){.bottom = WORLD_BOTTOM, .top = WORLD_TOP})

static inline struct key root_key(int quarter) {
    return (struct key){ROOT_LEVEL, (quarter & 1) - 1, (quarter >> 1) - 1};
}

// How far beyond a chunk's heights finer ones may reach, with the peaks, trees and caves that it
// is too coarse for.
static inline int32_t unseen_metres(struct key key) {
    return 48 + 2 * key_cell_metres(key);
}

struct detail_rule detail_rule_of(const struct viewpoint *view);

// `slack` stretches a distance, for hysteresis; it is 1 for none.
bool detail_reaches(const struct detail_rule *rule, struct key key, double slack);

// Whether the chunk is wanted even where it splits. It stands in while finer ones load, and its
// heights decide the splits below.
bool detail_stands_in(const struct detail_rule *rule, struct key key);

// Narrows an estimate to a stand-in whose chunk spans these heights.
void estimate_from_chunk(struct ground_estimate *ground, struct key key, int32_t bottom,
                         int32_t top);

// Whether the key gives way to its children.
bool detail_splits(const struct detail_rule *rule, struct key key,
                   const struct ground_estimate *ground, double slack);

bool detail_is_behind(const struct detail_rule *rule, struct key key,
                      const struct ground_estimate *ground);

// The least is fetched first. All are below 0.
float detail_rank(const struct detail_rule *rule, struct key key,
                  const struct ground_estimate *ground);
