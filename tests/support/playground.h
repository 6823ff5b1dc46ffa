// A client with no server, which shows one small place: a floor at y = 4 in the chunk at `key`.
#pragma once

#include "client/app/cameras/pilot.h"
#include "client/lib/client.h"
#include "tests/support/random_voxels.h"
#include "tests/support/scenery.h"

enum { PLAYGROUND_FLOOR = 4 };

struct playground {
    struct slab slab;
    sprawl_client world;
    struct works works;
    struct key key;
    struct building tower; // none if it has no corners
    bool flooded;          // up to sea level
};

// Fill in the slab, the tower and the works, and then open it.
struct playground *playground_create(struct key key);
void playground_open(struct playground *playground);
void playground_destroy(struct playground *playground);

// A round tower, 40 m high.
struct building playground_tower(int x, int z, int radius);

// From the voxels and the tower's own numbers, not from the library.
bool playground_blocks(struct playground *playground, vector centre, vector half_size);

// At a place relative to the chunk, with a screen of 800 x 600.
struct pilot playground_pilot(struct playground *playground, vector place, struct look look);

// In equal frames.
void pilot_run(struct pilot *pilot, struct controls controls, double seconds, int frames_a_second);

struct look random_look(struct rng *rng);
struct controls random_controls(struct rng *rng);

#define assert_near(value, expected, tolerance)                                  \
    do {                                                                         \
        double found = (value);                                                  \
        if (!(fabs(found - (expected)) <= (tolerance)))                          \
            fail_msg("%s is %.9g, not %.9g", #value, found, (double)(expected)); \
    } while (0)

#define assert_same_vector(one, other, tolerance) \
    assert_near(vector_length(vector_subtract(one, other)), 0, tolerance)
