// Where cities lie. The world is divided into square regions, and each holds at most one city,
// whole with its fields, on the best land that it has.
#pragma once

#include "server/world/city/city.h"
#include "server/world/city/streets.h"

enum {
    METRE = GROUND_PER_METRE,
    SITE_SPOKES = 16,
    PROMENADE_BASE = METRE * 7 / 4, // land that was lower than this is the edge of a quay
    GROVE_METRES = 96,     // how far from the outline the middle of a block of trees may lie
    LEVEL_METRES = 160,    // the land is level this far beyond the outline,
    SKIRT_METRES = 384,    // and returns to itself over this much more
    FARMLAND_METRES = 640, // how far from the outline fields and skirt reach
};

struct site {
    bool exists;
    bool endless;                // the suburbs that fill PRESET_CITY, with no centre and no edge
    bool waterfront;             // there is water near downtown
    int32_t centre[2];           // the junction of two avenues
    int32_t radius;              // nominal
    int16_t spokes[SITE_SPOKES]; // from the centre to the outline, from +X round by +Z
    int32_t y;                   // of its streets; a multiple of TILE, so that voxels are exact
    int32_t ceiling;             // land above this remains as hills
    int32_t tower_metres;
};

extern const struct site endless_suburbs;

int32_t region_metres(const struct world *world);
struct rect regions_touching(const struct world *world, struct rect area);

// Changes no result, but makes it quicker to ask for the sites of all of these next.
void sites_expect(struct planner *planner, struct rect regions);

// A memo, which lasts until the planner is asked for a region SITE_MEMOS or more away.
const struct site *site_of_region(struct planner *planner, int32_t column, int32_t row);
const struct site *site_at(struct planner *planner, int32_t x, int32_t z);

// The one that sets the height of the streets there.
const struct site *site_grading(struct planner *planner, int32_t x, int32_t z);

// Whether a city's blocks may lie in an area.
bool is_near_blocks(struct planner *planner, struct rect area);

// All that the site can change lies within this distance of its centre.
int32_t site_reach(const struct site *site);

// The middles of its blocks lie within this one.
static inline int32_t site_blocks_reach(const struct site *site) {
    return site_reach(site) - FARMLAND_METRES + GROVE_METRES;
}

// From the centre to the outline, in the direction of a point.
int32_t site_outline(const struct site *site, int32_t x, int32_t z);

// How far a point lies outside the outline; negative inside.
int32_t site_beyond(const struct site *site, int32_t x, int32_t z);

// What a city makes of a base height. Water stays water, so no river is dammed; hills rise from
// the level of the streets; and the banks steepen into quays towards downtown.
static inline int32_t site_graded(const struct site *site, int32_t base, int32_t beyond) {
    enum { QUAY_GAIN = METRE / 32, TALLEST_QUAY = 8 * METRE, BITS = 8, WHOLE = 1 << BITS };
    int32_t quay = CLAMP(-beyond * QUAY_GAIN, 0, TALLEST_QUAY);
    int32_t hill = MAX(base - site->ceiling * METRE, 0);
    int32_t graded = base < 0 ? base : MIN(2 * base + quay, site->y * METRE) + hill;

    int32_t inside = CLAMP((LEVEL_METRES + SKIRT_METRES - beyond) * WHOLE / SKIRT_METRES, 0, WHOLE);
    int32_t eased = inside * inside * (3 * WHOLE - 2 * inside) >> 2 * BITS;
    return base + ((graded - base) * eased >> BITS);
}
