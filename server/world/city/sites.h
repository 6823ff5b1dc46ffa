// Where cities lie. The world is divided into square regions, and each holds at most one city,
// whole with its fields, on the best land that it has.
#pragma once

#include "server/world/city/city.h"
#include "server/world/city/grid.h"
#include "server/world/land/climate.h"

enum {
    SITE_SPOKES = 16,
    LEVEL_METRES = 128, // the land has the height of the streets this far beyond the outline,
    SKIRT_METRES = 256, // and returns to itself over this much more
    GRADED_METRES = LEVEL_METRES + SKIRT_METRES,
    FARMLAND_METRES = 640, // how far from the outline fields reach
};

struct site {
    bool exists;
    bool endless; // the suburbs that fill an endless city, with no centre and no edge
    int32_t region[2];
    int32_t centre[2];           // where its two main avenues cross
    int32_t radius;              // nominal
    int16_t spokes[SITE_SPOKES]; // from the centre to the outline, from +X round by +Z
    int32_t ceiling;             // metres; land above this is likely to remain as hills
    int32_t tower_metres;
    struct street_grid grid;
    struct climate climate;
};

struct site endless_site(struct planner *planner);

int32_t region_metres(const struct world *world);
struct rect region_area(const struct world *world, int32_t column, int32_t row);
struct rect regions_touching(const struct world *world, struct rect area);

// Changes no result, but makes it quicker to ask for the sites of all of these next.
void sites_expect(struct planner *planner, struct rect regions);

// A memo, which lasts until the planner is asked for a region SITE_MEMOS or more away.
const struct site *site_of_region(struct planner *planner, int32_t column, int32_t row);
const struct site *site_at(struct planner *planner, int32_t x, int32_t z);

// Goes through the sites that may grade an area: in the endless city, the one.
struct site_search {
    struct rect area, regions;
    int32_t next;
    const struct site *site;
};

struct site_search sites_near(struct planner *planner, struct rect area);
bool next_site(struct planner *planner, struct site_search *search);

// All that the site can change lies within this distance of its centre.
int32_t site_reach(const struct site *site);

// The middles of its blocks lie within this one, and the land that it grades within the next.
static inline int32_t site_blocks_reach(const struct site *site) {
    return site_reach(site) - FARMLAND_METRES;
}

static inline int32_t site_graded_reach(const struct site *site) {
    return site_blocks_reach(site) + GRADED_METRES;
}

static inline bool site_grades(const struct site *site, struct rect area) {
    return site->endless || rect_is_within(area, site->centre, site_graded_reach(site));
}

// From the centre to the outline, in the direction of a point.
int32_t site_outline(const struct site *site, int32_t x, int32_t z);

// How far a point lies outside the outline; negative inside.
int32_t site_beyond(const struct site *site, int32_t x, int32_t z);

// These take a base height and that of the town's streets there.
enum { BED_GAP = TICKS(0.6), DEEPEST_CUT = TICKS(32), BANK_STEEPENING = 2 };

static inline bool land_is_hill(int32_t base, int32_t street) {
    return base > street + DEEPEST_CUT;
}

// Too low to be built on: its bank would not reach the streets.
static inline bool land_is_shore(int32_t base, int32_t street) {
    enum { LOWEST_LAND = TICKS(1.5), TALLEST_EDGE = TICKS(3) };
    return base < LOWEST_LAND || BANK_STEEPENING * base < street - TALLEST_EDGE;
}

// What a city makes of the land. Water stays water, so no river is dammed; its banks steepen; and
// hills rise from the level of the streets.
static inline int32_t land_graded(int32_t base, int32_t street, int32_t beyond) {
    enum { BITS = 8, WHOLE = 1 << BITS };
    int32_t hill = MAX(base - street - DEEPEST_CUT, 0);
    int32_t graded = base < 0 ? base : MIN(BANK_STEEPENING * base, street - BED_GAP) + hill;

    int32_t inside = CLAMP((GRADED_METRES - beyond) * WHOLE / SKIRT_METRES, 0, WHOLE);
    int32_t eased = inside * inside * (3 * WHOLE - 2 * inside) >> 2 * BITS;
    return base + ((graded - base) * eased >> BITS);
}

// The same at a place, in metres, of a site's region.
int32_t city_graded(struct planner *planner, const struct site *site, int32_t x, int32_t z,
                    int32_t base);
