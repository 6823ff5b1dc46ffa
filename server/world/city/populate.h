// The steps of city_populate. Each thing belongs to the chunk that holds its foot.
#pragma once

#include "server/world/city/planner.h"

enum { FINE = FINE_PER_METRE, QUARTER_TURN = 64, TREE_SCALE_STEP = PROP_UNIT_SCALE / 8 };

// The coarsest level that lists each kind of thing; further off it would be a few pixels.
enum {
    CLUTTER_LEVEL = 0, // grass, bushes, benches
    TRAFFIC_LEVEL = 1, // cars, signals, fountains, what stands on roofs
    TREE_LEVEL = 2,    // and street lamps
    MAST_LEVEL = 4,
    TOWER_LEVEL = 8,
};

struct populator {
    struct planner *planner;
    const struct world *world;
    struct chunk *chunk;
    struct rect area;            // the chunk's
    const struct paving *paving; // of the area, up to TREE_LEVEL
};

// Lists a prop if it falls in the chunk. Its X and Z are measured from (x, z) metres.
void place_prop(const struct populator *populator, int32_t x, int32_t z, struct prop prop);

// These choose a model, with its size or paint. A tree also gets a yaw.
struct prop choose_car(struct rng *rng);
struct prop choose_tree(struct rng *rng);

void populate_junction(const struct populator *populator, const struct junction *junction);
void populate_lot(const struct populator *populator, const struct lot *lot,
                  const struct building *building);
void populate_park(const struct populator *populator, struct block block);
void populate_shore(const struct populator *populator, struct block block);
