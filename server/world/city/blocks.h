// What each block of the grid is used for, and from that, which streets exist.
#pragma once

#include "server/world/city/sites.h"

enum block_use {
    BLOCK_COUNTRY, // outside every city, or a hill in one
    BLOCK_SHORE,   // in a city, but partly water
    BLOCK_GROVE,   // trees, just beyond the last houses
    BLOCK_PARK,
    BLOCK_BUILT,
};

// Density runs from 0 at the edge of town to FULL_DENSITY downtown.
// Below GARDEN_DENSITY, houses have gardens and streets have verges.
enum { GARDEN_DENSITY = 72, FULL_DENSITY = 255 };

enum {
    PAVED_LEVELS = 5, // chunks of these are paved tile by tile, and list every building
    LAST_LOCAL_LEVEL = PAVED_LEVELS + 1, // coarser ones list downtowns alone
};

struct block {
    int32_t column, row;
    enum block_use use;
    int32_t y;
    int32_t density;
    int32_t storeys;
    bool house; // in a garden
    enum roof roof;
    int32_t last_level; // the coarsest that lists it for standing out among its neighbours
    // The distance from downtown in metres, times a random 1 to 3. The smaller, the taller: so the
    // towers of a skyline are found without looking at the rest of the city.
    int32_t skyline_rank;
};

// A block as the city would have it, before a look at the land. That is far cheaper.
struct block block_zoned(struct planner *planner, int32_t column, int32_t row);
struct block block_at(struct planner *planner, int32_t column, int32_t row);

// Clockwise from -Z, like the turns of a block's texture.
enum heading { NORTH, EAST, SOUTH, WEST };

static inline int heading_axis(int heading) {
    return heading % 2 ? AXIS_X : AXIS_Z;
}

static inline int heading_sign(int heading) {
    return heading % 4 == EAST || heading % 4 == SOUTH ? 1 : -1;
}

// The stretch from one junction to the next.
struct street {
    bool exists;
    bool verges; // or else pavements
    bool bridge;
    int32_t lanes; // each way, whether it exists or not
    int32_t density;
    int32_t start, end; // where it leaves and meets the junctions, in metres from this one's middle
};

struct junction {
    int32_t column, row;
    int32_t x, y, z;
    int32_t arm_count; // 0, or at least 2
    struct street arms[4];
};

struct junction junction_at(struct planner *planner, int32_t column, int32_t row);

// Those whose paving or whose arms can reach into an area.
struct rect junctions_touching(const struct world *world, struct rect area);

// The offset in X and Z of a place that lies ahead and to the right, for one on that heading.
static inline void heading_offset(int heading, int32_t right, int32_t ahead, int32_t offset[2]) {
    int32_t forwards = ahead * heading_sign(heading), sideways = right * heading_sign(heading + 1);
    offset[AXIS_X] = heading_axis(heading) == AXIS_X ? forwards : sideways;
    offset[AXIS_Z] = heading_axis(heading) == AXIS_X ? sideways : forwards;
}
