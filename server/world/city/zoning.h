// What a city wants where, before any look at the land: districts, density, parks and towers.
#pragma once

#include "server/world/city/quarter.h"

enum { EDGE_RING = 100 };
enum { GREAT_PARK_PERCENT = 35 }; // of parkland, which takes whole quarters

// A place, as a city sees it.
struct zone {
    const struct site *downtown; // whose towers it may share in; NULL far out in the endless city
    int32_t distance;            // from there, metres
    int32_t ring;                // 0 downtown, and EDGE_RING at the outline
    int32_t busyness;            // 0 to 255, and much the same for some hundreds of metres
};

struct zone zone_at(struct planner *planner, const struct site *site, int32_t x, int32_t z);

static inline int32_t zone_density(struct zone zone) {
    enum { STEEPEST_FALL = 330 }; // over a whole radius, in the quietest parts
    return MAX(FULL_DENSITY - (STEEPEST_FALL - zone.busyness / 2) * zone.ring / EDGE_RING, 0);
}

struct quarter_choice {
    const struct district *district;
    bool is_park; // all of it
};

// On open water it may be a harbour.
struct quarter_choice zone_quarter(struct planner *planner, const struct site *site, int32_t column,
                                   int32_t row, bool on_water);

// Built, fringe or country. Towards the edge ever fewer cells are built, but for those on avenues.
enum cell_use zone_use(const struct site *site, struct zone zone, int32_t column, int32_t row);

// Gives a block that has its density a height and a rank.
void zone_skyline(const struct world *world, struct zone zone, struct rng *rng,
                  struct city_block *block);

// The quarter that holds a downtown's landmark: of those near it, the best served by avenues.
bool landmark_quarter(struct planner *planner, const struct town *town, const struct site *downtown,
                      int32_t quarter[2]);
